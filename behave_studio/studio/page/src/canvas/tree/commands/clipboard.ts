/** Nodes go through the system's clipboard as YAML, so they paste into any file, or any editor. */

import type { Command } from "../../../commands/registry.ts";
import { request } from "../../../server/connection.ts";
import type { Part } from "../../../server/document.ts";
import { load, stateOf } from "../../../state/buffers.ts";
import { notify } from "../../../state/notices.ts";
import { studio } from "../../../state/store.ts";
import {
  canEditChosen,
  chosenNodes,
  editChosen,
  editTree,
  isTreeEditable,
  placesForNew,
} from "../editing.ts";
import { beside, type Place } from "../places.ts";

// The browser hands over the clipboard in this event without asking the designer for leave.
addEventListener("paste", (event) => {
  if (!document.activeElement?.closest('[data-area="canvas"]') || !isTreeEditable()) return;
  event.preventDefault();
  event.stopPropagation();
  paste(event.clipboardData?.getData("text/plain") ?? "");
}, { capture: true });

async function yamlOf(nodes: Part[]): Promise<Blob> {
  const { file } = nodes[0]!, edit = { edit: "copy", paths: nodes.map(({ path }) => path) };
  await load(file);
  const { clipboard } = await request("edit", { file, text: stateOf(file)!.doc.toString(), edit });
  return new Blob([clipboard!], { type: "text/plain" });
}

/** The write starts at once, with the text still to come: Safari allows it only during the key press. */
function copy(nodes: Part[]): Promise<void> {
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": yamlOf(nodes) })]);
}

function paste(yaml: string, place: () => Place = () => placesForNew()[0]!): Promise<void> {
  return editTree(() => ({ edit: "paste", yaml, ...place().destination }));
}

export const CLIPBOARD_COMMANDS: Command[] = [
  {
    name: "node.cut",
    label: "Cut",
    keys: ["Mod+x"],
    isAvailable: canEditChosen,
    async run() {
      const paths = chosenNodes().map(({ path }) => path), { outline } = studio();
      await copy(chosenNodes());
      await editChosen("delete_nodes", (_, now) => now.text === outline!.text ? { paths } : undefined);
    },
  },
  {
    name: "node.copy",
    label: "Copy as YAML",
    keys: ["Mod+c"],
    isAvailable: () => chosenNodes().length > 0,
    async run() {
      const nodes = chosenNodes();
      await copy(nodes);
      notify(`Copied ${nodes.length > 1 ? `${nodes.length} nodes` : `\`${nodes[0]!.label}\``}.`);
    },
  },
  {
    name: "node.paste",
    label: "Paste",
    keys: ["Mod+v"],
    leavesKeysToBrowser: true,
    isAvailable: isTreeEditable,
    run: async () => paste(await navigator.clipboard.readText()),
  },
  {
    name: "node.pasteAfter",
    label: "Paste after",
    keys: ["Mod+Shift+v"],
    isAvailable: canEditChosen,
    run: async () =>
      paste(await navigator.clipboard.readText(), () => beside(chosenNodes().at(-1)!, "after")),
  },
];
