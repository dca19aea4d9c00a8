/** Names on nodes, and named trees. */

import type { Command } from "../../../commands/registry.ts";
import { askForName } from "../../../inspector/NameDialog.tsx";
import { canEditChosen, chosenNodes, editTree } from "../editing.ts";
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
      askForName({
        title: `Name this ${node.label}`,
        help: "It is the node's label here and in the debugger.",
        old: nameOf(node),
        verb: "Name it",
        keepsSelection: true,
        edit: (value) => ({ edit: "set", at, value }),
      });
    },
  },
  {
    name: "node.extract",
    label: "Extract a named tree…",
    keys: ["Alt+x"],
    isAvailable: canEditChosen,
    run: () =>
      askForName({
        title: "Extract a named tree",
        help: "The selection moves under `trees`, and this name takes its place.",
        verb: "Extract",
        keepsSelection: false,
        edit: (name) => ({ edit: "extract_tree", paths: chosenNodes().map(({ path }) => path), name }),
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
