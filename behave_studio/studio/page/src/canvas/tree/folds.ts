/** Which nodes hide their children. It goes by parts' ids, and is never written to a file. */

import { create } from "zustand";
import type { Part } from "../../server/document.ts";
import { selectedParts } from "../../state/selection.ts";
import { useStudio } from "../../state/store.ts";
import { branchesOf, nodesUnder } from "./places.ts";

const MOST_AT_FIRST_SIGHT = 80;

interface Folds {
  folded: ReadonlySet<string>;
  /** The id of the node whose fold changed last. It stays where it is on the canvas. */
  last: string | undefined;
}

export const useFolds = create<Folds>(() => ({ folded: new Set(), last: undefined }));
const seenScopes = new Set<string>();

useStudio.subscribe((now, before) => {
  const scope = now.outline?.part(now.scope);
  const isNew = scope && !seenScopes.has(scope.id);
  if (isNew) foldIfLarge(scope);
  if (!isNew && now.selection === before.selection) return;
  setFolded(selectedParts(now).flatMap((part) => now.outline!.lineage(part).slice(0, -1)), false);
});

export function isFolded(part: Part): boolean {
  return useFolds.getState().folded.has(part.id);
}

export function setFolded(parts: Part[], isWanted: boolean): void {
  const changed = parts.filter((part) => isFolded(part) !== isWanted && branchesOf(part).length);
  if (!changed.length) return;
  const folded = new Set(useFolds.getState().folded);
  for (const { id } of changed) folded[isWanted ? "add" : "delete"](id);
  useFolds.setState({ folded, last: changed.length === 1 ? changed[0]!.id : undefined });
}

/** A tree too large to read opens with as many levels as can be taken in. */
function foldIfLarge(scope: Part): void {
  seenScopes.add(scope.id);
  if (nodesUnder(scope).length <= MOST_AT_FIRST_SIGHT) return;
  let level = branchesOf(scope), shown = 1 + level.length;
  while ((shown += level.flatMap(branchesOf).length) <= MOST_AT_FIRST_SIGHT) {
    level = level.flatMap(branchesOf);
  }
  if (level.length > 1) setFolded(level, true);
}
