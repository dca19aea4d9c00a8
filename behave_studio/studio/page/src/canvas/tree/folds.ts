/** Which nodes hide their children. The browser remembers them, and no file does. */

import { create } from "zustand";
import type { Part } from "../../server/document.ts";
import type { Outline } from "../../state/outline.ts";
import { selectedParts } from "../../state/selection.ts";
import { studio, useStudio } from "../../state/store.ts";
import { branchesOf, nodesUnder } from "./places.ts";

const MOST_AT_FIRST_SIGHT = 80;

interface Folds {
  folded: ReadonlySet<string>;
  /** The id of the node whose fold changed last. It stays where it is on the canvas. */
  last: string | undefined;
}

export const useFolds = create<Folds>(() => ({ folded: new Set(), last: undefined }));
const seenScopes = new Set<string>();
/** A part's id would not outlast the page. With its label, a path that now leads elsewhere does not count. */
const nameOf = ({ path, label }: Part) => JSON.stringify([...path, label]);
const storageKey = (outline: Outline, scope: Part) => `folds-1\n${outline.top.file}\n${scope.path.join("/")}`;

useStudio.subscribe((now, before) => {
  const { outline } = now, scope = outline?.part(now.scope);
  // A new connection gives new ids, and may give the old ones to other parts.
  if (now.connection === "open" && before.connection === "lost") seenScopes.clear();
  if (
    !outline || !scope ||
    (outline === before.outline && now.selection === before.selection && now.scope === before.scope)
  ) return;
  if (!seenScopes.has(scope.id)) restore(outline, scope);
  else if (now.selection === before.selection) return remember();
  setFolded(selectedParts(now).flatMap((part) => outline.lineage(part).slice(0, -1)), false);
  remember();
});

function restore(outline: Outline, scope: Part): void {
  seenScopes.add(scope.id);
  const stored = localStorage.getItem(storageKey(outline, scope)), nodes = nodesUnder(scope);
  const names = new Set<string>(JSON.parse(stored ?? "[]"));
  const wanted = stored ? nodes.filter((part) => names.has(nameOf(part))) : foldsAtFirstSight(scope);
  useFolds.setState(({ folded }) => ({
    folded: folded.difference(idsOf(nodes)).union(idsOf(wanted)),
    last: undefined,
  }));
}

const idsOf = (parts: Part[]) => new Set(parts.map(({ id }) => id));

/** A tree that was never folded leaves nothing in the browser's storage. */
function remember(): void {
  const { outline } = studio(), scope = outline?.part(studio().scope);
  if (!outline || !scope) return;
  const key = storageKey(outline, scope), names = nodesUnder(scope).filter(isFolded).map(nameOf);
  if (names.length || localStorage.getItem(key)) localStorage.setItem(key, JSON.stringify(names));
}

export function isFolded(part: Part): boolean {
  return useFolds.getState().folded.has(part.id);
}

export function setFolded(parts: Part[], isWanted: boolean): void {
  const changed = parts.filter((part) => isFolded(part) !== isWanted && branchesOf(part).length);
  if (!changed.length) return;
  const folded = new Set(useFolds.getState().folded);
  for (const { id } of changed) folded[isWanted ? "add" : "delete"](id);
  useFolds.setState({ folded, last: changed.length === 1 ? changed[0]!.id : undefined });
  remember();
}

/** A tree too large to read opens with as many levels as can be taken in. */
function foldsAtFirstSight(scope: Part): Part[] {
  if (nodesUnder(scope).length <= MOST_AT_FIRST_SIGHT) return [];
  let level = branchesOf(scope), shown = 1 + level.length;
  while ((shown += level.flatMap(branchesOf).length) <= MOST_AT_FIRST_SIGHT) {
    level = level.flatMap(branchesOf);
  }
  return level.length > 1 ? level.filter((part) => branchesOf(part).length) : [];
}
