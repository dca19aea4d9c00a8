import type { Node, NodeProps } from "@xyflow/react";
import { Icon, partIcon } from "../../design/Icon.tsx";
import type { Mistake, Part } from "../../server/document.ts";
import { usePartLook } from "../partLook.ts";
import { Handles } from "../Surface.tsx";
import type { ChartBox } from "./chart.ts";

export type StateCardNode = Node<{ box: ChartBox; mistakes: Mistake[] }, "state">;

export function StateCard({ data: { box, mistakes } }: NodeProps<StateCardNode>) {
  return (
    <>
      {box.state
        ? <State box={box} state={box.state} mistakes={mistakes} />
        : <div className="pill">{box.label}</div>}
      <Handles />
    </>
  );
}

function State({ box, state, mistakes }: { box: ChartBox; state: Part; mistakes: Mistake[] }) {
  const look = usePartLook(state, mistakes);
  const valueOf = (key: string) => state.values.find((value) => value.key === key)?.text;
  const isRegion = state.slot === "regions";
  const note = valueOf("final") ?? (valueOf("history") && `${valueOf("history")} history`);
  return (
    <div
      className="card state"
      data-tone={isRegion ? "machine" : "state"}
      data-group={box.children.length > 0}
      data-region={isRegion}
      {...look}
    >
      <div className="card-head">
        <span className="glyph" title={state.isInitial ? "The initial state" : undefined}>
          <Icon name={valueOf("final") ? "final" : state.isInitial ? "initial" : "state"} />
        </span>
        <strong>{state.label}</strong>
        <code>{note}</code>
        {look["data-mistake"] && <Icon name={look["data-mistake"]} />}
      </div>
      <div className="state-summary">
        {state.comment && <p className="card-comment">{state.comment}</p>}
        {box.rows.map(({ part, depth }) => (
          <div key={part.id} data-tone={partIcon(part)} style={{ marginLeft: 14 * depth }}>
            <Icon name={partIcon(part)} />
            {part.slot && part.slot !== "do" && <i>{part.slot}</i>}
            <span className="row-label">
              {part.label} <i>{part.detail}</i>
            </span>
          </div>
        ))}
        {box.hiddenRows > 0 && (
          <div style={{ marginLeft: 32 }}>
            <i>and {box.hiddenRows} more</i>
          </div>
        )}
      </div>
    </div>
  );
}
