import "./palette.css";
import { type ReactNode, useState } from "react";
import { closeDialog } from "../design/Dialog.tsx";
import { Icon } from "../design/Icon.tsx";
import { useOffers } from "../design/useOffers.tsx";
import type { PaletteEntry } from "../server/document.ts";
import type { Offer } from "../server/requests.ts";
import { EntryHelp } from "./EntryHelp.tsx";
import { grouped, useFavourites } from "./groups.ts";
import { searchEntries, splitTyped } from "./search.ts";
import { useActiveRow } from "../design/useActiveRow.ts";

interface Props {
  prompt: string;
  entries: PaletteEntry[];
  /** What has been typed already. */
  start?: string;
  pick(name: string, argument: string): unknown;
  /** The names that fit in the value of the node `name`. */
  complete?(name: string, before: string, after: string): Promise<Offer[]>;
  /** The footer. */
  children?: ReactNode;
}

/** For a dialog: type a few letters of a node's name, and after a space, its value. */
export function NodePicker({ prompt, entries, start = "", pick, complete, children }: Props) {
  const [typed, setTyped] = useState(start);
  const favourites = useFavourites(({ names }) => names);
  const { name, argument } = splitTyped(entries, typed);
  const shown = searchEntries(
    grouped(entries, favourites).flatMap(([, members]) => members),
    name,
    favourites,
  );
  const rows = useActiveRow(shown, (entry) => (closeDialog(), pick(entry.name, argument)));
  const offers = useOffers(async (before, after) => {
    // The word at the cursor ends the value, whatever it is.
    const lead = splitTyped(entries, `${before}?`).argument;
    return lead && rows.active && await complete?.(rows.active.name, lead.slice(0, -1), after) || [];
  }, setTyped);
  return (
    <div className="picker node-picker">
      <label>
        <Icon name="search" />
        <input
          {...rows.field}
          aria-label={prompt}
          placeholder={prompt}
          value={typed}
          onFocus={({ target }) => target.setSelectionRange(typed.length, typed.length)}
          {...offers.aria}
          onKeyDown={(event) => offers.takeKey(event) || rows.field.onKeyDown(event)}
          onChange={({ target }) => (setTyped(target.value), rows.restart(), offers.offer(target))}
        />
        {offers.list}
      </label>
      <div className="node-picker-body">
        <div {...rows.list} aria-label="Nodes">
          {shown.map((entry) => (
            <div key={entry.name} className="row" data-tone={entry.category} {...rows.row(entry)}>
              <Icon name={entry.icon ?? entry.category} />
              <span className="row-label">{entry.name}</span>
              <code className="row-hint">{argument}</code>
            </div>
          ))}
          {!shown.length && <p className="quiet">Nothing matches.</p>}
        </div>
        {rows.active && <EntryHelp entry={rows.active} />}
      </div>
      {children}
    </div>
  );
}
