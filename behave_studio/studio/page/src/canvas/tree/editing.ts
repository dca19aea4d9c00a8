/** What the tree's commands and gestures share: which nodes are meant, and making an edit to them. */

import { runCommand } from "../../commands/registry.ts";
import type { Part } from "../../server/document.ts";
import { applyEdit } from "../../state/edits.ts";
import type { Outline } from "../../state/outline.ts";
import { select, selectedParts } from "../../state/selection.ts";
import { openStatus, studio } from "../../state/store.ts";
import { branchesOf, entryOf, type Place, placesAround, ROOT_PLACE, siblingsOf } from "./places.ts";

export function drawnScope(): Part | undefined {
  return studio().outline?.part(studio().scope);
}

/** Also true of a behaviour that has nothing to draw yet. */
export function isTreeShown(): boolean {
  const { outline, isStale } = studio();
  return outline !== null && !isStale && drawnScope()?.category !== "machine";
}

export function isEditable(): boolean {
  const { outline, isStale } = studio(), scope = drawnScope();
  return !!outline && !isStale && !openStatus()?.entry.bundledWith && !(scope && outline.isInherited(scope));
}

export function isTreeEditable(): boolean {
  return isTreeShown() && isEditable();
}

/** The selected nodes in the order of the text, without those that are inside another of them. */
export function chosenNodes(): Part[] {
  if (!isTreeShown()) return [];
  const nodes = new Set(selectedParts().filter((part) => part.role === "node"));
  return [...nodes].filter((part) => !studio().outline!.lineage(part).slice(0, -1).some((p) => nodes.has(p)))
    .sort((a, b) => a.range[0] - b.range[0]);
}

export function canEditChosen(): boolean {
  return isTreeEditable() && chosenNodes().length > 0;
}

/** Where a new node could go now, the likeliest first. */
export function placesForNew(): Place[] {
  const { outline } = studio(), scope = drawnScope();
  if (!outline || !scope) return [ROOT_PLACE];
  const selected = selectedParts().at(-1);
  return placesAround(outline, selected?.role === "node" ? selected : scope);
}

/** Makes the edit, and selects the node that it gives and the `count - 1` that follow it. */
export async function editTree(edit: Parameters<typeof applyEdit>[0], count = 1): Promise<void> {
  const result = await applyEdit(edit);
  const { outline } = studio(), part = selectedParts().at(-1);
  if (!result?.select || !outline || !part) return;
  // A named tree that is written short has the same path as its body.
  const node = branchesOf(part).find(({ path }) => path.length === result.select!.length) ?? part;
  const siblings = siblingsOf(outline, node), start = siblings.indexOf(node);
  if (node !== part || count > 1) select(siblings.slice(start, start + count));
}

/** `fields` is asked once earlier edits are done, so that a key can be held down. With none, nothing is done. */
export function editChosen(
  edit: string,
  fields: (nodes: Part[], outline: Outline) => object | undefined = () => ({}),
  count = 1,
): Promise<void> {
  return editTree(() => {
    const nodes = chosenNodes(), given = nodes.length ? fields(nodes, studio().outline!) : undefined;
    return given ? { edit, paths: nodes.map(({ path }) => path), ...given } : null;
  }, count);
}

export function moveChosen(to: (nodes: Part[], outline: Outline) => Place | undefined): Promise<void> {
  return editChosen("move_nodes", (nodes, outline) => to(nodes, outline)?.destination, chosenNodes().length);
}

/** `place` is asked once earlier edits are done, so that a designer can type ahead. */
export async function insertNode(node: string, place: () => Place, argument = ""): Promise<void> {
  await editTree(() => ({ edit: "insert_node", node, argument, ...place().destination }));
  const added = selectedParts().at(-1);
  const isTypingAhead = document.querySelector("dialog[open]") !== null;
  if (added?.kind === node && lacksValue(added) && !isTypingAhead) runCommand("inspector.focus");
}

function lacksValue(node: Part): boolean {
  const first = entryOf(studio().outline!, node)?.arguments[0];
  return !!first?.isRequired && first.control !== "nodes" && node.category !== "machine" && !node.detail;
}
