import { useState } from "react";
import { changeBench } from "./driving.ts";
import type { ActionControl, BenchView, Plain } from "./records.ts";
import { isMapping, ValueControl } from "./ValueControl.tsx";

const RESULTS = { running: "keeps running", success: "succeeds", failure: "fails" };

interface Props {
  actions: ActionControl[];
  view: BenchView;
}

export function RunningActions({ actions, view }: Props) {
  const running = actions.filter(({ name }) => view.running.includes(name));
  return (
    <div role="group" aria-label="Running now" className="bench-running">
      <h3 className="caption">Running now</h3>
      {running.map((action) => <Running key={action.name} action={action} />)}
      {!running.length && <p className="quiet">No action is running.</p>}
    </div>
  );
}

export function UsualResults({ actions, view }: Props) {
  return actions.length > 0 && (
    <div role="group" aria-label="Actions">
      <h3 className="caption">How actions go</h3>
      <div className="bench-rows">
        {actions.map((action) => (
          <Usual key={action.name} action={action} stub={view.actions[action.name]} />
        ))}
      </div>
    </div>
  );
}

function Running({ action: { name, help, gives } }: { action: ActionControl }) {
  const [given, give] = useState(gives?.blank ?? null);
  const finish = (ending: Plain) => changeBench({ finish: { [name]: ending } });
  return (
    <div className="value-row" data-tone="warning">
      <code title={help}>{name}</code>
      <button
        type="button"
        className="button"
        data-tone="good"
        aria-label={`Finish ${name} with success`}
        onClick={() => finish(gives ? { gives: given } : "success")}
      >
        Succeed
      </button>
      <button
        type="button"
        className="button"
        data-tone="error"
        aria-label={`Finish ${name} with failure`}
        onClick={() => finish("failure")}
      >
        Fail
      </button>
      {gives && <Gives {...{ name, gives }} value={given} onChange={give} />}
    </div>
  );
}

function Usual({ action, stub }: { action: ActionControl; stub: Plain | undefined }) {
  const { name, help, canLast, usualResult, gives } = action;
  const long: Record<string, Plain> = isMapping(stub)
    ? { result: "success", ...stub }
    : { result: stub ?? usualResult };
  const set = (stub: Plain) => changeBench({ actions: { [name]: stub } });
  return (
    <div className="value-row">
      <code title={help}>{name}</code>
      <select
        className="input"
        aria-label={`How ${name} goes`}
        value={String(long.result)}
        onChange={({ target: { value } }) =>
          set(gives && value === "success" ? { gives: long.gives ?? gives.blank } : value)}
      >
        {Object.entries(RESULTS).map(([result, words]) =>
          (canLast || result !== "running") && (
            <option key={result} value={result}>
              {words}
              {long.takes && result === long.result ? ` in ${long.takes}` : ""}
            </option>
          )
        )}
      </select>
      {gives && long.result === "success" && (
        <Gives
          {...{ name, gives }}
          value={long.gives}
          onChange={(gives) => set({ ...long, gives })}
        />
      )}
    </div>
  );
}

function Gives(
  { name, gives, value, onChange }: Pick<ActionControl, "name" | "gives"> & {
    value: Plain | undefined;
    onChange(value: Plain): void;
  },
) {
  return (
    <div className="value-more">
      <div className="value-row">
        <code>gives</code>
        <ValueControl label={`What ${name} gives`} shape={gives!} value={value} onChange={onChange} />
      </div>
    </div>
  );
}
