/** Finds one line of right angles from box to box, by A* over the grid around them. */

import {
  around,
  bottom,
  centre,
  contains,
  GRID,
  grown,
  type Point,
  type Rect,
  right,
  segmentsOf,
} from "../../geometry.ts";

export interface LineEnd {
  rect: Rect;
  /** The line meets it from inside, as when a state leads to its own child. */
  isInside: boolean;
  /** A line is easier to follow through a label if it meets the middle of a side. */
  isLabel: boolean;
}

export interface Surroundings {
  /** Never entered. */
  solids: Rect[];
  /** Crossed if need be, and not run along. */
  lines: Point[][];
  /** Those of the lines that lead to the same place, so that this one may end by joining them. */
  joinable: Point[][];
}

const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]] as const;
/** In steps of the grid. */
const COST = { bend: 7, crossing: 9, along: 60, close: 2, offCentre: 0.3, offLabelCentre: 1.2, shared: 0.4 };
const MARGINS = [80, 400, 1600], MOST_CELLS = 250_000;
/** A cell's flags. The first two say that a line runs through it, level or upright. */
const LEVEL = 1, UPRIGHT = 2, CLOSE = 4, SOLID = 8;

/** Ends that are walled in, or too far apart to search between, get a plain elbow. */
export function findPath(from: LineEnd, to: LineEnd, surroundings: Surroundings): Point[] {
  for (const margin of MARGINS) {
    const area = grown(around([from.rect, to.rect]), margin);
    if (area.width * area.height > MOST_CELLS * GRID * GRID) break;
    const found = search(new Cells(area, surroundings), from, to, surroundings.joinable);
    if (found) return found;
  }
  return elbow(from.rect, to.rect);
}

/** Takes no heed of what is in the way. */
export function elbow(from: Rect, to: Rect): Point[] {
  const [start, end] = [centre(from), centre(to)];
  const [y1, y2] = start.y < end.y ? [bottom(from), to.y] : [from.y, bottom(to)];
  const middle = (y1 + y2) / 2;
  return [{ ...start, y: y1 }, { ...start, y: middle }, { ...end, y: middle }, { ...end, y: y2 }];
}

class Cells {
  readonly columns: number;
  readonly flags: Uint8Array;

  constructor(readonly area: Rect, { solids, lines }: Surroundings) {
    this.columns = area.width / GRID + 1;
    this.flags = new Uint8Array(this.columns * (area.height / GRID + 1));
    for (const solid of solids) {
      this.#mark(grown(solid, GRID), CLOSE);
      this.#mark(solid, SOLID);
    }
    for (const each of lines.flatMap(segmentsOf)) this.#mark(each, each.width ? LEVEL : UPRIGHT);
    for (const each of segmentsOf(borderOf(area))) this.#mark(each, SOLID);
  }

  at({ x, y }: Point): number {
    return Math.round((y - this.area.y) / GRID) * this.columns + Math.round((x - this.area.x) / GRID);
  }

  point(cell: number): Point {
    const row = Math.floor(cell / this.columns);
    return { x: this.area.x + (cell % this.columns) * GRID, y: this.area.y + row * GRID };
  }

  /** Of stepping into it. */
  cost(cell: number, direction: number): number {
    const flags = this.flags[cell]!, along = direction % 2 ? UPRIGHT : LEVEL;
    if (flags & SOLID) return Infinity;
    const meeting = flags & along ? COST.along : flags & (LEVEL | UPRIGHT) ? COST.crossing : 0;
    const aside = direction % 2 ? 1 : this.columns;
    const isClose = flags & CLOSE || (this.flags[cell - aside]! | this.flags[cell + aside]!) & along;
    return 1 + meeting + (isClose ? COST.close : 0);
  }

  #mark(rect: Rect, flag: number): void {
    const { area } = this, first = Math.max(rect.x, area.x), last = Math.min(right(rect), right(area));
    for (let y = Math.max(rect.y, area.y); y <= Math.min(bottom(rect), bottom(area)); y += GRID) {
      for (let x = first; x <= last; x += GRID) this.flags[this.at({ x, y })]! |= flag;
    }
  }
}

export function borderOf(rect: Rect): Point[] {
  const { x, y } = rect;
  return [{ x, y }, { x: right(rect), y }, { x: right(rect), y: bottom(rect) }, { x, y: bottom(rect) }, {
    x,
    y,
  }];
}

