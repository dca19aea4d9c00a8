import { type KeyboardEvent, useState } from "react";
import { closeDialog } from "./Dialog.tsx";
import { Icon, type IconName } from "./Icon.tsx";

export interface Choice {
  label: string;
  icon?: IconName;
  hint?: string;
  pick(): unknown;
}

const MOST_SHOWN = 100;

/** Those whose label has every word typed, the earliest match first. */
export function matching<Item extends { label: string }>(items: Item[], typed: string): Item[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const place = (item: Item) => item.label.toLowerCase().indexOf(words[0] ?? "");
  return items.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => place(a) - place(b));
}

/** For a dialog: type a few letters, and choose from a list. */
export function Picker({ prompt, choices }: { prompt: string; choices: Choice[] }) {
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const shown = matching(choices, typed).slice(0, MOST_SHOWN);

  function pick(choice: Choice) {
    closeDialog();
    choice.pick();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && shown.length) setActive((active + step + shown.length) % shown.length);
    else if (event.key === "Enter" && shown[active]) pick(shown[active]);
    else return;
    event.preventDefault();
  }

  return (
    <div className="picker">
      <label>
        <Icon name="search" />
        <input
          role="combobox"
          aria-label={prompt}
          aria-expanded
          aria-controls="choices"
          aria-activedescendant={`choice-${active}`}
          placeholder={prompt}
          value={typed}
          onChange={(event) => (setTyped(event.target.value), setActive(0))}
          onKeyDown={onKeyDown}
        />
      </label>
      <div id="choices" role="listbox">
        {shown.map((choice, index) => (
          <div
            key={index}
            id={`choice-${index}`}
            className="row"
            role="option"
            aria-selected={index === active}
            ref={(row) => void (index === active && row?.scrollIntoView({ block: "nearest" }))}
            onMouseMove={() => setActive(index)}
            onClick={() => pick(choice)}
          >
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
