/** An edit of several files, such as a rename, is undone and redone in all of them at once. */

import { redo, undo } from "@codemirror/commands";
import type { Transaction } from "@codemirror/state";
import type { EditResult } from "../server/requests.ts";
import { onEditorUpdate, sharedStep } from "../text/editor.ts";
import { change, setStateOf, stateOf } from "./buffers.ts";
import { redraw } from "./document.ts";
import { sendDrafts } from "./drafts.ts";
import { notify, reportUnlessOffline } from "./notices.ts";
import { baseName, studio } from "./store.ts";

onEditorUpdate((update) => update.transactions.forEach(followInOtherFiles));

export function changeTogether(files: EditResult["files"]): void {
  const texts = files.map(({ file, changes }) => {
    const state = stateOf(file)!;
    return { file, before: state.doc, after: state.changes(changes).apply(state.doc) };
  });
  const effects = files.length > 1 ? sharedStep.of(texts) : [];
  for (const { file, changes } of files) change(file, { changes, effects });
}

function followInOtherFiles(transaction: Transaction): void {
  const texts = transaction.effects.find((effect) => effect.is(sharedStep))?.value;
  const isUndo = transaction.isUserEvent("undo");
  if (!texts || !(isUndo || transaction.isUserEvent("redo"))) return;
  for (const { file, before, after } of texts) {
    const state = stateOf(file)!, wanted = isUndo ? before : after;
    if (file === studio().file || state.doc.eq(wanted)) continue;
    (isUndo ? undo : redo)({
      state,
      dispatch: (step) => step.newDoc.eq(wanted) && setStateOf(file, step.state),
    });
    if (!stateOf(file)!.doc.eq(wanted)) {
      notify(`\`${baseName(file)}\` has been edited since, so it was left as it is.`, "error");
    }
  }
  sendDrafts().then(redraw, reportUnlessOffline);
}
