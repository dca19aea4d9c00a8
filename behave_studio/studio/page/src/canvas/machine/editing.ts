/** The edits that the machine's commands and gestures share. Each is one step of the undo history. */

import type { KeyPath, Part } from "../../server/document.ts";
import type { Edit } from "../../server/requests.ts";
import { applyEdit, offersFor } from "../../state/edits.ts";
import { selectedParts } from "../../state/selection.ts";
import { openStatus, studio } from "../../state/store.ts";
import { type Chart, statesOf, transitionsOf } from "./chart.ts";
import { useArrangement, withDrop } from "./layout/arrangement.ts";
import { centre, type Point } from "../geometry.ts";
import { ask } from "./Question.tsx";

const TRIGGER_HELP = "`when` a condition, `on` an event or `after` a time, then `do` a node";
/** From the pointer to the corner of a state that is made under it. */
const NEW_STATE_OFFSET = { x: 70, y: 20 };

export function shownChart(): Chart | undefined {
  return studio().isStale ? undefined : useArrangement.getState().shown?.chart;
}

export function placeOf(id: string) {
  return useArrangement.getState().shown?.places.get(id);
}

export function canEditChart(): boolean {
  const chart = shownChart();
  return !!chart && !openStatus()?.entry.bundledWith && !studio().outline!.isInherited(chart.machine);
}

/** A wholly empty file has no outline. */
export function canStartMachine(): boolean {
  const entry = openStatus()?.entry;
  return entry?.kind === "behaviour" && !entry.bundledWith && !studio().outline?.root;
}

/** The selected states, without those that are inside another of them. */
export function chosenStates(): Part[] {
  const chart = shownChart(), { selection } = studio();
  const isOutermost = ({ id }: Part) => !chart!.ancestors(id).some((each) => selection.includes(each));
  return selectedParts().filter((part) => chart?.box(part.id) && isOutermost(part));
}

export function chosenTransitions(): Part[] {
  return selectedParts().filter((part) => shownChart()?.arrow(part.id));
}

/** The state or machine that has a state or transition. */
export const ownerOf = (part: Part) => studio().outline!.parent(part)!;

/** Where its `states` and `interrupts` are written. For a machine in a tree, that is below the node. */
export const keysPath = (owner: Part): KeyPath => owner.role === "state" ? owner.path : owner.childrenPath!;

export const hasRegions = (owner: Part) => statesOf(owner)[0]?.slot === "regions";

export function pointOf(part: Part | undefined): Point | undefined {
  const rect = part && placeOf(part.id);
  return rect && { x: centre(rect).x, y: rect.y + Math.min(rect.height / 2, 17) };
}

const cornerAt = (at?: Point) => at && { x: at.x - NEW_STATE_OFFSET.x, y: at.y - NEW_STATE_OFFSET.y };
const askName = (label: string, at?: Point, value = "") => ask({ label, at, value });

/** Gives the edit with its trigger, or null if the designer backs out or changes nothing. */
async function withTrigger(edit: Edit, at?: Point, value = ""): Promise<Edit | null> {
  const complete = (before: string, after: string) => offersFor(() => edit, "trigger", before, after);
  const trigger = await ask({ label: "Trigger", help: TRIGGER_HELP, at, value, complete });
  return trigger === null || (value && trigger === value) ? null : { ...edit, trigger };
}

export async function startMachine(): Promise<void> {
  const name = await askName("Name of the first state");
  if (name !== null) await applyEdit({ edit: "add_state", into: ["machine"], name: name || null });
}

export async function addState(into: Part, at?: Point, under?: "regions"): Promise<void> {
  const name = await askName(
    `Name of the new ${under || hasRegions(into) ? "region" : "state"}`,
    at ?? pointOf(into),
  );
  if (name === null) return;
  const edit = { edit: "add_state", into: keysPath(into), name: name || null, under };
  // A first child goes where its parent is, so that the parent stays.
  const newState = into.role === "state" && !statesOf(into).length ? undefined : cornerAt(at);
  await withDrop({ newState }, () => applyEdit(edit));
}

export async function groupStates(states: Part[]): Promise<void> {
  const name = await askName("Name of the state around them", pointOf(states[0]));
  if (name !== null) {
    await applyEdit({
      edit: "group_states",
      paths: states.map(({ path }) => path),
      name: name || null,
    });
  }
}

export async function renameState(state: Part): Promise<void> {
  const to = await askName("Name of the state", pointOf(state), state.label);
  if (to && to !== state.label) await applyEdit({ edit: "rename", at: state.path, name: state.label, to });
}

export async function editTrigger(transition: Part): Promise<void> {
  const { path, label } = transition;
  const edit = await withTrigger({ edit: "set_trigger", at: path }, pointOf(transition), label);
  if (edit) await applyEdit(edit);
}

/** Where a new transition starts: at a state, or as an interrupt, anywhere inside its owner. */
export interface Origin {
  owner: Part;
  interrupt: boolean;
}

export async function addTransition(
  { owner, interrupt }: Origin,
  to: string | null,
  at?: Point,
): Promise<void> {
  const fields = { edit: "add_transition", source: keysPath(owner), to, interrupt };
  const edit = await withTrigger(fields, at ?? pointOf(owner));
  if (edit) await applyEdit(edit);
}

export async function addTransitionToNewState(
  { owner, interrupt }: Origin,
  into: Part,
  { name, at }: { name?: string; at?: Point },
): Promise<void> {
  const to = name || await askName("Name of the new state", at ?? pointOf(owner));
  const fields = { source: keysPath(owner), to, interrupt, new_state_in: keysPath(into) };
  const edit = to && await withTrigger({ edit: "add_transition", ...fields }, at ?? pointOf(owner));
  if (edit) await withDrop({ newState: cornerAt(at) }, () => applyEdit(edit));
}

/** Of a transition with several targets, only the one at `branch` changes. */
export function retarget(transition: Part, to: string | null, branch?: number): Promise<unknown> {
  if (to === null) return applyEdit({ edit: "remove", paths: [[...transition.path, "to"]] });
  const hasOthers = branch !== undefined && transition.targets.length > 1;
  return applyEdit({
    edit: "retarget",
    at: transition.path,
    to: hasOthers ? transition.targets.with(branch, to) : to,
  });
}

export function changeOrigin(transition: Part, { owner, interrupt }: Origin): Promise<unknown> {
  const into = [...keysPath(owner), interrupt ? "interrupts" : "transitions"];
  return applyEdit({ edit: "move", paths: [transition.path], into });
}

/** Those that are tested with it, itself too, in their order. */
export const rivalsOf = (transition: Part) => transitionsOf(ownerOf(transition), transition.slot);

/** To before what is now at `index`. */
export function reordering(transition: Part, index: number) {
  return { edit: "move", paths: [transition.path], into: transition.path.slice(0, -1), index };
}

export function nesting(states: Part[], into: Part) {
  return { edit: "move_states", paths: states.map(({ path }) => path), into: keysPath(into) };
}
