/** From one version of a chart to the next: what stays, what follows a dragged state, and what gives way. */

import type { Chart, ChartArrow } from "../chart.ts";
import { type Point, shifted } from "./geometry.ts";
import { layoutOf, wishesOf } from "./names.ts";
import type { Places } from "./places.ts";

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
  for (const arrow of chart.arrows.filter(({ id }) => !carried.has(id))) {
    const old = before.chart.arrow(arrow.id), moving = endsOf(arrow).filter((id) => carried.has(id));
    if (moving.length === endsOf(arrow).length && wishes.has(arrow.id)) {
      wishes.set(arrow.id, shifted(wishes.get(arrow.id)!, moved!.by));
    } else if (
      moving.length || (old && `${endsOf(old)} ${old.owner}` !== `${endsOf(arrow)} ${arrow.owner}`)
    ) {
      wishes.delete(arrow.id);
    }
  }
  const added = chart.boxes.find((box) => box.state && !wishes.has(box.id));
  if (added && newState) wishes.set(added.id, newState);
  const hasChanged = ({ id, width, height }: { id: string; width: number; height: number }) => {
    const old = before.chart.box(id) ?? before.chart.arrow(id);
    return old?.width !== width || old.height !== height || before.chart.parent(id) !== chart.parent(id);
  };
  const changed = [...chart.boxes.filter((box) => !box.children.length), ...chart.arrows].filter(hasChanged);
  return { wishes, yielding: new Set([...moved?.ids ?? [], ...changed.map(({ id }) => id)]) };
}

const endsOf = ({ source, targets }: ChartArrow) => [source, ...targets];
