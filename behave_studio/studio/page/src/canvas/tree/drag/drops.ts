/** What a dragged node would do if it were let go at a point on the screen. */

import type { Part } from "../../../server/document.ts";
import type { Outline } from "../../../state/outline.ts";
import { studio } from "../../../state/store.ts";
import type { Point, Rect } from "../../geometry.ts";
import { drawnScope, isEditable } from "../editing.ts";
import { beside, inside, nodesUnder, type Place, ROOT_PLACE } from "../places.ts";

export interface Drop {
  place: Place;
  /** Such as `after chase`. */
  words: string;
  /** On the screen. It is a line between two cards if it has no height. */
  mark: Rect;
}

/** How far from a card, in pixels, a drop still goes to it. */
const REACH = 70;
/** The share of a card's height, at its top and at its bottom, that means beside it and not inside. */
const RIM = 0.25;
const LINE_OFFSET = 4;

export function dropAt(point: Point, carried: Part[]): Drop | undefined {
  const { outline } = studio();
  const canvas = document.elementFromPoint(point.x, point.y)?.closest(".canvas-body");
  if (!canvas || !outline || !isEditable()) return undefined;
  if (!drawnScope()) return { place: ROOT_PLACE, words: "as the tree", mark: boxOf(canvas) };
  const card = nearestCard(canvas, point);
  const part = card && outline.part(card.dataset.gap ?? card.closest<HTMLElement>("[data-id]")?.dataset.id);
  if (!card || !part || carried.flatMap(nodesUnder).includes(part)) return undefined;
  const takesNodes = drawnScope()!.category !== "machine" || part.role === "state";
  return takesNodes ? dropOn(outline, part, boxOf(card), point, "gap" in card.dataset) : undefined;
}

function dropOn(outline: Outline, part: Part, box: Rect, point: Point, isGap: boolean): Drop {
  const within = inside(outline, part), share = (point.y - box.y) / box.height;
  const isInside = isGap || part.role !== "node" || point.x > box.x + box.width ||
    Math.abs(share - 0.5) < RIM;
  if (within && isInside) {
    const key = within.label === "inside" || part.role !== "node" ? "inside" : `as ${within.label} of`;
    return { place: within, words: `${key} ${part.label}`, mark: box };
  }
  const side = share < 0.5 ? "before" : "after";
  const y = side === "before" ? box.y - LINE_OFFSET : box.y + box.height + LINE_OFFSET;
  return { place: beside(part, side), words: `${side} ${part.label}`, mark: { ...box, y, height: 0 } };
}

/** Of cards that lie inside one another, the smallest. */
function nearestCard(canvas: Element, { x, y }: Point): HTMLElement | undefined {
  return [...canvas.querySelectorAll<HTMLElement>(".react-flow__node :is([data-path], [data-gap])")]
    .map((card) => {
      const { left, right, top, bottom, width } = card.getBoundingClientRect();
      return {
        card,
        width,
        away: Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)),
      };
    })
    .filter(({ away }) => away < REACH)
    .sort((a, b) => a.away - b.away || a.width - b.width)[0]?.card;
}

function boxOf(element: Element): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}
