/** The commands that change a tree's shape. */

import type { Command } from "../../../commands/registry.ts";
import { showDialog } from "../../../design/Dialog.tsx";
import { NodePicker } from "../../../palette/NodePicker.tsx";
import type { PaletteEntry, Part } from "../../../server/document.ts";
import type { Outline } from "../../../state/outline.ts";
import { applyEdit } from "../../../state/edits.ts";
import { studio } from "../../../state/store.ts";
import {
  canEditChosen,
  chosenNodes,
  editChosen,
  isEditable,
  isTreeEditable,
  moveChosen,
} from "../editing.ts";
import { askForNode } from "../inserting.tsx";
import { beside, branchesOf, canHoldNodes, inside, isListed, ROOT_PLACE, siblingsOf } from "../places.ts";

function askForKind(prompt: string, suits: (entry: PaletteEntry) => boolean, edit: string): void {
  const pick = (kind: string, argument: string) => editChosen(edit, () => ({ kind, argument }));
  showDialog(
    prompt,
    <NodePicker prompt={prompt} entries={studio().outline!.view.palette.filter(suits)} pick={pick} />,
  );
}

function neighbour(nodes: Part[], outline: Outline, side: "before" | "after"): Part | undefined {
  const end = nodes.at(side === "before" ? 0 : -1)!, siblings = siblingsOf(outline, end);
  return siblings[siblings.indexOf(end) + (side === "before" ? -1 : 1)];
}

function movePast(side: "before" | "after") {
  return () =>
    moveChosen((nodes, outline) => {
      const other = neighbour(nodes, outline, side);
      return other && beside(other, side);
    });
}

const canReorder = () => canEditChosen() && chosenNodes().every(isListed);
const hasChildren = (part: Part) => branchesOf(part).length > 0;

export const STRUCTURE_COMMANDS: Command[] = [
  {
    name: "node.add",
    label: "Add a node…",
    keys: ["Mod+Enter", "Insert"],
    isAvailable: isTreeEditable,
    run: () => askForNode(),
  },
  {
    name: "node.addRoot",
    label: "Give this file a tree…",
    isAvailable: () => isEditable() && !studio().outline!.root,
    run: () => askForNode("", ROOT_PLACE),
  },
  {
    name: "node.delete",
    label: "Delete",
    keys: ["Delete", "Backspace"],
    isAvailable: canEditChosen,
    run: () => editChosen("delete_nodes"),
  },
  {
    name: "node.up",
    label: "Move up",
    keys: ["Mod+ArrowUp"],
    isAvailable: canReorder,
    run: movePast("before"),
  },
  {
    name: "node.down",
    label: "Move down",
    keys: ["Mod+ArrowDown"],
    isAvailable: canReorder,
    run: movePast("after"),
  },
  {
    name: "node.out",
    label: "Move out of its parent",
    keys: ["Mod+ArrowLeft"],
    isAvailable: canEditChosen,
    run: () =>
      moveChosen((nodes, outline) => {
        const parent = outline.parent(nodes[0]!)!;
        return parent.role === "node" && parent !== outline.root ? beside(parent, "after") : undefined;
      }),
  },
  {
    name: "node.in",
    label: "Move into its neighbour",
    keys: ["Mod+ArrowRight"],
    isAvailable: canReorder,
    run: () =>
      moveChosen((nodes, outline) =>
        [neighbour(nodes, outline, "before"), neighbour(nodes, outline, "after")]
          .map((other) => other && inside(outline, other)).find(Boolean)
      ),
  },
  {
    name: "node.wrap",
    label: "Wrap in…",
    keys: ["Mod+g"],
    isAvailable: canEditChosen,
    run: () => askForKind("Wrap in", canHoldNodes, "wrap"),
  },
  {
    name: "node.unwrap",
    label: "Unwrap",
    keys: ["Mod+Shift+g"],
    isAvailable: () => canEditChosen() && chosenNodes().every(hasChildren),
    run: () => editChosen("unwrap"),
  },
  {
    name: "node.changeKind",
    label: "Change to…",
    keys: ["Alt+c"],
    isAvailable: canEditChosen,
    run() {
      const needsRoom = chosenNodes().flatMap(branchesOf).some(isListed);
      askForKind("Change to", (entry) => !needsRoom || canHoldNodes(entry), "change_kind");
    },
  },
  {
    name: "node.disable",
    label: "Disable or enable",
    keys: ["Mod+/"],
    isAvailable: canEditChosen,
    run: () =>
      applyEdit(() => {
        const nodes = chosenNodes(), disabled = !nodes.every((part) => part.isDisabled);
        return nodes.length ? { edit: "disable", paths: nodes.map(({ path }) => path), disabled } : null;
      }, { keepsSelection: true }),
  },
];
