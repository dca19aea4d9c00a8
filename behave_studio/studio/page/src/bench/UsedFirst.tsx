import type { ReactNode } from "react";

interface Props<Item> {
  title: string;
  items: Item[];
  /** Says what the folded ones are. */
  unused: string;
  children(item: Item): ReactNode;
}

/** A section of the bench: what the bot uses, and the rest of the host's words folded away. */
export function UsedFirst<Item extends { isUsed: boolean }>({ title, items, unused, children }: Props<Item>) {
  const rest = items.filter(({ isUsed }) => !isUsed);
  return (
    <div role="group" aria-label={title}>
      <h3 className="caption">{title}</h3>
      <div className="bench-rows">{items.filter(({ isUsed }) => isUsed).map(children)}</div>
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} {unused}</summary>
          <div className="bench-rows">{rest.map(children)}</div>
        </details>
      )}
      {!items.length && <p className="quiet">There are none.</p>}
    </div>
  );
}
