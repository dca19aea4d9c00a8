/** A tree from left to right, so that its children read downward in their order, as in the text. */

import { hierarchy, tree } from "d3-hierarchy";
import { textWidth } from "../../design/measure.ts";
import type { Part } from "../../server/document.ts";
import type { Box } from "../Surface.tsx";

const HEAD = 36, LINE = 18, PADDING = 5, NARROWEST = 110, WIDEST = 260, ROW_GAP = 10, COLUMN_GAP = 54;

export interface PlacedNode extends Box {
  part: Part;
  parent: Part | undefined;
}

export function nameOf(part: Part): string | undefined {
  return part.values.find(({ group, key }) => group === "modifier" && key === "name")?.text;
}

export function notesOf(part: Part) {
  return part.values.filter(({ group, key }) =>
    group === "option" || (group === "modifier" && key !== "name")
  );
}

/** The words beside its title. */
export function detailOf(part: Part): string {
  return nameOf(part) ? `${part.label} ${part.detail}`.trim() : part.detail;
}

export function layOutTree(scope: Part): PlacedNode[] {
  const root = hierarchy(scope, branchesOf);
  const sizes = new Map(root.descendants().map(({ data }) => [data, sizeOf(data)]));
  const heightOf = ({ data }: { data: Part }) => sizes.get(data)!.height;
  const placed = tree<Part>().nodeSize([1, 1])
    .separation((a, b) => (heightOf(a) + heightOf(b)) / 2 + ROW_GAP * (a.parent === b.parent ? 1 : 2))(root);
  const widths: number[] = [];
  placed.each(({ depth, data }) => widths[depth] = Math.max(widths[depth] ?? 0, sizes.get(data)!.width));
  const lefts = [0];
  widths.forEach((width, depth) => lefts.push(lefts[depth]! + width + COLUMN_GAP));
  return placed.descendants().map((node) => ({
    part: node.data,
    parent: node.parent?.data,
    x: lefts[node.depth]!,
    y: node.x - heightOf(node) / 2,
    ...sizes.get(node.data)!,
  }));
}

function branchesOf(part: Part): Part[] {
  return part.children.filter((child) => child.role === "node");
}

function sizeOf(part: Part): { width: number; height: number } {
  const notes = notesOf(part), detail = detailOf(part);
  const head = 48 + textWidth(nameOf(part) ?? part.label, "title") +
    (detail ? 8 + textWidth(detail, "code") : 0);
  const widest = Math.max(
    head + (part.mistakes.length ? 22 : 0),
    ...notes.map(({ key, text }) => 22 + textWidth(`${key} ${text}`, "code")),
    part.comment ? Math.min(200, 20 + textWidth(part.comment, "body")) : NARROWEST,
  );
  const lines = notes.length + (part.comment ? 1 : 0);
  return { width: Math.min(widest, WIDEST), height: HEAD + lines * LINE + (lines ? PADDING : 0) };
}
