import { type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import type { MouseEvent, PointerEvent } from "react";
import type { Mistake } from "../../server/document.ts";
import { report } from "../../state/notices.ts";
import { enter, selectByClick } from "../../state/selection.ts";
import { useStudio } from "../../state/store.ts";
import { Badges } from "../Badges.tsx";
import { usePartLook } from "../partLook.ts";
import { type ChartArrow, effectText } from "./chart.ts";
import { showChartMenu } from "./commands/menu.ts";
import { canEditChart, editTrigger } from "./editing.ts";
import { dragArrowHead, dragArrowTail, dragLabel, useGesture } from "./gestures.ts";
import { elbow } from "./layout/findPath.ts";
import { type Point, type Rect, shifted } from "../geometry.ts";

/** `places` are of its source, its label and its targets, and `routes` has the line into each but the first. */
export type ArrowEdge = Edge<
  { arrow: ChartArrow; places: Rect[]; routes: Point[][]; mistakes: Mistake[] },
  "arrow"
>;

const BEND = 9;
/** A label is drawn a little taller than its place on the grid. */
const LABEL_OUTSET = 2;

export function Arrow({ data }: EdgeProps<ArrowEdge>) {
  const { arrow, places, routes, mistakes } = data!;
  const { id, transition, source, targets, order, lines } = arrow;
  const look = usePartLook(transition, mistakes);
  const isOfSelected = useStudio((state) => state.selection.includes(source));
  const isTarget = useGesture(({ target }) => target === id);
  const ids = [source, id, ...targets];
  const carried = useGesture(({ carried }) => ids.some((each) => carried?.ids.has(each)) && carried);
  const isCarried = ids.map((each) => carried && carried.ids.has(each));
  const rectOf = (index: number) =>
    carried && isCarried[index] ? shifted(places[index]!, carried.by) : places[index]!;

  function lineOf(from: number, to: number): Point[] {
    const line = routes[to - 1]!;
    if (!carried || !(isCarried[from] || isCarried[to])) return line;
    return isCarried[from] && isCarried[to]
      ? line.map((point) => shifted(point, carried.by))
      : elbow(rectOf(from), rectOf(to));
  }

  const tone = transition.slot === "interrupts" ? "interrupt" : "transition", label = rectOf(1);
  const tail = lineOf(0, 1), heads = targets.map((_, branch) => lineOf(1, 2 + branch));
  const clicks = {
    onClick: (event: MouseEvent) => (event.stopPropagation(), selectByClick(transition, event)),
    onContextMenu: (event: MouseEvent) => showChartMenu(event, transition),
  };
  return (
    <>
      <g
        className="arrow"
        data-tone={tone}
        data-marks={look["data-marks"]}
        data-selected={look["data-selected"]}
        data-related={isOfSelected}
        data-disabled={transition.isDisabled}
        {...clicks}
      >
        <Line points={tail} />
        {heads.map((points, branch) => <Line key={branch} points={points} hasHead />)}
      </g>
      <EdgeLabelRenderer>
        <div
          className="card trigger nopan"
          data-tone={tone}
          data-target={isTarget}
          data-related={isOfSelected}
          style={{
            translate: `${label.x}px ${label.y - LABEL_OUTSET}px`,
            width: label.width,
            height: label.height + 2 * LABEL_OUTSET,
          }}
          onPointerDown={(event) => dragLabel(event, arrow)}
          onDoubleClick={(event) => {
            const isOnEffect = (event.target as Element).closest("i");
            (canEditChart() && !isOnEffect ? editTrigger(transition) : enter(transition)).catch(report);
          }}
          {...clicks}
          {...look}
          title={look.title ?? transition.label}
        >
          {order && <b>{order}</b>}
          <code>
            {lines.map((line, index) => <span key={index}>{`${line} `}</span>)}
            {transition.children.map((node) => <i key={node.id}>{effectText(node)}</i>)}
          </code>
        </div>
        <Badges
          id={transition.id}
          style={{ translate: `${label.x}px ${label.y - 2 * LABEL_OUTSET}px`, width: label.width + 20 }}
        />
        {look["data-selected"] && canEditChart() && !carried && (
          <>
            <Grip
              at={tail[0]!}
              title="Drag to another source"
              onPress={(event) => dragArrowTail(event, arrow)}
            />
            {heads.map((points, branch) => (
              <Grip
                key={branch}
                at={points.at(-1)!}
                title="Drag to another target"
                onPress={(event) => dragArrowHead(event, arrow, branch)}
              />
            ))}
          </>
        )}
      </EdgeLabelRenderer>
    </>
  );
}

function Grip({ at, title, onPress }: { at: Point; title: string; onPress(event: PointerEvent): void }) {
  return (
    <div
      className="arrow-grip nopan"
      title={title}
      style={{ left: at.x, top: at.y }}
      onPointerDown={onPress}
      onClick={(event) => event.stopPropagation()}
    />
  );
}

export function Line({ points, hasHead }: { points: Point[]; hasHead?: boolean }) {
  const tip = points.at(-1)!, before = points.findLast(({ x, y }) => x !== tip.x || y !== tip.y) ?? tip;
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x) * 180 / Math.PI, path = rounded(points);
  return (
    <>
      <path className="arrow-reach" d={path} />
      <path className="arrow-line" d={path} />
      {hasHead && (
        <polygon points="-1,0 -8,-3.5 -8,3.5" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
      )}
    </>
  );
}

function rounded(points: Point[]): string {
  return points.map((point, index) => {
    const before = points[index - 1], after = points[index + 1];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    return `L${toward(point, before)}Q${point.x} ${point.y} ${toward(point, after)}`;
  }).join("");
}

function toward(from: Point, to: Point): string {
  const share = Math.min(0.5, BEND / Math.hypot(to.x - from.x, to.y - from.y));
  return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
}
