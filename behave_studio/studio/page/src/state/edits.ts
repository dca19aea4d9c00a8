/** The one way that the canvas, the inspector and the sidebar change a file. */

import { request } from "../server/connection.ts";
import type { Edit, EditResult } from "../server/requests.ts";
import { editor } from "../text/editor.ts";
import { load } from "./buffers.ts";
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
  return last = last.then(() => run(edit, options)).catch((error) => (onRefusal(error), null));
}

async function run(given: Edit | (() => Edit | null), options: Options): Promise<EditResult | null> {
  const { doc } = editor.state;
  const text = doc.toString();
  if (studio().outline?.text !== text) await redraw();
  const edit = typeof given === "function" ? given() : given;
  const { file } = studio();
  if (!file || !edit) return null;
  await sendDrafts();
  const result = await request("edit", { file, text, edit });
  await Promise.all(result.files.map((each) => load(each.file)));
  if (file !== studio().file || !editor.state.doc.eq(doc)) {
    throw new Error("The text changed meanwhile, so the edit was not made.");
  }
  changeTogether(result.files);
  result.notes.forEach((note) => notify(note));
  if (!result.files.length) return result;
  if (result.files.some((each) => each.file !== file)) await sendDrafts().then(redraw);
  await drawn();
  const { outline } = studio();
  if (outline && result.select && !options.keepsSelection) select([outline.atPath(result.select)]);
  return result;
}
