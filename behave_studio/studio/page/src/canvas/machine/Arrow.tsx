import { type Edge, EdgeLabelRenderer, type EdgeProps, type XYPosition } from "@xyflow/react";
import type { Mistake } from "../../server/document.ts";
import { report } from "../../state/notices.ts";
import { enter, selectByClick } from "../../state/selection.ts";
import { usePartLook } from "../partLook.ts";
import type { Box } from "../Surface.tsx";
import { type ChartArrow, triggerOf } from "./chart.ts";

export type ArrowEdge = Edge<
  { arrow: ChartArrow; points: XYPosition[]; label: Box; mistakes: Mistake[] },
  "arrow"
>;

const BEND = 10;

export function Arrow({ data }: EdgeProps<ArrowEdge>) {
  const { arrow: { transition, order }, points, label, mistakes } = data!;
  const look = usePartLook(transition, mistakes);
  const tone = transition.slot === "interrupts" ? "interrupt" : "transition";
  const [before, tip] = points.slice(-2);
  const angle = before && tip ? Math.atan2(tip.y - before.y, tip.x - before.x) * 180 / Math.PI : 0;
  return (
    <>
      <g
        className="arrow"
        data-tone={tone}
        data-selected={look["data-selected"]}
        data-disabled={transition.isDisabled}
      >
        <path d={rounded(points)} />
        {tip && (
          <polygon points="-1,0 -8,-3.5 -8,3.5" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
        )}
      </g>
      <EdgeLabelRenderer>
        <div
          className="card trigger nopan"
          data-tone={tone}
          style={{ translate: `${label.x}px ${label.y}px`, width: label.width, height: label.height }}
          onClick={(event) => (event.stopPropagation(), selectByClick(transition, event))}
          onDoubleClick={() => enter(transition).catch(report)}
          {...look}
        >
          {order && <b>{order}</b>}
          <code>{triggerOf(transition)}</code>
        </div>
      </EdgeLabelRenderer>
    </>
  );
}

function rounded(points: XYPosition[]): string {
  return points.map((point, index) => {
    const before = points[index - 1], after = points[index + 1];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    return `L${toward(point, before)}Q${point.x} ${point.y} ${toward(point, after)}`;
  }).join("");
}

function toward(from: XYPosition, to: XYPosition): string {
  const share = Math.min(0.5, BEND / Math.hypot(to.x - from.x, to.y - from.y));
  return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
}
