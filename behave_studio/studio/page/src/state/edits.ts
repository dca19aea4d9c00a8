/** The one way that the canvas, the inspector and the sidebar change a file. */

import { request } from "../server/connection.ts";
import type { Edit, EditResult, Offer } from "../server/requests.ts";
import { load, stateOf } from "./buffers.ts";
import { drawn, redraw } from "./document.ts";
import { sendDrafts } from "./drafts.ts";
import { notify, report } from "./notices.ts";
import { select } from "./selection.ts";
import { changeTogether } from "./sharedSteps.ts";
import { studio } from "./store.ts";

interface Options {
  keepsSelection?: boolean;
  /** In place of the notice. */
  onRefusal?(error: Error): void;
}

let last: Promise<unknown> = Promise.resolve();

/**
 * Makes the edit as one step of the text's undo history, and selects its result. It resolves once the canvas
 * shows it, or with null after telling the designer why it was refused.
 *
 * Edits wait their turn. Give a function where a key may repeat, so that its paths are read after the wait.
 */
export function applyEdit(
  edit: Edit | (() => Edit | null),
  options: Options = {},
): Promise<EditResult | null> {
  const { onRefusal = report } = options;
  const { file } = studio();
  return last = last.then(() => file ? run(file, edit, options) : null)
    .catch((error) => (onRefusal(error), null));
}

/** The names that fit between two texts, in one field of an edit that is still being typed. */
export async function offersFor(edit: () => Edit, field: string, before = "", after = ""): Promise<Offer[]> {
  await editsMade();
  const { file, outline } = studio();
  if (!file || !outline) return [];
  return request("complete", { file, text: outline.text, edit: edit(), field, before, after });
}

/** Resolves once no edit is waiting. */
export async function editsMade(): Promise<void> {
  await last;
}

/** The designer may open another file meanwhile: a click on one also ends the typing in a field. */
async function run(
  file: string,
  given: Edit | (() => Edit | null),
  options: Options,
): Promise<EditResult | null> {
  const isOpen = () => file === studio().file;
  const text = stateOf(file)!.doc.toString();
  if (isOpen() && studio().outline?.text !== text) await redraw();
  if (typeof given === "function" && !isOpen()) {
    throw new Error("Another file was opened before the edit was made.");
  }
  const edit = typeof given === "function" ? given() : given;
  if (!edit) return null;
  await sendDrafts();
  const result = await request("edit", { file, text, edit });
  await Promise.all(result.files.map((each) => load(each.file)));
  if (
    [{ file, before: text }, ...result.files].some((each) =>
      stateOf(each.file)!.doc.toString() !== each.before
    )
  ) {
    throw new Error("The text changed meanwhile, so the edit was not made.");
  }
  changeTogether(result.files);
  result.notes.forEach((note) => notify(note));
  if (!result.files.length) return result;
  if (result.files.some((each) => each.file !== studio().file)) await sendDrafts().then(redraw);
  await drawn();
  const { outline } = studio();
  if (isOpen() && outline && result.select && !options.keepsSelection) {
    select([outline.atPath(result.select)]);
  }
  return result;
}
