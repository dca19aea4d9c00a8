import type { Command } from "../../../commands/registry.ts";
import { notify } from "../../../state/notices.ts";
import { studio } from "../../../state/store.ts";
import { copyAsYaml, onPaste, sourceOf } from "../../clipboard.ts";
import {
  canEditChosen,
  chosenNodes,
  editChosen,
  editTree,
  isTreeEditable,
  placesForNew,
} from "../editing.ts";
import { beside, type Place } from "../places.ts";

onPaste(isTreeEditable, paste);

function paste(yaml: string, place: () => Place = () => placesForNew()[0]!): Promise<void> {
  return editTree(() => ({ edit: "paste", yaml, source: sourceOf(yaml), ...place().destination }));
}

export const CLIPBOARD_COMMANDS: Command[] = [
  {
    name: "node.cut",
    label: "Cut",
    keys: ["Mod+x"],
    isAvailable: canEditChosen,
    async run() {
      const paths = chosenNodes().map(({ path }) => path), { outline } = studio();
      await copyAsYaml(chosenNodes());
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
      await copyAsYaml(nodes);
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
