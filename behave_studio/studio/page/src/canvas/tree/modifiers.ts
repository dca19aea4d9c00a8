/** Giving the selected node a modifier by typing on the canvas, as in `when in_danger`. */

import { askForName } from "../../inspector/NameDialog.tsx";
import type { FormField, PaletteEntry, Part } from "../../server/document.ts";
import type { Edit, Offer } from "../../server/requests.ts";
import { applyEdit, offersFor } from "../../state/edits.ts";
import { studio } from "../../state/store.ts";
import { chosenNodes, drawnScope } from "./editing.ts";

/** Those that take a value, listed as if they were nodes. */
export function modifierEntries(): PaletteEntry[] {
  const takesValue = ({ control }: FormField) => ["expression", "text", "choice"].includes(control);
  return (studio().outline?.view.forms.modifiers ?? []).filter(takesValue).map((field) => ({
    name: field.key,
    category: "condition",
    help: `A modifier for the selected node. ${field.help}`,
    arguments: [field],
    options: [],
  }));
}

/** On going into a named tree or a state, its own card is selected. A modifier is then for what it does. */
function modifiedNode(): Part | undefined {
  const scope = drawnScope();
  const isScopeSelected = scope && studio().selection.includes(scope.id);
  return chosenNodes().at(-1) ??
    (isScopeSelected ? scope.children.find(({ slot }) => slot === "do") : undefined);
}

function modifierEdit(name: string): Edit {
  const node = modifiedNode();
  if (!node) throw new Error(`Select the node that \`${name}\` is for.`);
  return { edit: "set", at: [...node.path, name] };
}

export async function completeModifier(name: string, before: string, after: string): Promise<Offer[]> {
  return modifiedNode() ? await offersFor(() => modifierEdit(name), "value", before, after) : [];
}

export function setModifier({ name, help }: PaletteEntry, value: string): void {
  const edit = (value: string) => ({ ...modifierEdit(name), value });
  const complete = (before: string, after: string) => completeModifier(name, before, after);
  if (value) applyEdit(() => edit(value), { keepsSelection: true });
  else askForName({ title: name, label: "Value", verb: "Set", help, complete, keepsSelection: true, edit });
}
