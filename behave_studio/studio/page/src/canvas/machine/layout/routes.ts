/** Draws each transition as lines from its source to its label, and on to each target. */

import type { Chart } from "../chart.ts";
import { borderOf, findPath, type LineEnd } from "./findPath.ts";
import { centre, GRID, isSame, overlaps, type Point, type Rect, segmentsOf } from "./geometry.ts";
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
  const legs = chart.arrows.flatMap(({ id, source, targets, owner }) => {
    const end = (each: string): LineEnd => ({
      rect: rectOf(each),
      isInside: each === owner,
      isLabel: each === id,
    });
    const pairs = [[source, id], ...targets.map((target) => [id, target])] as [string, string][];
    return pairs.map(([from, to]) => {
      const state = from === id ? to : from;
      const open = new Set([...chart.ancestors(state), owner]);
      const solids = [
        ...marks,
        ...places.entries().filter(([each]) => !open.has(each)).map(([, rect]) => rect),
      ];
      return { key: lineKey(from, to), ids: [from, to], from: end(from), to: end(to), solids };
    });
  });

  const routes: Routes = new Map();
  for (const { key, ids, solids } of legs) {
    const line = before?.routes.get(key);
    const isKept = line && ids.every((id) => isSame(before?.places.get(id), places.get(id))) &&
      !segmentsOf(line).some((segment) => solids.some((solid) => overlaps(segment, solid)));
    if (isKept) routes.set(key, line);
  }
  const borders = groups.map(({ id }) => borderOf(rectOf(id)));
  // Short lines first: they have the fewest good ways to go.
  for (const { key, from, to, solids } of legs.sort((a, b) => span(a) - span(b))) {
    if (!routes.has(key)) {
      routes.set(key, findPath(from, to, { solids, lines: [...borders, ...routes.values()] }));
    }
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
