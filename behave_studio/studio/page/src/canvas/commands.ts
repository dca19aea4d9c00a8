/** The commands of either kind of canvas. */

import { register } from "../commands/registry.ts";
import type { Part } from "../server/document.ts";
import { applyEdit } from "../state/edits.ts";
import { canEnter, canShowRoot, enter, goBack, select, selectedParts, showRoot } from "../state/selection.ts";
import { studio, useStudio } from "../state/store.ts";

function shownChildren(part: Part | undefined): Part[] {
  const { outline, scope } = studio();
  return part?.children.filter((child) => outline?.scopeOf(child)?.id === scope) ?? [];
}

function step(to: (part: Part, parent: Part | undefined) => Part | undefined): () => void {
  return () => {
    const { outline, scope } = studio();
    const part = selectedParts().at(-1), drawn = outline?.part(scope);
    const next = part
      ? to(part, part === drawn ? undefined : outline?.parent(part))
      : shownChildren(drawn)[0];
    if (next) select([next]);
  };
}

function sibling(offset: number): () => void {
  return step((part, parent) => {
    const siblings = shownChildren(parent);
    return siblings[siblings.indexOf(part) + offset];
  });
}

function leave(): unknown {
  const { outline, scope } = studio();
  const drawn = outline?.part(scope), outer = drawn && outline?.scopeOf(drawn);
  if (!outer || outer === drawn) {
    return studio().trail.length ? goBack() : canShowRoot() ? showRoot() : select([]);
  }
  useStudio.setState({ scope: outer.id });
  select([drawn]);
}

register(...[
  {
    name: "select.parent",
    label: "Select the parent",
    keys: ["ArrowLeft"],
    run: step((_, parent) => parent),
  },
  {
    name: "select.child",
    label: "Select the first child",
    keys: ["ArrowRight"],
    run: step((part) => shownChildren(part)[0]),
  },
  { name: "select.previous", label: "Select the one before", keys: ["ArrowUp"], run: sibling(-1) },
  { name: "select.next", label: "Select the next one", keys: ["ArrowDown"], run: sibling(1) },
  {
    name: "scope.enter",
    label: "Go inside the selection",
    keys: ["Enter"],
    isAvailable: () => selectedParts().slice(-1).some(canEnter),
    run: () => enter(selectedParts().at(-1)!),
  },
  {
    name: "duplicate",
    label: "Duplicate",
    keys: ["Mod+d"],
    isAvailable: () => selectedParts().some(({ file }) => file === studio().file),
    run: () => applyEdit(() => ({ edit: "duplicate", paths: selectedParts().map((part) => part.path) })),
  },
  { name: "scope.leave", label: "Go out one level", keys: ["Escape"], run: leave },
].map((command) => ({ ...command, area: "canvas" })));
