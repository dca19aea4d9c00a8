import "./palette.css";
import { useState } from "react";
import { dragNewNode } from "../canvas/tree/drag/dragging.ts";
import { addFromPalette } from "../canvas/tree/inserting.tsx";
import { Icon } from "../design/Icon.tsx";
import type { PaletteEntry } from "../server/document.ts";
import { useStudio } from "../state/store.ts";
import { EntryHelp } from "./EntryHelp.tsx";
import { grouped, toggleFavourite, useFavourites } from "./groups.ts";
import { searchEntries } from "./search.ts";
import { useActiveRow } from "../design/useActiveRow.ts";

/** Every node that the open file can use. Drag one to the canvas, or click to add it at the selection. */
export function Palette() {
  const entries = useStudio((state) => state.outline?.view.palette) ?? [];
  const favourites = useFavourites(({ names }) => names);
  const [typed, setTyped] = useState("");
  const groups: [string, PaletteEntry[]][] = typed.trim()
    ? [["Matches", searchEntries(entries, typed, favourites)]]
    : grouped(entries, favourites);
  const rows = useActiveRow(groups.flatMap(([, members]) => members), ({ name }) => addFromPalette(name));
  if (!entries.length) return <p className="quiet">Open a behaviour to see its nodes.</p>;
  return (
    <div className="palette">
      <input
        {...rows.field}
        className="input"
        aria-label="Search the palette"
        placeholder="Search nodes"
        value={typed}
        onChange={(event) => (setTyped(event.target.value), rows.restart())}
      />
      <div {...rows.list} aria-label="Palette">
        {groups.map(([title, members]) => (
          <div key={title} role="group" aria-label={title}>
            <p className="caption">{members.length ? title : "Nothing matches"}</p>
            {members.map((entry) => (
              <div
                key={entry.name}
                className="row"
                data-tone={entry.category}
                {...rows.row(entry)}
                onPointerDown={(event) => dragNewNode(event, entry)}
              >
                <Icon name={entry.icon ?? entry.category} />
                <span className="row-label">{entry.name}</span>
                <button
                  type="button"
                  className="favourite"
                  tabIndex={entry === rows.active ? 0 : -1}
                  aria-label="Favourite"
                  aria-pressed={favourites.includes(entry.name)}
                  onClick={(event) => (event.stopPropagation(), toggleFavourite(entry.name))}
                >
                  <Icon name="star" />
                </button>
              </div>
            ))}
          </div>
        ))}
      </div>
      {rows.active && <EntryHelp entry={rows.active} />}
    </div>
  );
}
