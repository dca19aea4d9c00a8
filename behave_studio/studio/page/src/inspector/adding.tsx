/** Adding to a form: an entry of a list or mapping, or a node under a key. */

import { focusCanvas } from "../canvas/tree/editing.ts";
import { showDialog } from "../design/Dialog.tsx";
import { NodePicker } from "../palette/NodePicker.tsx";
import { request } from "../server/connection.ts";
import type { KeyPath } from "../server/document.ts";
import type { EditResult } from "../server/requests.ts";
import { applyEdit } from "../state/edits.ts";
import { showPane } from "../state/preferences.ts";
import { studio } from "../state/store.ts";
import type { Section } from "./form.ts";
import { askForName } from "./NameDialog.tsx";

export function addEntry({ noun, into, isNamed }: NonNullable<Section["more"]>, help = ""): void {
  const { file, outline } = studio();
  if (!file || !outline) return;
  if (!isNamed) {
    return void applyEdit({ edit: "define", into }).then((result) => result && focusField(result));
  }
  askForName({
    title: `${into.length > 1 ? "Add" : "New"} ${noun}`,
    verb: "Add",
    help,
    offers: into.length > 1
      ? request("complete", { file, text: outline.text, at: into, is_key: true })
      : undefined,
    keepsSelection: false,
    edit: (name) => ({ edit: "define", into, name }),
    done: focusField,
  });
}

/** So that the designer can type its value at once, or for a tree, its nodes. */
function focusField({ select }: EditResult): void {
  if (studio().selection.includes(studio().scope ?? "")) return void requestAnimationFrame(focusCanvas);
  showPane("inspector", true);
  requestAnimationFrame(() => {
    const boxes = [
      ...document.querySelectorAll<HTMLElement>(".inspector :is(:not(.prose) > textarea, .add)"),
    ];
    const box = boxes.find((each) => each.closest<HTMLElement>(".field")?.dataset.at === String(select)) ??
      boxes[0];
    box?.focus();
    if (box instanceof HTMLTextAreaElement) box.select();
  });
}

export function askForNode(at: KeyPath): void {
  showDialog(
    "Add a node",
    <NodePicker
      prompt="Type a name, and then any value: wait 2s"
      entries={studio().outline?.view.palette ?? []}
      pick={(node, argument) => applyEdit({ edit: "insert_node", at, node, argument })}
    />,
  );
}
