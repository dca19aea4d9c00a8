/** Gives every state and label a place: the one it had, unless something else now needs that room. */

import type { Chart, ChartArrow, ChartBox } from "../chart.ts";
import {
  around,
  bottom,
  centre,
  grown,
  nearestFree,
  overlaps,
  type Point,
  type Rect,
  right,
  shifted,
  type Size,
  snap,
} from "../../geometry.ts";

/** By the id of a box or an arrow. An arrow's place is its label's. */
export type Places = Map<string, Rect>;

/** Where things want their top left corner. */
export type Wishes = ReadonlyMap<string, Point>;

export const PADDING = 30, BELOW_HEADING = 10;
/** Things stay as they are down to the first gap. What must find a place takes the second. */
const LEAST_GAP = 20, USUAL_GAP = 30;
/** Leaves room for a label between a new state and its neighbour. */
const NEW_STATE_GAP = 120;

/**
 * A state with children is as large as they need, so its own wish counts only for children that have none.
 * Where two things meet, those that are `yielding` give way first, and a state with children last.
 */
export function placesOf(chart: Chart, wishes: Wishes, yielding: ReadonlySet<string>): Places {
  const places: Places = new Map();
  const rectOf = (id: string) => places.get(id)!;
  const rank = (box: ChartBox) => yielding.has(box.id) ? 2 : box.children.length ? 0 : 1;

  function settle(id: string, wish: Rect, taken: Rect[]): void {
    const isFree = !taken.some((other) => overlaps(wish, other, LEAST_GAP));
    const place = isFree ? wish : nearestFree(wish, taken, USUAL_GAP);
    const by = { x: place.x - wish.x, y: place.y - wish.y };
    for (const inner of chart.inside(id)) places.set(inner, shifted(rectOf(inner), by));
    places.set(id, place);
    taken.push(place);
  }

  /** Gives the places of what lies directly in the owner. */
  function fill(owner: ChartBox | null, origin: Point): Rect[] {
    const boxes = owner?.children ?? chart.top, taken: Rect[] = [];
    const arrows = chart.arrows.filter((arrow) => arrow.owner === (owner?.id ?? null));
    const isKnown = (box: ChartBox) => [box.id, ...chart.inside(box.id)].some((id) => wishes.has(id));
    const known = arrows.filter((arrow) => wishes.has(arrow.id));
    const knownLabels = known.map((arrow) => sized(wishes.get(arrow.id)!, arrow));

    for (const box of boxes.filter(isKnown).sort((a, b) => rank(a) - rank(b))) {
      settle(box.id, rectFor(box, wishes.get(box.id) ?? origin), taken);
    }
    for (const box of boxes.filter((each) => !isKnown(each))) {
      const wish = rectFor(box, taken.length ? beside(box, taken) : origin);
      const clear = [...taken.map((rect) => grown(rect, USUAL_GAP)), ...knownLabels];
      const free = nearestFree(wish, clear, USUAL_GAP);
      settle(box.id, rectFor(box, free), taken);
    }
    for (const arrow of known.sort((a, b) => +yielding.has(a.id) - +yielding.has(b.id))) {
      settle(arrow.id, sized(wishes.get(arrow.id)!, arrow), taken);
    }
    for (const arrow of arrows.filter((each) => !wishes.has(each.id))) settle(arrow.id, midway(arrow), taken);
    return taken;
  }

  function rectFor(box: ChartBox, corner: Point): Rect {
    if (!box.children.length) return sized(corner, box);
    const inner = grown(around(fill(box, firstChildCorner(box, corner))), PADDING);
    const heading = box.height + BELOW_HEADING - PADDING;
    return {
      ...inner,
      y: inner.y - heading,
      width: Math.max(inner.width, box.width),
      height: inner.height + heading,
    };
  }

  /** Below a state that it has an arrow with, or else to the right of the last one. */
  function beside(box: ChartBox, taken: Rect[]): Point {
    const last = taken.at(-1)!;
    const partner = chart.arrows.map(({ source, targets }) => [source, ...targets])
      .filter((ends) => ends.includes(box.id)).flat()
      .map((id) => chart.parent(id) === chart.parent(box.id) && places.get(id)).find(Boolean);
    if (!partner) return { x: right(last) + NEW_STATE_GAP, y: last.y };
    const y = box.interruptsOf ? partner.y - NEW_STATE_GAP - box.height : bottom(partner) + NEW_STATE_GAP;
    // States that follow the same one stand in a row, so that their lines need not pass each other.
    let x = snap(centre(partner).x - box.width / 2);
    const isInTheWay = (other: Rect) => overlaps(sized({ x, y }, box), other, USUAL_GAP);
    for (let other; (other = taken.find(isInTheWay));) x = right(other) + NEW_STATE_GAP;
    return { x, y };
  }

  /** In the middle of the gap between its ends, or beside its one end. */
  function midway(arrow: ChartArrow): Rect {
    const ends = [...new Set([arrow.source, ...arrow.targets])].filter((id) => id !== arrow.owner).map(
      rectOf,
    );
    const [a, b] = ends as [Rect, Rect?];
    const middle = b
      ? {
        x: (Math.max(a.x, b.x) + Math.min(right(a), right(b))) / 2,
        y: (Math.max(a.y, b.y) + Math.min(bottom(a), bottom(b))) / 2,
      }
      : { x: right(a) + USUAL_GAP + arrow.width / 2, y: centre(a).y };
    return sized({ x: middle.x - arrow.width / 2, y: middle.y - arrow.height / 2 }, arrow);
  }

  fill(null, { x: 0, y: 0 });
  return places;
}

function sized({ x, y }: Point, { width, height }: Size): Rect {
  return { x: snap(x), y: snap(y), width, height };
}

export function firstChildCorner(parent: ChartBox, { x, y }: Point): Point {
  return { x: x + PADDING, y: y + parent.height + BELOW_HEADING };
}
