import { type CSSProperties, useEffect, useRef, useState } from "react";
import { debug, run, useRun } from "../../run/live.ts";
import { request } from "../../server/connection.ts";
import { change, stateOf } from "../../state/buffers.ts";
import { sendDrafts } from "../../state/drafts.ts";
import { notify, report } from "../../state/notices.ts";
import { chooseFile } from "../../state/selection.ts";
import { studio } from "../../state/store.ts";
import { type ParamView, useAgentView, type Value } from "../views.ts";
import { RowButton } from "./RowButton.tsx";
import { textOf, ValueBox } from "./ValueBox.tsx";

export function useParams(): ParamView[] | undefined {
  return useAgentView({ view: "params" }, 1);
}

export function Sliders() {
  const params = useParams();
  if (!params) return null;
  if (!params.length) return <p className="quiet">This bot has no params.</p>;
  return (
    <div className="debug-tab" role="tabpanel" aria-label="Sliders">
      <div className="variables">{params.map((param) => <Slider key={param.name} param={param} />)}</div>
    </div>
  );
}

export function UnsavedParams() {
  return useParams()?.some(({ saves_to }) => saves_to) && (
    <span className="unsaved" title="Not yet in the file" />
  );
}

export function Slider({ param }: { param: ParamView }) {
  const { name, value, in_file, was, options, slider, saves_to, accepts, description } = param;
  const isDisabled = useRun(({ about }) => about?.is_replay) || !param.is_editable;
  const set = (value: Value) => debug({ command: "set_param", agent: run().agent, name, value });
  return (
    <div className="variable param" data-changed={!!saves_to}>
      <span className="row-label" title={`${name}: ${accepts}\n${description}`.trim()}>
        {name} {textOf(was) !== textOf(value) && <small>was {textOf(was)}</small>}
      </span>
      {slider && <Track name={name} range={slider} value={Number(value)} isDisabled={isDisabled} set={set} />}
      {options.length
        ? (
          <select
            aria-label={name}
            value={textOf(value)}
            disabled={isDisabled}
            onChange={({ target }) => set(target.value)}
          >
            {options.map(textOf).map((option) => <option key={option}>{option}</option>)}
          </select>
        )
        : <ValueBox label={`Value of ${name}`} text={textOf(value)} isDisabled={isDisabled} onEnter={set} />}
      {saves_to && (
        <>
          <RowButton
            icon="undo"
            label={`Reset ${name} to ${textOf(in_file)}`}
            onClick={() => debug({ command: "revert_param", agent: run().agent, name })}
          />
          <RowButton
            icon="override"
            label={`Write ${name} into ${saves_to}`}
            onClick={() => write(param).catch(report)}
          />
        </>
      )}
    </div>
  );
}

interface TrackProps {
  name: string;
  range: [number, number, number];
  value: number;
  isDisabled: boolean;
  set(value: number): Promise<unknown>;
}

/** It sends one value at a time, and always the newest, so that a quick drag builds up no queue. */
function Track({ name, range: [low, high, step], value, isDisabled, set }: TrackProps) {
  const [dragged, setDragged] = useState<number | null>(null);
  const waiting = useRef<number | null>(null);
  useEffect(() => void (waiting.current === null && setDragged(null)), [value]);

  async function move(to: number) {
    const isSending = waiting.current !== null;
    setDragged(waiting.current = to);
    if (isSending) return;
    for (let sent; sent !== waiting.current;) await set(sent = waiting.current);
    waiting.current = null;
  }

  const shown = dragged ?? value, share = Math.max(0, Math.min((shown - low) / (high - low || 1), 1));
  return (
    <input
      type="range"
      aria-label={name}
      min={low}
      max={high}
      step={step}
      value={shown}
      disabled={isDisabled}
      style={{ "--share": `${100 * share}%` } as CSSProperties}
      onChange={({ currentTarget }) => move(currentTarget.valueAsNumber)}
      onBlur={() => setDragged(null)}
    />
  );
}

/** As an edit to the text, which is undone and saved like any other. */
async function write({ name, file, value, preset }: ParamView): Promise<void> {
  if (studio().files.find((entry) => entry.file === file)?.bundledWith) {
    return void await debug({ command: "offer_own_file", agent: run().agent, name });
  }
  if (file !== studio().file) await chooseFile(file);
  await sendDrafts();
  const text = stateOf(file)!.doc.toString();
  const changes = await request("param_change", {
    file,
    text,
    name: name.split(".").at(-1)!,
    value: value!,
    preset,
  });
  if (stateOf(file)!.doc.toString() !== text) {
    throw new Error("The text changed meanwhile, so the edit was not made.");
  }
  if (changes.insert || changes.from < changes.to) change(file, { changes });
  else notify("The text has that value already. Save the file to keep it.");
}
