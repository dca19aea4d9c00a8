/** Names on nodes, and named trees. */

import type { Command } from "../../../commands/registry.ts";
import { askForText } from "../../../design/askForText.tsx";
import { canEditChosen, chosenNodes, editChosen, editTree } from "../editing.ts";
import { nameOf } from "../layout.ts";

const canEditOne = () => canEditChosen() && chosenNodes().length === 1;
const isNamedTreeUse = () => !!chosenNodes()[0]!.refersTo?.path.length;

export const NAMING_COMMANDS: Command[] = [
  {
    name: "node.name",
    label: "Name this node…",
    keys: ["F2"],
    // On a named tree's use, F2 renames the tree.
    isAvailable: () => canEditOne() && !isNamedTreeUse(),
    run() {
      const node = chosenNodes()[0]!, at = [...node.path, "name"];
      askForText({
        title: `Name this ${node.label}`,
        label: "Name",
        help: "It is the node's label here and in the debugger. Leave it empty for none.",
        start: nameOf(node) ?? "",
        verb: "Name it",
        answer: (value) => editTree(value ? { edit: "set", at, value } : { edit: "remove", paths: [at] }),
      });
    },
  },
  {
    name: "node.extract",
    label: "Extract a named tree…",
    keys: ["Alt+x"],
    isAvailable: canEditChosen,
    run: () =>
      askForText({
        title: "Extract a named tree",
        label: "Name",
        help: "The selection moves under `trees`, and this name takes its place.",
        start: nameOf(chosenNodes()[0]!) ?? "",
        verb: "Extract",
        answer: (name) => editChosen("extract_tree", () => ({ name })),
      }),
  },
  {
    name: "node.inline",
    label: "Inline this named tree",
    keys: ["Alt+i"],
    isAvailable: () => canEditOne() && isNamedTreeUse(),
    run: () => editTree({ edit: "inline_tree", at: chosenNodes()[0]!.path }),
  },
];
