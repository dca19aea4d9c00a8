import { Icon } from "../design/Icon.tsx";
import { changeBench } from "./driving.ts";
import type { BenchView, Plain, SenseControl } from "./records.ts";
import { UsedFirst } from "./UsedFirst.tsx";
import { isMapping, RemoveButton, TypedBox, ValueControl } from "./ValueControl.tsx";

export function Senses({ senses, view }: { senses: SenseControl[]; view: BenchView }) {
  return (
    <UsedFirst title="Senses" items={senses} unused="that it never reads">
      {(sense) => (
        <Sense
          key={sense.name}
          sense={sense}
          value={view.senses[sense.name]}
          wasRead={view.read.includes(sense.name)}
        />
      )}
    </UsedFirst>
  );
}

function Sense(
  { sense, value, wasRead }: { sense: SenseControl; value: Plain | undefined; wasRead: boolean },
) {
  const { name, help, shape, argument } = sense;
  const set = (value: Plain) => changeBench({ senses: { [name]: value } });
  const byArgument = argument && isMapping(value) ? value : null;

  function split() {
    const keys = argument!.shape.choices.length ? argument!.shape.choices : [String(argument!.shape.blank)];
    set(
      byArgument
        ? Object.values(byArgument)[0] ?? shape.blank
        : Object.fromEntries(keys.map((key) => [key, value ?? shape.blank])),
    );
  }

  return (
    <div className="value-row" data-read={wasRead}>
      <code title={`${help}${wasRead ? "\nThe latest decision read it." : ""}`}>{name}</code>
      {argument && (
        <button
          type="button"
          className="icon-button"
          aria-pressed={byArgument !== null}
          aria-label={`${name} for each ${argument.name}`}
          title={`A value for each ${argument.name}`}
          onClick={split}
        >
          <Icon name="flow" />
        </button>
      )}
      {byArgument
        ? <ByArgument sense={sense} values={byArgument} onChange={set} />
        : <ValueControl label={name} shape={shape} value={value} onChange={set} />}
    </div>
  );
}

function ByArgument(
  { sense: { name, shape, argument }, values, onChange }: {
    sense: SenseControl;
    values: Record<string, Plain>;
    onChange(value: Plain): void;
  },
) {
  const isFixed = argument!.shape.choices.length > 0;
  const without = (key: string) =>
    Object.fromEntries(Object.entries(values).filter(([each]) => each !== key));
  return (
    <div className="value-more">
      {Object.entries(values).map(([key, value]) => (
        <div key={key} className="value-row">
          <code>{key}</code>
          {!isFixed && <RemoveButton label={`${name} for ${key}`} onClick={() => onChange(without(key))} />}
          <ValueControl
            label={`${name} for ${key}`}
            shape={shape}
            value={value}
            onChange={(now) => onChange({ ...values, [key]: now })}
          />
        </div>
      ))}
      {!isFixed && (
        <TypedBox
          label={`Another ${argument!.name} for ${name}`}
          text=""
          hint={`another ${argument!.name}`}
          onEnter={(key) => onChange({ ...values, [key.trim()]: shape.blank })}
        />
      )}
    </div>
  );
}
