/** Boxes and points. On a chart they are in the canvas's own coordinates, however deep the nesting. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** On a chart, every edge of a box and every bend of an arrow lies on a multiple of this. */
export const GRID = 10;

export const snap = (value: number) => Math.round(value / GRID) * GRID;
export const roundUp = (value: number, step = GRID) => Math.ceil(value / step) * step;
export const right = (rect: Rect) => rect.x + rect.width;
export const bottom = (rect: Rect) => rect.y + rect.height;
export const centre = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });

export function shifted<Shape extends Point>(shape: Shape, by: Point): Shape {
  return { ...shape, x: shape.x + by.x, y: shape.y + by.y };
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function around(rects: Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x)), y = Math.min(...rects.map((rect) => rect.y));
  return { x, y, width: Math.max(...rects.map(right)) - x, height: Math.max(...rects.map(bottom)) - y };
}

export function between(a: Point, b: Point): Rect {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  };
}

/** Boxes that only touch do not overlap. */
export function overlaps(a: Rect, b: Rect, gap = 0): boolean {
  return a.x < right(b) + gap && b.x < right(a) + gap && a.y < bottom(b) + gap && b.y < bottom(a) + gap;
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return rect.x <= x && x <= right(rect) && rect.y <= y && y <= bottom(rect);
}

export function isSame(a: Rect | undefined, b: Rect | undefined): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height;
}

export function segmentsOf(line: Point[]): Rect[] {
  return line.slice(1).map((point, index) => between(line[index]!, point));
}

/** The place nearest to `wish` that keeps `gap` from all that is `taken`. It lies against one of them. */
export function nearestFree(wish: Rect, taken: Rect[], gap: number): Rect {
  const distance = ({ x, y }: Point) => Math.hypot(x - wish.x, y - wish.y);
  // Only what is near is looked at, so that the size of the chart does not count.
  for (let reach = 10 * GRID;; reach *= 2) {
    const near = taken.filter((each) => overlaps(wish, each, reach + gap));
    const xs = new Set([wish.x, ...near.flatMap((each) => [each.x - gap - wish.width, right(each) + gap])]);
    const ys = new Set([wish.y, ...near.flatMap((each) => [each.y - gap - wish.height, bottom(each) + gap])]);
    const places = [...xs].flatMap((x) => [...ys].map((y) => ({ ...wish, x, y })));
    const free = places.filter((place) => distance(place) <= reach).sort((a, b) => distance(a) - distance(b))
      .find((place) => !near.some((other) => overlaps(place, other, gap)));
    if (free) return free;
  }
}
