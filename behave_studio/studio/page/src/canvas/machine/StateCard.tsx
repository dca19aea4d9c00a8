import type { Node, NodeProps } from "@xyflow/react";
import type { CSSProperties, MouseEvent } from "react";
import { Icon, partIcon } from "../../design/Icon.tsx";
import { textWidth } from "../../design/measure.ts";
import { Prose } from "../../design/Prose.tsx";
import type { Mistake, Part } from "../../server/document.ts";
import { report } from "../../state/notices.ts";
import { Badges } from "../Badges.tsx";
import { useMarks } from "../decorations.ts";
import { usePartLook } from "../partLook.ts";
import { Handles } from "../Surface.tsx";
import { badgeOf, type ChartBox, noteOf, rowText, valueOf } from "./chart.ts";
import { canEditChart, renameState } from "./editing.ts";
import { dragBox, dragNewTransition, useCarried, useGesture } from "./gestures.ts";

export type StateCardNode = Node<{ box: ChartBox; mistakes: Mistake[] }, "state">;

export function StateCard({ data: { box, mistakes } }: NodeProps<StateCardNode>) {
  const by = useCarried(box.id), isTarget = useGesture(({ target }) => target === box.id);
  return (
    <div
      className="chart-box"
      data-carried={!!by}
      data-target={isTarget}
      style={by && { translate: `${by.x}px ${by.y}px` }}
    >
      {box.state ? <State box={box} state={box.state} mistakes={mistakes} /> : (
        <div
          className="pill nopan"
          data-tone={box.interruptsOf ? "interrupt" : mistakes.length ? "error" : "built-in"}
          onPointerDown={(event) => dragBox(event, box)}
        >
          <span className="row-label">{box.label}</span>
        </div>
      )}
      {(box.state ?? box.interruptsOf) && canEditChart() && (
        <div
          className="new-transition nopan"
          title="Drag to add a transition"
          onPointerDown={(event) => dragNewTransition(event, box)}
        >
          <Icon name="transition" />
        </div>
      )}
      <Handles />
    </div>
  );
}

function State({ box, state, mistakes }: { box: ChartBox; state: Part; mistakes: Mistake[] }) {
  const look = usePartLook(state, mistakes);
  const isRegion = state.slot === "regions",
    final = valueOf(state, "final"),
    history = valueOf(state, "history");

  function rename(event: MouseEvent) {
    if (!canEditChart()) return;
    event.stopPropagation();
    renameState(state).catch(report);
  }

  return (
    <>
      {state.isInitial && (
        <svg className="initial-mark" viewBox="0 0 20 10" role="img" aria-label="The initial state">
          <circle cx="4.5" cy="5" r="3.5" />
          <path d="M8 5h7M14 2.5 19 5l-5 2.5z" />
        </svg>
      )}
      <div
        className="card state"
        data-tone={final ? final === "failure" ? "error" : "good" : isRegion ? "machine" : "state"}
        data-group={box.children.length > 0}
        data-region={isRegion}
        data-final={!!final}
        {...look}
      >
        <div
          className="state-heading nopan"
          style={{
            height: box.height,
            "--fitting-size": `${13 * (box.width - 16) / textWidth(state.label, "title")}px`,
          } as CSSProperties}
          onPointerDown={(event) => dragBox(event, box)}
        >
          <div className="card-head">
            <span className="glyph">
              <Icon
                name={look["data-mistake"] ?? (final ? "final" : box.children.length ? "machine" : "state")}
              />
            </span>
            <strong onDoubleClick={rename}>{state.label}</strong>
            {badgeOf(state) && (
              <code className="state-badge" title={final ? `Final: ${final}` : `History: ${history}`}>
                {badgeOf(state)}
              </code>
            )}
          </div>
          <Summary box={box} note={noteOf(state)} />
        </div>
      </div>
      <Badges id={state.id} />
      {look["data-mistake"] && (
        <p className="state-mistake" data-tone={look["data-mistake"]}>
          <Prose text={mistakes.find(({ severity }) => severity === look["data-mistake"])!.message} />
        </p>
      )}
    </>
  );
}

function Summary({ box: { rows, hiddenRows, width }, note }: { box: ChartBox; note: string }) {
  return (
    <div className="state-summary" style={{ maxWidth: width }}>
      {note && <p className="card-comment">{note}</p>}
      {rows.map((row) => <SummaryRow key={row.part.id} row={row} />)}
      {hiddenRows > 0 && (
        <div className="state-more">
          <i>and {hiddenRows} more</i>
        </div>
      )}
    </div>
  );
}

function SummaryRow({ row }: { row: ChartBox["rows"][number] }) {
  const { slot, label, detail } = rowText(row), marks = useMarks(row.part.id);
  return (
    <div data-tone={partIcon(row.part)} data-marks={marks} style={{ marginLeft: 14 * row.depth }}>
      <Icon name={partIcon(row.part)} />
      {slot && <i>{slot}</i>}
      <span className="row-label">
        {label} <i>{detail}</i>
      </span>
    </div>
  );
}
