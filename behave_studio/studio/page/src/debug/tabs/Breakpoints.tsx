import { askView, debug, run, useView } from "../../run/live.ts";
import { report } from "../../state/notices.ts";
import { baseName } from "../../state/store.ts";
import { reveal } from "../canvas/placement.ts";
import type { BreakpointView, StopView } from "../views.ts";
import { RowButton } from "./RowButton.tsx";
import { ValueBox } from "./ValueBox.tsx";

/** Those on one part of a named tree, one for each call, are one row. */
function useRows(): BreakpointView[][] {
  const points = useView<BreakpointView[]>({ view: "breakpoints" }, 2) ?? [];
  return [
    ...Map.groupBy(points, ({ id, file, place, lost }) => place ? `${file} ${place} ${lost}` : id).values(),
  ];
}

export function BreakpointsCount() {
  const count = useRows().filter(([point]) => point!.is_on).length;
  return count > 0 && <span className="count" data-tone="error">{count}</span>;
}

export function Breakpoints() {
  const stop = useView<StopView | null>({ view: "stop" }, 2);
  return (
    <div className="debug-tab breakpoints" role="tabpanel" aria-label="Breaks">
      {useRows().map((points) => (
        <Row
          key={points[0]!.id}
          points={points}
          isHit={points.some(({ id }) => id === stop?.breakpoint)}
        />
      ))}
      <div className="new-breakpoint">
        <ValueBox
          label="Break on an expression"
          text=""
          placeholder="Break when an expression becomes true"
          onEnter={breakOn}
        />
        <small>Or select a node, state or transition, and press F9.</small>
      </div>
    </div>
  );
}

function Row({ points, isHit }: { points: BreakpointView[]; isHit: boolean }) {
  const { id, kind, file, label, target, trigger, triggers, is_on, lost, place } = points[0]!;
  const hits = points.reduce((sum, { hits }) => sum + hits, 0);
  const doToAll = (command: string, fields = {}) =>
    points.map(({ id }) => debug({ command, breakpoint: id, ...fields }));
  return (
    <div className="breakpoint" aria-current={isHit}>
      <RowButton
        icon={is_on && !lost ? "dot" : "ring"}
        label={`Break on ${label}`}
        isOn={is_on}
        onClick={() => doToAll("change_breakpoint", { is_on: !is_on })}
      />
      {kind === "expression"
        ? <ValueBox label="Expression" text={target} onEnter={(text) => breakOn(text, id)} />
        : kind === "part"
        ? <button type="button" className="row-label" onClick={() => show(id).catch(report)}>{label}</button>
        : <span className="row-label">{label}</span>}
      {triggers.length > 1
        ? (
          <select
            aria-label={`Trigger of ${label}`}
            value={trigger}
            onChange={({ target }) => doToAll("change_breakpoint", { trigger: target.value })}
          >
            {triggers.map((each) => <option key={each}>{each}</option>)}
          </select>
        )
        : <span className="only-trigger">{trigger}</span>}
      <small className="row-label" data-lost={!!lost}>
        {lost ? `Lost: ${lost}` : place.replace(/:\d+$/, "") || baseName(file ?? "")}
      </small>
      <small>{hits > 0 && `${hits} ${hits === 1 ? "hit" : "hits"}`}</small>
      {file && (
        <RowButton
          icon="close"
          label={`Remove ${label}`}
          onClick={() => doToAll("remove_breakpoint")}
        />
      )}
    </div>
  );
}

function breakOn(text: string, replacing?: number): Promise<string> {
  if (!text.trim()) return Promise.resolve("");
  return debug({ command: "break_on_expression", agent: run().agent, text, replacing });
}

async function show(breakpoint: number): Promise<void> {
  const { path, version } = await askView<{ path: string; version: number }>({
    view: "breakpoint_part",
    breakpoint,
  });
  await reveal(path, version);
}
