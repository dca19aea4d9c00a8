import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { PaletteEntry } from "../server/document.ts";

/** What a kind, action or tree does, and what it takes. */
export function EntryHelp({ entry }: { entry: PaletteEntry }) {
  return (
    <div className="entry-help" role="note" data-tone={entry.category}>
      <h3>
        <span className="glyph">
          <Icon name={entry.icon ?? entry.category} />
        </span>
        {entry.name}
      </h3>
      <p>
        <Prose text={entry.help} />
      </p>
      {[...entry.arguments, ...entry.options].map(({ key, expects, help, choices }) => (
        <p key={key} className="entry-field">
          <code>{key === entry.name ? "takes" : key}</code>{" "}
          <Prose
            text={key !== entry.name && help.replace(`\`${key}\`: `, "") || choices.join(", ") || expects}
          />
        </p>
      ))}
    </div>
  );
}
