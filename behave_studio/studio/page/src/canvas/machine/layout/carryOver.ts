/** From one version of a chart to the next: what stays, what follows a dragged state, and what gives way. */

import type { Chart, ChartArrow } from "../chart.ts";
import { type Point, shifted } from "../../geometry.ts";
import { layoutOf, wishesOf } from "./names.ts";
import type { Places } from "./places.ts";

/** Up to this far, a label follows its state part of the way. Further, it finds a new place. */
const SHORT_MOVE = 200;

/** Where the designer has just put things. */
export interface Drop {
  moved?: { ids: string[]; by: Point };
  newState?: Point;
}

/** What `chart` wants, given how it was `before` and what was dropped. */
export function carryOver(chart: Chart, before: { chart: Chart; places: Places }, { moved, newState }: Drop) {
  const carried = new Set(moved?.ids.flatMap((id) => [id, ...before.chart.inside(id)]));
  // Some edits give a part a new id, but it still has its name.
  const wishes = new Map<string, Point>(wishesOf(chart, layoutOf(before.chart, before.places)));
  for (const [id, rect] of before.places) wishes.set(id, carried.has(id) ? shifted(rect, moved!.by) : rect);
  const yielding = new Set(moved?.ids), by = moved?.by ?? { x: 0, y: 0 };
  for (const arrow of chart.arrows.filter(({ id }) => wishes.has(id) && !carried.has(id))) {
    const old = before.chart.arrow(arrow.id) ?? arrow, ends = endsOf(arrow);
    const share = ends.filter((id) => carried.has(id)).length / ends.length;
    const isRewired = `${endsOf(old)}` !== `${ends}` || (old.owner !== arrow.owner && share < 1);
    const isStretched = share > 0 && share < 1 && Math.hypot(by.x, by.y) > SHORT_MOVE;
    if (isRewired || isStretched) wishes.delete(arrow.id);
    else wishes.set(arrow.id, shifted(wishes.get(arrow.id)!, { x: by.x * share, y: by.y * share }));
    if (share) yielding.add(arrow.id);
  }
  const added = chart.boxes.find((box) => box.state && !wishes.has(box.id));
  if (added && newState) wishes.set(added.id, newState);
  const hasChanged = ({ id, width, height }: { id: string; width: number; height: number }) => {
    const old = before.chart.box(id) ?? before.chart.arrow(id);
    return old?.width !== width || old.height !== height || before.chart.parent(id) !== chart.parent(id);
  };
  const changed = [...chart.boxes.filter((box) => !box.children.length), ...chart.arrows].filter(hasChanged);
  return { wishes, yielding: new Set([...yielding, ...changed.map(({ id }) => id)]) };
}

const endsOf = ({ source, targets }: ChartArrow) => [source, ...targets];