/** Where a line may meet the box, by the cell one step away. `direction` leads away from the box. */
function portsOf({ rect, isInside, isLabel }: LineEnd, cells: Cells) {
  const ports = new Map<number, { point: Point; direction: number; cost: number }>(), middle = centre(rect);
  const add = (point: Point, outward: number, offCentre: number) => {
    const direction = isInside ? (outward + 2) % 4 : outward, [dx, dy] = STEPS[direction]!;
    const cell = cells.at({ x: point.x + dx * GRID, y: point.y + dy * GRID });
    ports.set(cell, {
      point,
      direction,
      cost: Math.abs(offCentre) / GRID * (isLabel ? COST.offLabelCentre : COST.offCentre),
    });
  };
  const corner = (length: number) => length > 4 * GRID ? 2 * GRID : GRID;
  for (let x = rect.x + corner(rect.width); x <= right(rect) - corner(rect.width); x += GRID) {
    add({ x, y: bottom(rect) }, 1, x - middle.x);
    add({ x, y: rect.y }, 3, x - middle.x);
  }
  for (let y = rect.y + corner(rect.height); y <= bottom(rect) - corner(rect.height); y += GRID) {
    add({ x: right(rect), y }, 0, y - middle.y);
    add({ x: rect.x, y }, 2, y - middle.y);
  }
  return ports;
}

/** Where a line may turn onto one that is there, by the cell one step away, with the rest of the way. */
function junctionsOf(lines: Point[][], cells: Cells) {
  const junctions = new Map<number, { rest: Point[]; cost: number }>();
  for (const line of lines) {
    let stepsLeft = 0;
    for (let index = line.length - 1; index > 0; index--) {
      const start = line[index - 1]!,
        end = line[index]!,
        steps = Math.hypot(end.x - start.x, end.y - start.y) / GRID;
      const dx = Math.sign(start.x - end.x), dy = Math.sign(start.y - end.y);
      // Not at a bend, or just before the arrowhead.
      for (let step = 2; step < steps - 1; step++) {
        const point = { x: end.x + dx * step * GRID, y: end.y + dy * step * GRID };
        if (!contains(grown(cells.area, -GRID), point)) continue;
        const junction = {
          rest: [point, ...line.slice(index)],
          cost: COST.bend + (stepsLeft + step) * COST.shared,
        };
        for (const direction of dx ? [1, 3] : [0, 2]) {
          const [x, y] = STEPS[direction]!;
          junctions.set(4 * cells.at({ x: point.x - x * GRID, y: point.y - y * GRID }) + direction, junction);
        }
      }
      stepsLeft += steps;
    }
  }
  return junctions;
}

/** A search node is a cell and the direction that it was entered in: `4 * cell + direction`. */
function search(cells: Cells, from: LineEnd, to: LineEnd, joinable: Point[][]): Point[] | null {
  const starts = portsOf(from, cells), ends = junctionsOf(joinable, cells), goal = grown(to.rect, GRID);
  // An arrowhead needs a straight run.
  for (const [cell, { point, direction, cost }] of portsOf(to, cells)) {
    ends.set(4 * cell + (direction + 2) % 4, { rest: [point], cost });
  }
  const costs = new Float32Array(4 * cells.flags.length).fill(Infinity);
  const cameFrom = new Int32Array(costs.length), isDone = new Uint8Array(costs.length);
  const offsets = STEPS.map(([dx, dy]) => dx + dy * cells.columns);
  /** Nodes by their estimate, in whole steps. */
  const queue: number[][] = [];
  let best = { cost: Infinity, node: -1 };

  function reach(cell: number, direction: number, before: number, previous: number): void {
    const node = 4 * cell + direction, cost = before + cells.cost(cell, direction);
    if (cost >= costs[node]! || isDone[node]) return;
    [costs[node], cameFrom[node]] = [cost, previous];
    const { x, y } = cells.point(cell);
    const left = Math.max(0, goal.x - x, x - right(goal)) + Math.max(0, goal.y - y, y - bottom(goal));
    (queue[Math.floor(cost + left / GRID)] ??= []).push(node);
  }

  for (const [cell, port] of starts) reach(cell, port.direction, port.cost, -1);
  for (let estimate = 0; estimate < Math.min(queue.length, best.cost); estimate++) {
    for (let node; (node = queue[estimate]?.pop()) !== undefined;) {
      if (isDone[node]) continue;
      isDone[node] = 1;
      const cell = node >> 2, direction = node % 4, cost = costs[node]!, end = ends.get(node);
      if (end && cost + end.cost < best.cost) best = { cost: cost + end.cost, node };
      // A bend on another line would look like a junction.
      const bend = cells.flags[cell]! & (LEVEL | UPRIGHT) ? COST.along : COST.bend;
      for (const turn of [0, 1, 3]) {
        const next = (direction + turn) % 4;
        reach(cell + offsets[next]!, next, cost + (turn ? bend : 0), node);
      }
    }
  }
  if (best.node < 0) return null;
  const points = ends.get(best.node)!.rest.toReversed();
  let node = best.node;
  for (let before; (before = cameFrom[node]!) >= 0; node = before) {
    if (before % 4 !== node % 4) points.push(cells.point(before >> 2));
  }
  return [...points, starts.get(node >> 2)!.point].reverse();
}
