import type { Choice } from "../../../design/Picker.tsx";
import type { Part } from "../../../server/document.ts";
import { studio } from "../../../state/store.ts";
import { statesBelow } from "../chart.ts";
import {
  addTransition,
  addTransitionToNewState,
  changeOrigin,
  chosenTransitions,
  editTrigger,
  ownerOf,
  pointOf,
  reordering,
  retarget,
  rivalsOf,
} from "../editing.ts";
import { choose, declaredWords, stateChoices } from "./choosing.tsx";
import {
  directCommand,
  editCommand,
  ifAny,
  oneState,
  oneTransition,
  pathsOf,
  shownMachine,
} from "./subjects.ts";

const orderOf = (transition: Part) => rivalsOf(transition).indexOf(transition);

export const TRANSITION_COMMANDS = [
  editCommand({
    name: "addTransition",
    label: "Add a transition",
    keys: ["t"],
    subject: oneState,
    run: chooseTarget,
  }),
  editCommand({
    name: "addInterrupt",
    label: "Add an interrupt that leads here",
    keys: ["Shift+t"],
    subject: oneState,
    run: (state) =>
      addTransition({ owner: interruptOwner(state), interrupt: true }, state.label, pointOf(state)),
  }),
  editCommand({
    name: "editTrigger",
    label: "Edit the trigger",
    keys: ["F2"],
    subject: oneTransition,
    run: editTrigger,
  }),
  editCommand({
    name: "retarget",
    label: "Lead to another state",
    keys: ["t"],
    subject: oneTransition,
    run: (transition) =>
      choose("Lead to", targetChoices((to) => retarget(transition, to), transition.slot === "interrupts")),
  }),
  editCommand({
    name: "changeSource",
    label: "Start from another state",
    keys: ["Shift+t"],
    subject: oneTransition,
    run: chooseSource,
  }),
  directCommand({
    name: "earlier",
    label: "Test it earlier",
    keys: ["Mod+ArrowUp"],
    subject: () => oneTransition((transition) => orderOf(transition) > 0),
    edit: (transition) => reordering(transition, orderOf(transition) - 1),
  }),
  directCommand({
    name: "later",
    label: "Test it later",
    keys: ["Mod+ArrowDown"],
    subject: () => oneTransition((transition) => rivalsOf(transition).at(-1) !== transition),
    edit: (transition) => reordering(transition, orderOf(transition) + 2),
  }),
  editCommand({
    name: "toInterrupt",
    label: "Make it an interrupt",
    subject: () => oneTransition(({ slot }) => slot === "transitions"),
    run: makeInterrupt,
  }),
  ...[true, false].map((disabled) =>
    directCommand({
      name: disabled ? "disable" : "enable",
      label: disabled ? "Disable the transition" : "Enable the transition",
      keys: ["Mod+/"],
      subject: () => ifAny(chosenTransitions().filter(({ isDisabled }) => isDisabled !== disabled)),
      edit: (parts) => ({ edit: "disable", paths: pathsOf(parts), disabled }),
    })
  ),
];

function chooseSource(transition: Part): void {
  const pick = (owner: Part) => changeOrigin(transition, { owner, interrupt: false });
  choose("Start from", stateChoices(statesBelow(shownMachine()), pick));
}

/** An interrupt leads to a state inside its owner, so it goes to the nearest one that holds its target. */
function makeInterrupt(transition: Part): Promise<unknown> {
  const target = statesBelow(shownMachine()).find(({ label }) => label === transition.targets[0]);
  const holdsTarget = (owner: Part) =>
    owner.role !== "state" || !target || statesBelow(owner).includes(target);
  const owner = studio().outline!.lineage(ownerOf(ownerOf(transition))).findLast(holdsTarget)!;
  return changeOrigin(transition, { owner, interrupt: true });
}

/** An interrupt needs a state, and a state's name hides a word such as `back`. */
function targetChoices(pick: (to: string | null) => unknown, isInterrupt = false): Choice[] {
  const states = stateChoices(statesBelow(shownMachine()), (state) => pick(state.label));
  const words = isInterrupt ? [] : declaredWords("transition", "to");
  return [
    ...states,
    ...words.filter((word) => !states.some(({ label }) => label === word))
      .map((label): Choice => ({ label, icon: "undo", hint: "to where it was", pick: () => pick(label) })),
    { label: "No target", icon: "minus", hint: "only its action runs", pick: () => pick(null) },
  ];
}

function chooseTarget(state: Part): void {
  const origin = { owner: state, interrupt: false };
  choose(`From ${state.label} to`, targetChoices((to) => addTransition(origin, to)), (name) => ({
    label: name || "A new state",
    icon: "plus",
    hint: name ? "a new state" : "or type its name",
    pick: () => addTransitionToNewState(origin, ownerOf(state), { name }),
  }));
}

/** The nearest state or machine around it that has states to switch between. */
function interruptOwner(state: Part): Part {
  const owner = ownerOf(state);
  return state.slot === "regions" && owner.role === "state" ? interruptOwner(owner) : owner;
}
