/** A tree from left to right, so that its children read downward in their order, as in the text. */

import { hierarchy, tree } from "d3-hierarchy";
import { textWidth, wrapCode } from "../../design/measure.ts";
import type { Mistake, Part, WrittenValue } from "../../server/document.ts";
import type { Outline } from "../../state/outline.ts";
import type { Rect } from "../geometry.ts";
import { branchesOf, gapsOf, nodesUnder, type Place } from "./places.ts";

const HEAD = 36, LINE = 18, PADDING = 5, NARROWEST = 96, WIDEST = 280, ROW_GAP = 10, COLUMN_GAP = 60;
const MOST_NOTE_LINES = 3;
const GAP_SIZE = { width: 124, height: HEAD };

interface Item {
  id: string;
  part: Part;
  /** Given if this is not the part's own card, but an empty place in it. */
  gap?: Place;
  /** How many nodes its fold hides. */
  hiddenCount: number;
  /** With those of all that it hides. */
  mistakes: Mistake[];
}

export interface PlacedNode extends Item, Rect {
  parent: Part | undefined;
}

export function nameOf(part: Part): string | undefined {
  return part.values.find(({ group, key }) => group === "modifier" && key === "name")?.text;
}

/** The values that stand under its title. */
export function notesOf(part: Part) {
  return part.values.filter(({ group, key, text }) =>
    group === "argument"
      ? hasSeveralArguments(part)
      : group !== "key" && text && key !== "name" && key !== "disabled"
  );
}

/** The first starts with its key. */
export function linesOf({ key, text }: WrittenValue): string[] {
  return wrapCode(`${key} ${text}`, WIDEST - 22, MOST_NOTE_LINES);
}

/** The words beside its title. */
export function detailOf(part: Part): string {
  const detail = hasSeveralArguments(part) ? "" : part.detail;
  return nameOf(part) ? `${part.label} ${detail}`.trim() : detail;
}

function hasSeveralArguments(part: Part): boolean {
  return part.values.filter(({ group }) => group === "argument").length > 1;
}

export function layOutTree(outline: Outline, scope: Part, folded: ReadonlySet<string>): PlacedNode[] {
  function itemOf(part: Part): Item {
    const hiddenCount = folded.has(part.id) ? nodesUnder(part).length - 1 : 0;
    const mistakes = outline.mistakesOf(part, hiddenCount > 0 || part.category === "machine");
    return { id: part.id, part, hiddenCount, mistakes };
  }

  function itemsUnder({ part, gap, hiddenCount }: Item): Item[] {
    if (gap || hiddenCount) return [];
    const gaps = outline.isInherited(part) ? [] : gapsOf(outline, part);
    return [
      ...gaps.map((gap) => ({ id: `${part.id}-${gap.label}`, part, gap, hiddenCount, mistakes: [] })),
      ...branchesOf(part).map(itemOf),
    ];
  }

  const root = hierarchy(itemOf(scope), itemsUnder);
  const sizes = new Map(root.descendants().map(({ data }) => [data, data.gap ? GAP_SIZE : sizeOf(data)]));
  const heightOf = ({ data }: { data: Item }) => sizes.get(data)!.height;
  const placed = tree<Item>().nodeSize([1, 1])
    .separation((a, b) => (heightOf(a) + heightOf(b)) / 2 + ROW_GAP * (a.parent === b.parent ? 1 : 2))(root);
  const place = (node: typeof placed, x: number): PlacedNode => ({
    ...node.data,
    ...sizes.get(node.data)!,
    parent: node.parent?.data.part,
    x,
    y: node.x - heightOf(node) / 2,
  });
  const done = [place(placed, 0)];
  // Level by level, each family goes just right of the cards beside it. A wide card then moves only its neighbours.
  for (const { children } of placed.descendants()) {
    if (!children) continue;
    const first = children[0]!, last = children.at(-1)!;
    const top = first.x - heightOf(first) / 2 - ROW_GAP / 2,
      bottom = last.x + heightOf(last) / 2 + ROW_GAP / 2;
    const right = done.reduce(
      (most, { x, y, width, height }) => y < bottom && y + height > top ? Math.max(most, x + width) : most,
      0,
    );
    done.push(...children.map((child) => place(child, right + COLUMN_GAP)));
  }
  return done;
}

/** Shifts a new layout so that the first of the `anchors` that the last one had stays at its height. */
export function heldStill(placed: PlacedNode[], last: Map<string, Rect>, anchors: string[]): PlacedNode[] {
  const now = new Map(placed.map((node) => [node.id, node]));
  const anchor = anchors.find((id) => now.has(id) && last.has(id));
  const shift = anchor ? last.get(anchor)!.y - now.get(anchor)!.y : 0;
  return placed.map((node) => ({ ...node, y: node.y + shift }));
}

function sizeOf({ part, mistakes }: Item): { width: number; height: number } {
  const notes = notesOf(part).flatMap(linesOf), detail = detailOf(part);
  const head = 50 + textWidth(nameOf(part) ?? part.label, "title") +
    (detail ? 8 + textWidth(detail, "code") : 0);
  const remarks = [part.comment, mistakes[0]?.message].filter((text): text is string => !!text);
  const widest = Math.max(
    NARROWEST,
    head + (mistakes.length ? 22 : 0),
    ...notes.map((line) => 22 + textWidth(line, "code")),
    ...remarks.map((text) => Math.min(220, 20 + textWidth(text, "body"))),
  );
  const lines = notes.length + remarks.length;
  return { width: Math.min(widest, WIDEST), height: HEAD + lines * LINE + (lines ? PADDING : 0) };
}
