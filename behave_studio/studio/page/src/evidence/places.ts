/** Finds the card of a part that a report names by its place in a text, which may have been edited since. */

import type { Part } from "../server/document.ts";
import { openFile } from "../state/document.ts";
import type { Outline } from "../state/outline.ts";
import { select, showMistake } from "../state/selection.ts";
import { studio } from "../state/store.ts";
import type { PartPlace } from "./records.ts";

const MOST_KEPT = 12;
/** Outlines of texts that jobs ran on. A part's id outlasts edits, and so leads from them to the present one. */
let kept: Outline[] = [];

export function keepOutline(outline = studio().outline): void {
  if (outline) kept = [outline, ...kept.filter((each) => each !== outline)].slice(0, MOST_KEPT);
}

/** The open file's outline at the time of a report, if the page has seen it. */
export function outlineOf(texts: Record<string, string>): Outline | undefined {
  const { outline, file } = studio();
  if (!outline || !file) return undefined;
  // With no text of its own in the report, all that it draws is inherited.
  if (!(file in texts)) return outline;
  if (outline.text === texts[file]) keepOutline(outline);
  return kept.find((each) => each.top.file === file && each.text === texts[file]);
}

/** The innermost part in that role whose text holds the place. */
export function partAt(outline: Outline, { file, role, range }: PartPlace): Part | undefined {
  if (!range) return undefined;
  const holds = (part: Part) => part.file === file && part.range[0] <= range[0] && range[1] <= part.range[1];
  let found: Part | undefined;
  for (let part = outline.top.children.find(holds); part; part = part.children.find(holds)) {
    if (part.role === role) found = part;
  }
  return found;
}

/** Selects it on the canvas, or failing that goes to its line. */
export async function showPlace(place: PartPlace, texts: Record<string, string>): Promise<void> {
  await openFile(place.file);
  const then = outlineOf(texts);
  const part = studio().outline?.part(then && partAt(then, place)?.id);
  if (part) select([part]);
  else await showLine(place);
}

export function showLine({ file, line }: { file: string; line: number }): Promise<void> {
  return showMistake({ file, line, column: 1 });
}
