/** Giving the selected node a modifier by typing on the canvas, as in `when in_danger`. */

import { askForName } from "../../inspector/NameDialog.tsx";
import type { FormField, PaletteEntry } from "../../server/document.ts";
import type { Edit, Offer } from "../../server/requests.ts";
import { applyEdit, offersFor } from "../../state/edits.ts";
import { studio } from "../../state/store.ts";
import { chosenNodes } from "./editing.ts";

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

function modifierEdit(name: string): Edit {
  const node = chosenNodes().at(-1);
  if (!node) throw new Error(`Select the node that \`${name}\` is for.`);
  return { edit: "set", at: [...node.path, name] };
}

export async function completeModifier(name: string, before: string, after: string): Promise<Offer[]> {
  return chosenNodes().length ? await offersFor(() => modifierEdit(name), "value", before, after) : [];
}

export function setModifier({ name, help }: PaletteEntry, value: string): void {
  const edit = (value: string) => ({ ...modifierEdit(name), value });
  const complete = (before: string, after: string) => completeModifier(name, before, after);
  if (value) applyEdit(() => edit(value), { keepsSelection: true });
  else askForName({ title: name, label: "Value", verb: "Set", help, complete, keepsSelection: true, edit });
}
