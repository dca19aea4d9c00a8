import { useState } from "react";
import { Icon } from "../design/Icon.tsx";
import type { NamedShape, Plain, ValueShape } from "./records.ts";

type Fields = Record<string, Plain>;

interface Props {
  label: string;
  shape: ValueShape;
  /** Undefined if a test has not said. One from a test file has text for its numbers and booleans. */
  value: Plain | undefined;
  onChange(value: Plain): void;
}

export function isMapping(value: Plain | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function blanksOf(fields: NamedShape[]): Fields {
  return Object.fromEntries(fields.map(({ name, shape }) => [name, shape.blank]));
}

/** The control that suits a type. Those with more than one line put the rest in a `.value-more`. */
export function ValueControl(props: Props) {
  const { label, shape, value, onChange } = props;
  switch (shape.kind) {
    case "flag": {
      const isOn = String(value) === "true";
      return (
        <button
          type="button"
          role="switch"
          className="value-switch"
          aria-label={label}
          aria-checked={isOn}
          onClick={() => onChange(!isOn)}
        />
      );
    }
    case "choice":
      return (
        <select
          className="input"
          aria-label={label}
          value={String(value)}
          onChange={(e) => onChange(e.target.value)}
        >
          {value === undefined && <option value="undefined" disabled>not set</option>}
          {shape.choices.map((choice) => <option key={choice}>{choice}</option>)}
        </select>
      );
    case "number":
      return <NumberBox {...props} />;
    case "text":
      return <TypedBox label={label} text={String(value ?? "")} onEnter={onChange} />;
    case "tile": {
      const [x = 0, y = 0] = Array.isArray(value) ? value : [];
      return (
        <span className="value-pair">
          <NumberBox {...props} label={`${label} x`} value={x} onChange={(x) => onChange([x, y])} />
          <NumberBox {...props} label={`${label} y`} value={y} onChange={(y) => onChange([x, y])} />
        </span>
      );
    }
    case "thing":
      return <Thing {...props} />;
    case "list":
      return <List {...props} />;
  }
}

export function FieldRows(
  { label, fields, values, onChange }: {
    label: string;
    fields: NamedShape[];
    values: Fields;
    onChange(values: Fields): void;
  },
) {
  return fields.map(({ name, help, shape }) => (
    <div key={name} className="value-row">
      <code title={help}>{name}</code>
      <ValueControl
        label={`${name} of ${label}`}
        shape={shape}
        value={values[name]}
        onChange={(value) => onChange({ ...values, [name]: value })}
      />
    </div>
  ));
}

/** Each change is a step in time, so typing counts only at Enter, or on leaving the box. */
export function TypedBox(
  { label, text, hint, onEnter, onArrow }: {
    label: string;
    text: string;
    hint?: string;
    onEnter(text: string): void;
    onArrow?(by: number): void;
  },
) {
  const [typed, setTyped] = useState<string | null>(null);

  function enter() {
    if (typed !== null && typed !== text) onEnter(typed);
    setTyped(null);
  }

  return (
    <input
      className="input"
      aria-label={label}
      inputMode={onArrow && "decimal"}
      placeholder={hint}
      spellCheck={false}
      value={typed ?? text}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={enter}
      onKeyDown={(event) => {
        const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (event.key === "Enter") enter();
        else if (event.key === "Escape") setTyped(null);
        else if (by && onArrow) {
          event.preventDefault();
          setTyped(null);
          onArrow(event.shiftKey ? 10 * by : by);
        }
      }}
    />
  );
}

/** What is not a plain number, such as `500ms`, goes as text for the server to read or refuse. */
function NumberBox({ label, value, onChange }: Props) {
  const read = (text: string) => {
    const number = Number(text.replace(",", "."));
    return text.trim() && Number.isFinite(number) ? number : text;
  };
  return (
    <TypedBox
      label={label}
      text={String(value ?? "")}
      hint="not set"
      onEnter={(text) => onChange(read(text))}
      onArrow={(by) => onChange(+((Number(value) || 0) + by).toFixed(9))}
    />
  );
}

function Thing({ label, shape: { fields }, value, onChange }: Props) {
  const [name, values] = isMapping(value) ? Object.entries(value)[0]! : [String(value ?? "none"), {}];
  const known = isMapping(values) ? values : {};

  function rename(typed: string) {
    const name = typed.trim() || "none";
    onChange(name === "none" || !fields.length ? name : { [name]: { ...blanksOf(fields), ...known } });
  }

  return (
    <>
      <TypedBox label={label} text={name === "none" ? "" : name} hint="none" onEnter={rename} />
      {name !== "none" && fields.length > 0 && (
        <div className="value-more">
          <FieldRows
            label={name}
            fields={fields}
            values={known}
            onChange={(now) => onChange({ [name]: now })}
          />
        </div>
      )}
    </>
  );
}

function List({ label, shape, value, onChange }: Props) {
  const items = Array.isArray(value) ? value : [], item = shape.item!;

  function add() {
    const taken = items.map((each) => isMapping(each) ? Object.keys(each)[0] : each);
    let number = 1;
    while (taken.includes(`${label.split(" ")[0]}_${number}`)) number++;
    const name = `${label.split(" ")[0]}_${number}`;
    const thing = item.fields.length ? { [name]: blanksOf(item.fields) } : name;
    onChange([...items, item.kind === "thing" ? thing : item.blank]);
  }

  return (
    <>
      <button type="button" className="button" aria-label={`Add to ${label}`} onClick={add}>
        <Icon name="plus" />
        Add
      </button>
      {items.length > 0 && (
        <div className="value-more">
          {items.map((each, index) => (
            <div key={index} className="value-row">
              <RemoveButton
                label={`${label} ${index + 1}`}
                onClick={() => onChange(items.toSpliced(index, 1))}
              />
              <ValueControl
                label={`${label} ${index + 1}`}
                shape={item}
                value={each}
                onChange={(now) => onChange(items.with(index, now))}
              />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="icon-button" aria-label={`Remove ${label}`} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}
