import { type KeyboardEvent, type MouseEvent, useId, useState } from "react";

/** For a search field above a list: the arrow keys move through the rows, and Enter picks one. */
export function useActiveRow<Row>(rows: Row[], pick: (row: Row) => void) {
  const [index, setIndex] = useState(0);
  const id = useId();
  const active: Row | undefined = rows[index] ?? rows[0];

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!active || event.nativeEvent.isComposing) return;
    if (step) {
      const next = (rows.indexOf(active) + step + rows.length) % rows.length;
      setIndex(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") pick(active);
    else return;
    event.preventDefault();
  }

  return {
    active,
    restart: () => (setIndex(0), document.getElementById(id)?.scrollTo(0, 0)),
    field: {
      role: "combobox",
      spellCheck: false,
      "aria-expanded": true,
      "aria-controls": id,
      "aria-activedescendant": `${id}-${index}`,
      onKeyDown,
    },
    list: { id, role: "listbox", tabIndex: -1 },
    row: (row: Row) => ({
      id: `${id}-${rows.indexOf(row)}`,
      role: "option",
      "aria-selected": row === active,
      onMouseMove: ({ buttons }: MouseEvent) => buttons || setIndex(rows.indexOf(row)),
      onClick: () => pick(row),
    }),
  };
}
