/** Choosing a state by typing a few letters. */

import { showDialog } from "../../../design/Dialog.tsx";
import { type Choice, Picker } from "../../../design/Picker.tsx";
import type { Part } from "../../../server/document.ts";
import { report } from "../../../state/notices.ts";
import { ownerOf } from "../editing.ts";

export function choose(prompt: string, choices: Choice[]): void {
  const reported = choices.map((choice) => ({
    ...choice,
    pick: () => Promise.resolve(choice.pick()).catch(report),
  }));
  showDialog(prompt, <Picker prompt={prompt} choices={reported} />);
}

export function stateChoices(states: Part[], pick: (state: Part) => unknown): Choice[] {
  return states.map((state) => {
    const owner = ownerOf(state), hint = owner.role === "state" ? `in ${owner.label}` : "";
    return { label: state.label, icon: "state", hint, pick: () => pick(state) };
  });
}
