import { useState } from "react";
import { closeDialog } from "./Dialog.tsx";
import { Icon, type IconName } from "./Icon.tsx";
import { useActiveRow } from "./useActiveRow.ts";
import { withoutSuffix } from "./words.ts";

export interface Choice {
  label: string;
  icon?: IconName;
  hint?: string;
  pick(): unknown;
}

const MOST_SHOWN = 100;

/** Those whose label has every word typed, the earliest match first, and a whole one before all. */
export function matching<Item extends { label: string }>(items: Item[], typed: string): Item[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const place = ({ label }: Item) =>
    [label, withoutSuffix(label)].includes(typed) ? -1 : label.toLowerCase().indexOf(words[0] ?? "");
  return items.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => place(a) - place(b));
}

interface Props {
  prompt: string;
  choices: Choice[];
  /** A last choice, made from what is typed if that is no choice's label. */
  other?(typed: string): Choice;
}

/** For a dialog: type a few letters, and choose from a list. */
export function Picker({ prompt, choices, other }: Props) {
  const [typed, setTyped] = useState("");
  const found = matching(choices, typed.trim()).slice(0, MOST_SHOWN);
  const shown = other && found[0]?.label !== typed.trim() ? [...found, other(typed.trim())] : found;
  const rows = useActiveRow(shown, (choice) => (closeDialog(), choice.pick()));
  return (
    <div className="picker">
      <label>
        <Icon name="search" />
        <input
          {...rows.field}
          aria-label={prompt}
          placeholder={prompt}
          value={typed}
          onChange={(event) => (setTyped(event.target.value), rows.restart())}
        />
      </label>
      <div {...rows.list} aria-label="Choices">
        {shown.map((choice, index) => (
          <div key={index} className="row" {...rows.row(choice)}>
            {choice.icon && <Icon name={choice.icon} />}
            <span className="row-label">{choice.label}</span>
            <span className="row-hint">{choice.hint}</span>
          </div>
        ))}
        {!shown.length && <p className="quiet">Nothing matches.</p>}
      </div>
    </div>
  );
}
