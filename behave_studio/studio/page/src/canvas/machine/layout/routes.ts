/** Draws each transition as lines from its source to its label, and on to each target. */

import type { Chart } from "../chart.ts";
import { borderOf, findPath, type LineEnd } from "./findPath.ts";
import { centre, GRID, isSame, overlaps, type Point, type Rect, segmentsOf } from "../../geometry.ts";
import type { Places } from "./places.ts";

/** Lines, by `lineKey`. */
export type Routes = Map<string, Point[]>;

export const lineKey = (from: string, to: string) => `${from} ${to}`;

/** A line stays as it was `before`, unless one of its ends has changed or something now lies on it. */
export function routesOf(chart: Chart, places: Places, before?: { places: Places; routes: Routes }): Routes {
  const rectOf = (id: string) => places.get(id)!;
  const groups = chart.boxes.filter((box) => box.children.length);
  const marks = [
    ...groups.map(({ id, width, height }) => ({ ...rectOf(id), width, height })),
    ...chart.boxes.filter((box) => box.state?.isInitial).map(({ id }) => initialMark(rectOf(id))),
  ];
  const legs = chart.arrows.flatMap(({ id, source, targets, owner, transition }) => {
    const end = (each: string): LineEnd => ({
      rect: rectOf(each),
      isInside: each === owner,
      isLabel: each === id,
    });
    const leg = (from: string, to: string, state: string) => ({
      key: lineKey(from, to),
      ids: [from, to],
      from: end(from),
      to: end(to),
      /** The boxes that it may pass through. */
      open: new Set([...chart.ancestors(state), owner]),
      /** Lines with the same one may join. */
      goal: [to, to === owner, transition.slot, transition.isDisabled].join(),
    });
    return [leg(source, id, source), ...targets.map((target) => leg(id, target, target))];
  });
  const solidsOf = (
    among: [string, Rect][],
    open: Set<string | null>,
  ) => [...marks, ...among.filter(([id]) => !open.has(id)).map(([, rect]) => rect)];

  const routes: Routes = new Map(), all = [...places];
  const moved = all.filter(([id, rect]) => !isSame(before?.places.get(id), rect));
  for (const { key, ids, open } of legs) {
    const line = before?.routes.get(key);
    if (!line || moved.some(([id]) => ids.includes(id))) continue;
    const solids = solidsOf(moved, open);
    if (!segmentsOf(line).some((part) => solids.some((solid) => overlaps(part, solid)))) {
      routes.set(key, line);
    }
  }
  const borders = groups.map(({ id }) => borderOf(rectOf(id)));
  const byGoal = Map.groupBy(legs, ({ goal }) => goal);
  // Short lines first: they have the fewest good ways to go.
  for (const leg of legs.filter(({ key }) => !routes.has(key)).sort((a, b) => span(a) - span(b))) {
    const joinable = byGoal.get(leg.goal)!.filter(({ key }) => routes.has(key)).map(({ key }) =>
      routes.get(key)!
    );
    const lines = [...borders, ...routes.values()];
    routes.set(leg.key, findPath(leg.from, leg.to, { solids: solidsOf(all, leg.open), lines, joinable }));
  }
  return routes;
}

/** The dot and arrow that `machine.css` draws to the left of an initial state. */
function initialMark({ x, y }: Rect): Rect {
  return { x: x - 2 * GRID, y: y + GRID, width: 2 * GRID, height: GRID };
}

function span({ from, to }: { from: LineEnd; to: LineEnd }): number {
  const a = centre(from.rect), b = centre(to.rect);
  return Math.hypot(a.x - b.x, a.y - b.y);
}
