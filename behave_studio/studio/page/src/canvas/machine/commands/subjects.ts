/** A chart's command is available while it has a subject: the part of the selection that it would act on. */

import type { Command } from "../../../commands/registry.ts";
import type { Part } from "../../../server/document.ts";
import type { Edit } from "../../../server/requests.ts";
import { applyEdit } from "../../../state/edits.ts";
import { studio } from "../../../state/store.ts";
import { canEditChart, chosenStates, chosenTransitions, shownChart } from "../editing.ts";

interface Named<Subject> extends Pick<Command, "name" | "label" | "keys"> {
  subject(): Subject | undefined;
}

export function editCommand<Subject>(
  { subject, run, ...names }: Named<Subject> & { run(subject: Subject): unknown },
): Command {
  return { ...names, isAvailable: () => canEditChart() && !!subject(), run: () => run(subject()!) };
}

/** For an edit that asks nothing. Its subject is read once earlier edits are done, so a key can be held down. */
export function directCommand<Subject>(
  { edit, ...named }: Named<Subject> & { edit(subject: Subject): Edit },
): Command {
  const { subject } = named;
  return editCommand({ ...named, run: () => applyEdit(() => subject() ? edit(subject()!) : null) });
}

type Test = (part: Part) => unknown;

const only = (parts: Part[], holds: Test) => studio().selection.length === 1 ? parts.find(holds) : undefined;
export const oneState = (holds: Test = () => true) => only(chosenStates(), holds);
export const oneTransition = (holds: Test = () => true) => only(chosenTransitions(), holds);
export const shownMachine = () => shownChart()!.machine;
export const ifAny = (parts: Part[]) => parts.length ? parts : undefined;
export const chosenParts = () => ifAny([...chosenStates(), ...chosenTransitions()]);
export const pathsOf = (parts: Part[]) => parts.map(({ path }) => path);

/** The selected state, or with no selection, the machine. */
export function oneOwner(holds: Test = () => true): Part | undefined {
  return studio().selection.length ? oneState(holds) : [shownMachine()].find(holds);
}
