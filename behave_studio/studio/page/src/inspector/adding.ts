/** Adding an entry to a list or mapping of a form. */

import { focusCanvas } from "../canvas/focus.ts";
import type { EditResult } from "../server/requests.ts";
import { applyEdit, offersFor } from "../state/edits.ts";
import { showPane } from "../state/preferences.ts";
import { studio } from "../state/store.ts";
import type { Section } from "./form.ts";
import { askForName } from "./NameDialog.tsx";

export function addEntry({ noun, into, isNamed }: NonNullable<Section["more"]>, help = ""): void {
  if (!isNamed) {
    return void applyEdit({ edit: "define", into }).then((result) => result && focusField(result));
  }
  // The focus goes back to the button that was pressed, so after `name: value`, Enter adds another.
  askForName({
    title: `${into.length > 1 ? "Add" : "New"} ${noun}`,
    verb: "Add",
    help,
    placeholder: "name, or name: value",
    complete(before, after) {
      const { name, value } = split(before);
      if (value === undefined) return offersFor(() => ({ edit: "insert", into }), "key");
      return offersFor(() => ({ edit: "define", into, name }), "value", value, after);
    },
    keepsSelection: false,
    edit: (typed) => ({ edit: "define", into, ...split(typed) }),
    done: (result, typed) => split(typed).value || focusField(result),
  });
}

function split(typed: string): { name: string; value?: string } {
  const [, name, value] = /^([^:]*)(?::\s*(.*))?/.exec(typed)!;
  return { name: name!.trim(), value };
}

/** So that the designer can type its value at once, or for a tree, its nodes. */
function focusField({ select }: EditResult): void {
  if (studio().selection.includes(studio().scope ?? "")) return void requestAnimationFrame(focusCanvas);
  showPane("inspector", true);
  requestAnimationFrame(() => {
    const boxes = [
      ...document.querySelectorAll<HTMLElement>(".inspector :is(:not(.prose) > textarea, .add)"),
    ];
    const box = boxes.find((each) => each.closest<HTMLElement>(".field")?.dataset.at === String(select)) ??
      boxes[0];
    box?.focus();
    if (box instanceof HTMLTextAreaElement) box.select();
  });
}
