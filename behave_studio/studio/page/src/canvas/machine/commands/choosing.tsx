/** Choosing a state by typing a few letters. */

import { showDialog } from "../../../design/Dialog.tsx";
import { type Choice, Picker } from "../../../design/Picker.tsx";
import type { Part } from "../../../server/document.ts";
import { report } from "../../../state/notices.ts";
import { studio } from "../../../state/store.ts";
import { ownerOf } from "../editing.ts";

export function choose(prompt: string, choices: Choice[], other?: (typed: string) => Choice): void {
  const reported = (choice: Choice) => ({
    ...choice,
    pick: () => Promise.resolve(choice.pick()).catch(report),
  });
  showDialog(
    prompt,
    <Picker
      prompt={prompt}
      choices={choices.map(reported)}
      other={other && ((typed) => reported(other(typed)))}
    />,
  );
}

/** The words that the language declares for a key of a state or a transition. */
export function declaredWords(form: string, key: string): string[] {
  return studio().outline!.view.forms[form]?.find((field) => field.key === key)?.choices ?? [];
}

export function stateChoices(states: Part[], pick: (state: Part) => unknown): Choice[] {
  return states.map((state) => {
    const owner = ownerOf(state), hint = owner.role === "state" ? `in ${owner.label}` : "";
    return { label: state.label, icon: "state", hint, pick: () => pick(state) };
  });
}
