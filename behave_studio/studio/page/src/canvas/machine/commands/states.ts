import type { Choice } from "../../../design/Picker.tsx";
import type { Part } from "../../../server/document.ts";
import type { Edit } from "../../../server/requests.ts";
import { applyEdit } from "../../../state/edits.ts";
import { statesBelow, statesOf, valueOf } from "../chart.ts";
import {
  addState,
  chosenStates,
  groupStates,
  hasRegions,
  nesting,
  ownerOf,
  renameState,
} from "../editing.ts";
import { choose, declaredWords, stateChoices } from "./choosing.tsx";
import { takeMenuPoint } from "./menu.ts";
import { directCommand, editCommand, ifAny, oneOwner, oneState, shownMachine } from "./subjects.ts";

const addInside = (into: Part, under?: "regions") => addState(into, takeMenuPoint(into), under);
const hasChildren = (owner: Part) => statesOf(owner).length > 0;

export const STATE_COMMANDS = [
  editCommand({
    name: "addState",
    label: "Add a state",
    keys: ["s"],
    subject: () => oneState() ? ownerOf(oneState()!) : shownMachine(),
    run: addInside,
  }),
  editCommand({
    name: "addChild",
    label: "Add a state inside",
    keys: ["Shift+s"],
    subject: () => oneState((state) => !hasRegions(state)),
    run: addInside,
  }),
  editCommand({
    name: "addRegion",
    label: "Add a region inside",
    keys: ["r"],
    subject: () => oneOwner((owner) => hasRegions(owner) || !hasChildren(owner)),
    run: (into) => addInside(into, "regions"),
  }),
  editCommand({
    name: "rename",
    label: "Rename the state",
    keys: ["F2"],
    subject: oneState,
    run: renameState,
  }),
  directCommand({
    name: "initial",
    label: "Make it the initial state",
    keys: ["i"],
    subject: () => oneState((state) => !state.isInitial && state.slot === "states"),
    edit: ({ path }) => ({ edit: "set_initial", at: path }),
  }),
  editCommand({
    name: "final",
    label: "Set final",
    keys: ["f"],
    subject: () => oneState((state) => !hasChildren(state) || valueOf(state, "final")),
    run: (state) => chooseValue(state, "final", (result) => ({ edit: "set_final", result })),
  }),
  editCommand({
    name: "history",
    label: "Set history",
    keys: ["h"],
    subject: () => oneState((state) => hasChildren(state) || valueOf(state, "history")),
    run: (state) => chooseValue(state, "history", (history) => ({ edit: "set_history", history })),
  }),
  directCommand({
    name: "regions",
    label: "Make its states regions",
    subject: () => oneOwner((owner) => hasChildren(owner) && !hasRegions(owner)),
    edit: ({ path }) => ({ edit: "set_regions", at: path }),
  }),
  directCommand({
    name: "states",
    label: "Make its regions states",
    subject: () => oneOwner(hasRegions),
    edit: ({ path }) => ({ edit: "set_regions", at: path, regions: false }),
  }),
  editCommand({
    name: "group",
    label: "Group in a new state",
    keys: ["Mod+g"],
    subject: () => ifAny(chosenStates()),
    run: groupStates,
  }),
  editCommand({
    name: "moveInto",
    label: "Move into another state",
    keys: ["m"],
    subject: () => ifAny(chosenStates()),
    run: chooseParent,
  }),
];

function chooseValue(state: Part, key: string, edit: (value: string | null) => Edit): void {
  choose(
    `Set ${key} of ${state.label}`,
    [...declaredWords("state", key), null].map((value) => ({
      label: value ?? "none",
      hint: (valueOf(state, key) ?? null) === value ? "now" : "",
      pick: () => applyEdit({ ...edit(value), at: state.path }),
    })),
  );
}

function chooseParent(states: Part[]): void {
  const moved = states.flatMap((state) => [state, ...statesBelow(state)]), from = ownerOf(states[0]!);
  const pick = (into: Part) => applyEdit(nesting(states, into));
  const top: Choice = { label: "The top of the machine", icon: "machine", pick: () => pick(shownMachine()) };
  const others = statesBelow(shownMachine()).filter((each) => each !== from && !moved.includes(each));
  choose("Move into", [...from.role === "state" ? [top] : [], ...stateChoices(others, pick)]);
}
