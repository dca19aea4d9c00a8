/** Adding a node by name: from the palette, or by typing on the canvas. */

import { type KeyboardEvent, useState } from "react";
import { showDialog } from "../../design/Dialog.tsx";
import { NodePicker } from "../../palette/NodePicker.tsx";
import type { KeyPath } from "../../server/document.ts";
import { offersFor } from "../../state/edits.ts";
import { notify } from "../../state/notices.ts";
import { selectedParts } from "../../state/selection.ts";
import { studio, useStudio } from "../../state/store.ts";
import { focusCanvas } from "../focus.ts";
import { drawnScope, insertNode, isEditable, isTreeShown, placesForNew } from "./editing.ts";
import { completeModifier, modifierEntries, setModifier } from "./modifiers.ts";
import { inside, type Place } from "./places.ts";

const READ_ONLY = "This is bundled or inherited. Copy or override it, and then it can be changed.";

export function askForNode(typed = "", only?: Place): void {
  if (!isEditable()) return notify(READ_ONLY);
  focusCanvas();
  showDialog("Add a node", <InsertPicker typed={typed} only={only} />);
}

/** Under a key such as `enter`, of a part whose own canvas may not be the one shown. */
export function askForNodeAt(at: KeyPath): void {
  askForNode("", { label: String(at.at(-1)), destination: { at, side: "at" } });
}

/** On a statechart it goes in the selected state. */
export function addFromPalette(name: string): void {
  if (!isEditable()) return notify(READ_ONLY);
  const state = selectedParts().findLast((part) => part.role === "state");
  if (isTreeShown()) insertNode(name, () => placesForNew()[0]!);
  else if (state) insertNode(name, () => inside(studio().outline!, state)!);
  else return notify("Select a state first, or drag the node onto one.");
  focusCanvas();
}

function InsertPicker({ typed, only }: { typed: string; only: Place | undefined }) {
  const entries = useStudio((state) => state.outline?.view.palette);
  useStudio((state) => state.selection);
  const [chosen, choose] = useState<string>();
  const places = () => only ? [only] : placesForNew();
  const place = () => places().find(({ label }) => label === chosen) ?? places()[0]!;
  const labels = places().map(({ label }) => label), current = place().label;
  const anchor = only ? undefined : selectedParts().at(-1) ?? drawnScope();

  const modifiers = only ? [] : modifierEntries();

  function pick(name: string, argument: string) {
    const modifier = modifiers.find((each) => each.name === name);
    return modifier ? setModifier(modifier, argument) : insertNode(name, place, argument);
  }

  function complete(node: string, before: string, after: string) {
    if (modifiers.some(({ name }) => name === node)) return completeModifier(node, before, after);
    return offersFor(
      () => ({ edit: "insert_node", node, ...place().destination }),
      "argument",
      before,
      after,
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Tab") return;
    event.preventDefault();
    choose(labels.at((labels.indexOf(current) + (event.shiftKey ? -1 : 1)) % labels.length));
  }

  return (
    <div onKeyDown={onKeyDown}>
      <NodePicker
        prompt="Type a name, and then any value: wait 2s"
        entries={[...entries ?? [], ...modifiers]}
        start={typed}
        pick={pick}
        complete={complete}
      >
        {labels.length > 1 && (
          <footer role="group" aria-label="Where it goes">
            <strong className="row-label">{anchor?.label}</strong>
            {labels.map((label) => (
              <button
                type="button"
                key={label}
                aria-pressed={label === current}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => choose(label)}
              >
                {label}
              </button>
            ))}
            <span className="row-hint">
              Tab to choose
            </span>
          </footer>
        )}
      </NodePicker>
    </div>
  );
}
