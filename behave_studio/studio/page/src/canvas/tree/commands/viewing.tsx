/** Selecting, folding and finding. None of these changes the file. */

import { type Command, runCommand } from "../../../commands/registry.ts";
import { showDialog } from "../../../design/Dialog.tsx";
import { partIcon } from "../../../design/Icon.tsx";
import { Picker } from "../../../design/Picker.tsx";
import type { Part } from "../../../server/document.ts";
import { report } from "../../../state/notices.ts";
import { canEnter, enter, select, selectedParts } from "../../../state/selection.ts";
import { baseName, studio } from "../../../state/store.ts";
import { focusCanvas } from "../../focus.ts";
import { chosenNodes, drawnScope, isTreeShown } from "../editing.ts";
import { isFolded, setFolded } from "../folds.ts";
import { detailOf, nameOf, notesOf } from "../layout.ts";
import { branchesOf, nodesUnder, siblingsOf } from "../places.ts";

const hasChosen = () => chosenNodes().length > 0;
const hasTree = () => isTreeShown() && drawnScope() !== undefined;

/** Going back over what was added takes it out again, as in any list. */
function extendSelection(offset: number): void {
  const parts = selectedParts(), siblings = siblingsOf(studio().outline!, parts.at(-1)!);
  const next = siblings[siblings.indexOf(parts.at(-1)!) + offset];
  if (next === parts.at(-2) && next) select(parts.slice(0, -1));
  else if (next) select([...parts.filter((part) => part !== next), next]);
}

/** Named trees and nodes. */
function findable(part: Part): Part[] {
  return part.children.flatMap((child) =>
    child.role === "node" || child.kind === "named_tree" ? [child, ...findable(child)] : findable(child)
  );
}

function findNode(): void {
  const outline = studio().outline!;
  const choices = findable(outline.top).map((part) => ({
    label: [
      nameOf(part) ?? part.label,
      detailOf(part),
      ...notesOf(part).map(({ key, text }) => `· ${key} ${text}`),
      part.comment && `# ${part.comment}`,
    ].filter(Boolean).join(" "),
    icon: partIcon(part),
    hint: part.role !== "node" ? baseName(part.file) : outline.scopeOf(part)?.label,
    pick:
      () => (focusCanvas(),
        outline.isInherited(part) && part.role !== "node" ? enter(part).catch(report) : select([part])),
  }));
  showDialog("Find a node", <Picker prompt="Find a node by its name, values or comment" choices={choices} />);
}

export const VIEWING_COMMANDS: Command[] = [
  {
    name: "node.find",
    label: "Find a node…",
    keys: ["Mod+f"],
    isAvailable: () => !!studio().outline,
    run: findNode,
  },
  {
    name: "node.edit",
    label: "Edit its values",
    keys: ["Enter"],
    isAvailable: () => hasChosen() && !canEnter(selectedParts().at(-1)!),
    run: () => runCommand("inspector.focus"),
  },
  {
    name: "node.selectAbove",
    label: "Select the one before too",
    keys: ["Shift+ArrowUp"],
    isAvailable: hasChosen,
    run: () => extendSelection(-1),
  },
  {
    name: "node.selectBelow",
    label: "Select the next one too",
    keys: ["Shift+ArrowDown"],
    isAvailable: hasChosen,
    run: () => extendSelection(1),
  },
  {
    name: "node.selectSiblings",
    label: "Select all its siblings",
    keys: ["Mod+a"],
    isAvailable: hasTree,
    run() {
      const [node] = chosenNodes();
      select(node ? siblingsOf(studio().outline!, node) : branchesOf(drawnScope()!));
    },
  },
  {
    name: "node.fold",
    label: "Fold or unfold",
    keys: ["Space"],
    isAvailable: () => chosenNodes().some((part) => branchesOf(part).length),
    run: () => setFolded(chosenNodes(), !chosenNodes().some(isFolded)),
  },
  {
    name: "node.foldAll",
    label: "Fold all",
    keys: ["["],
    isAvailable: hasTree,
    run() {
      const scope = drawnScope()!, tops = scope.role === "node" ? [scope] : branchesOf(scope);
      select([]);
      setFolded(tops.flatMap(branchesOf).flatMap(nodesUnder), true);
    },
  },
  {
    name: "node.unfoldAll",
    label: "Unfold all",
    keys: ["]"],
    isAvailable: hasTree,
    run: () => setFolded(nodesUnder(drawnScope()!), false),
  },
];
