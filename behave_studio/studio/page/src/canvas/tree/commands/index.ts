/** Registers the tree's commands, and lays out its context menu. */

import { showContextMenu } from "../../../commands/ContextMenu.tsx";
import { register } from "../../../commands/registry.ts";
import { DEBUG_MENU } from "../../../debug/menu.ts";
import { chosenNodes } from "../editing.ts";
import { CLIPBOARD_COMMANDS } from "./clipboard.ts";
import { NAMING_COMMANDS } from "./naming.ts";
import { STRUCTURE_COMMANDS } from "./structure.tsx";
import { VIEWING_COMMANDS } from "./viewing.tsx";

const NODE_MENU = [
  DEBUG_MENU,
  ["node.add", "node.wrap", "node.unwrap", "node.changeKind", "node.name", "rename", "override"],
  ["node.cut", "node.copy", "node.paste", "duplicate"],
  ["node.up", "node.down", "node.out", "node.in"],
  ["scope.enter", "node.edit", "node.extract", "node.inline", "node.fold"],
  ["node.disable", "node.delete"],
];
const CANVAS_MENU = [
  ["node.add", "node.addRoot", "node.paste"],
  ["node.find", "node.selectSiblings", "node.foldAll", "node.unfoldAll"],
  ["view.fit", "back"],
];

register(
  ...[...STRUCTURE_COMMANDS, ...CLIPBOARD_COMMANDS, ...NAMING_COMMANDS, ...VIEWING_COMMANDS]
    .map((command) => ({ ...command, area: "canvas" })),
);

export function showTreeMenu(at: { clientX: number; clientY: number }): void {
  showContextMenu(at, chosenNodes().length ? NODE_MENU : CANVAS_MENU);
}
