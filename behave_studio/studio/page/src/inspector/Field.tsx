import { type ReactNode, useState } from "react";
import { askForNodeAt } from "../canvas/tree/inserting.tsx";
import { Icon, type IconName, partIcon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Mistake, Part } from "../server/document.ts";
import { offersFor } from "../state/edits.ts";
import type { Outline } from "../state/outline.ts";
import { select } from "../state/selection.ts";
import { isWritable, setRow, textOf } from "./changes.ts";
import { Curves } from "./Curves.tsx";
import type { Row } from "./form.ts";
import { askToRename } from "./rename.ts";
import { TextBox } from "./TextBox.tsx";

interface Props {
  part: Part;
  outline: Outline;
  row: Row;
  mistakes: Mistake[];
  /** Its buttons. */
  children?: ReactNode;
}

export const fieldId = (row: Row) => `field-${encodeURIComponent(row.id)}`;

export function Field({ part, outline, row, mistakes, children }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const { field, path } = row, id = fieldId(row), text = textOf(row), isReadOnly = !isWritable(part);
  const choices = field.control === "choice" ? [...new Set(["", ...field.choices, text])] : null;
  const isShort = Boolean(choices || field.control === "flag" || field.default);

  function control(): ReactNode {
    if (field.control === "node") {
      const child = part.children.find(({ slot }) => slot === field.key);
      return child ? <PartLink part={child} id={id} /> : (
        <button
          type="button"
          id={id}
          className="slot"
          disabled={isReadOnly}
          onClick={() => askForNodeAt(path)}
        >
          <Icon name="plus" />Add a node
        </button>
      );
    }
    if (choices || field.control === "flag") {
      return (
        <select
          id={id}
          className="input"
          value={text}
          disabled={isReadOnly}
          aria-describedby={`${id}-notes`}
          onChange={({ target }) => setRow(part, row, target.value)}
        >
          {(choices ?? [...new Set(["", "true", "false", text])]).map((word) => (
            <option key={word} value={word}>{word || "not set"}</option>
          ))}
        </select>
      );
    }
    const isList = field.control === "names" || field.control === "list";
    return (
      <TextBox
        id={id}
        text={text}
        placeholder={field.default || field.expects.replaceAll("`", "")}
        isProse={field.key === "description"}
        isReadOnly={isReadOnly}
        isInvalid={mistakes.some(({ severity }) => severity === "error")}
        commit={(typed) => setRow(part, row, typed)}
        complete={(before, after) =>
          offersFor(() => ({ edit: "set", at: path }), "value", ...isList ? [] : [before, after])}
        onDraft={setDraft}
        onRename={(name) => askToRename(name, { at: path, name })}
      />
    );
  }

  return (
    <div
      className="field"
      data-at={String(path)}
      data-short={isShort}
      data-written={Boolean(row.written) || part.children.some(({ slot }) => slot === field.key)}
    >
      <label htmlFor={id} title={field.help}>{row.label}</label>
      <span className="field-buttons">{!isReadOnly && children}</span>
      {control()}
      <div id={`${id}-notes`} className="field-notes">
        <Mistakes mistakes={mistakes} />
        <Curves expression={draft ?? text} outline={outline} />
      </div>
      <FieldHelp text={field.help} />
    </div>
  );
}

/** Shown at the inspector's foot while its field has the focus, so that no field moves. */
export function FieldHelp({ text }: { text: string }) {
  return text && (
    <p className="field-help">
      <Prose text={text} />
    </p>
  );
}

export function Mistakes({ mistakes }: { mistakes: Mistake[] }) {
  return mistakes.slice(0, 5).map(({ severity, message, help }, index) => (
    <p key={index} className="inspector-mistake" data-tone={severity}>
      <Icon name={severity} />
      <span>
        <Prose text={[message, help].filter(Boolean).join(": ")} />
      </span>
    </p>
  ));
}

export function PartLink({ part, id }: { part: Part; id?: string }) {
  return (
    <button
      type="button"
      id={id}
      className="row link"
      data-tone={partIcon(part)}
      onClick={() => select([part])}
    >
      <Icon name={part.mistakes.length ? "warning" : partIcon(part)} />
      <span className="row-label">{part.label}</span>
      <span className="row-hint">{part.targets.join(", ") || part.detail}</span>
    </button>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  isDisabled?: boolean;
  onClick(): unknown;
}

export function SmallButton({ icon, label, isDisabled, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      className="icon-button small"
      aria-label={label}
      title={label}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
