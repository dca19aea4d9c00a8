/** The machine canvas's commands, and its context menu. */

import { showContextMenu } from "../../commands/ContextMenu.tsx";
import { type Command, register, runCommand } from "../../commands/registry.ts";
import { showDialog } from "../../design/Dialog.tsx";
import { type Choice, Picker } from "../../design/Picker.tsx";
import type { Part } from "../../server/document.ts";
import type { Edit } from "../../server/requests.ts";
import { applyEdit } from "../../state/edits.ts";
import { report } from "../../state/notices.ts";
import { select } from "../../state/selection.ts";
import { openStatus, studio } from "../../state/store.ts";
import { statesBelow, statesOf, valueOf } from "./chart.ts";
import * as editing from "./editing.ts";
import { canEditChart, chosenStates, chosenTransitions, hasRegions, ownerOf, shownChart } from "./editing.ts";
import { boxAt } from "./gestures.ts";
import { openPicture } from "./layout/arrangement.ts";
import { GRID, type Point } from "./layout/geometry.ts";
import { chartPointOf, chartView } from "./view.ts";

const MENU = [
  ["open", "rename", "editTrigger", "override"],
  ["addTransition", "addInterrupt", "addState", "addChild", "addRegion"],
  ["retarget", "changeSource", "earlier", "later", "toInterrupt"],
  ["initial", "final", "history", "regions", "states", "group", "moveInto"],
  ["duplicate", "disable", "enable", "delete"],
  ["tidy"],
].map((names) => names.map((name) => ({ open: "scope.enter", duplicate: name })[name] ?? `machine.${name}`));

/** Where the menu was opened, until a new state has used it. */
let menuPoint: Point | undefined;

export function showChartMenu(
  event: Pick<MouseEvent, "clientX" | "clientY" | "preventDefault" | "stopPropagation">,
  part?: Part,
) {
  event.preventDefault();
  event.stopPropagation();
  if (!part || !studio().selection.includes(part.id)) select(part ? [part] : []);
  const at = chartPointOf(event), under = boxAt(at);
  menuPoint = !part || under?.children.length ? at : undefined;
  showContextMenu(event, MENU);
}

function takeMenuPoint(into: Part): Point | undefined {
  const point = menuPoint;
  menuPoint = undefined;
  return point && (boxAt(point)?.state ?? machine()).id === into.id ? point : undefined;
}

const machine = () => shownChart()!.machine;
const onlyOne = (parts: Part[]) => studio().selection.length === 1 ? parts[0] : undefined;
const theState = () => onlyOne(chosenStates()), theTransition = () => onlyOne(chosenTransitions());
const pathsOf = (parts: Part[]) => parts.map(({ path }) => path);
const some = (parts: Part[]) => parts.length ? parts : undefined;
const where = (part: Part | undefined, holds: (part: Part) => unknown) =>
  part && holds(part) ? part : undefined;

/** It is available while the chart can be edited and `subject` gives something. */
function edits<Subject>(
  name: string,
  label: string,
  keys: string[],
  subject: () => Subject | undefined,
  run: (subject: Subject) => unknown,
): Command {
  return { name, label, keys, isAvailable: () => canEditChart() && !!subject(), run: () => run(subject()!) };
}

/** The subject is read once earlier edits are done, so that a key can be held down. */
function applies<Subject>(
  name: string,
  label: string,
  keys: string[],
  subject: () => Subject | undefined,
  edit: (subject: Subject) => Edit,
): Command {
  return edits(name, label, keys, subject, () => applyEdit(() => subject() ? edit(subject()!) : null));
}

function choose(prompt: string, choices: Choice[]): void {
  const reported = choices.map((choice) => ({
    ...choice,
    pick: () => Promise.resolve(choice.pick()).catch(report),
  }));
  showDialog(prompt, <Picker prompt={prompt} choices={reported} />);
}

function stateChoices(states: Part[], pick: (state: Part) => unknown): Choice[] {
  return states.map((state) => {
    const owner = ownerOf(state), hint = owner.role === "state" ? `in ${owner.label}` : "";
    return { label: state.label, icon: "state", hint, pick: () => pick(state) };
  });
}

function targetChoices(pick: (to: string | null) => unknown): Choice[] {
  return [
    ...stateChoices(statesBelow(machine()), (state) => pick(state.label)),
    ...["back", "previous"].map((label): Choice => ({ label, icon: "undo", pick: () => pick(label) })),
    { label: "No target", icon: "minus", hint: "only its action runs", pick: () => pick(null) },
  ];
}

function chooseTarget(state: Part): void {
  const origin = { owner: state, interrupt: false };
  choose(`From ${state.label} to`, [
    ...targetChoices((to) => editing.addTransition(origin, to)),
    {
      label: "A new state",
      icon: "plus",
      pick: () => editing.addTransitionToNewState(origin, ownerOf(state)),
    },
  ]);
}

/** The key's choices come from the language's own declaration. */
function chooseValue(state: Part, key: string, edit: (value: string | null) => object): void {
  const choices = studio().outline!.view.forms.state?.find((field) => field.key === key)?.choices ?? [];
  choose(
    `Set ${key} of ${state.label}`,
    [...choices, null].map((value) => ({
      label: value ?? "none",
      hint: (valueOf(state, key) ?? null) === value ? "now" : "",
      pick: () => applyEdit({ edit: `set_${key}`, at: state.path, ...edit(value) }),
    })),
  );
}

function chooseParent(states: Part[]): void {
  const moved = states.flatMap((state) => [state, ...statesBelow(state)]), from = ownerOf(states[0]!);
  const pick = (into: Part) => applyEdit(editing.nesting(states, into));
  const top: Choice = { label: "The top of the machine", icon: "machine", pick: () => pick(machine()) };
  const others = statesBelow(machine()).filter((each) => each !== from && !moved.includes(each));
  choose("Move into", [...from.role === "state" ? [top] : [], ...stateChoices(others, pick)]);
}

/** The nearest state or machine around it that has states to switch between. */
function interruptOwner(state: Part): Part {
  const owner = ownerOf(state);
  return state.slot === "regions" && owner.role === "state" ? interruptOwner(owner) : owner;
}

function addInside(into: Part, under?: "regions"): Promise<void> {
  return editing.addState(into, takeMenuPoint(into), under);
}

const selectedOwner = () => studio().selection.length ? theState() : machine();
const orderOf = (transition: Part) => editing.rivalsOf(transition).indexOf(transition);
const ofSlot = (slot: string) => () => where(theTransition(), (each) => each.slot === slot);
const disabling = (disabled: boolean) => () =>
  some(chosenTransitions().filter((each) => each.isDisabled !== disabled));

function nudge(direction: string, key: string, x: number, y: number): Command {
  const ids = () => [...chosenStates(), ...chosenTransitions()].map(({ id }) => id);
  return {
    name: `nudge.${direction}`,
    label: `Move ${direction} on the chart`,
    keys: [`Shift+${key}`],
    isAvailable: () => ids().length > 0,
    run: () => openPicture().move(ids(), { x: 2 * GRID * x, y: 2 * GRID * y }),
  };
}

function showMenuByKey(): void {
  const point = editing.pointOf(theState() ?? theTransition());
  const frame = document.querySelector('[data-area="canvas"]')!.getBoundingClientRect();
  const { x, y } = point ? chartView.toScreen(point) : { x: frame.x + frame.width / 2, y: frame.y + 80 };
  showContextMenu({ clientX: x, clientY: y }, MENU);
}

const COMMANDS: Command[] = [
  {
    name: "start",
    label: "Start a machine",
    isAvailable: editing.canStartMachine,
    run: editing.startMachine,
  },
  {
    name: "override",
    label: "Override the machine in this file",
    isAvailable: () => !!shownChart() && !canEditChart() && !openStatus()?.entry.bundledWith,
    run: () => applyEdit({ edit: "override", at: studio().outline!.root!.path }),
  },
  edits("addState", "Add a state", ["s"], () => theState() ? ownerOf(theState()!) : machine(), addInside),
  edits(
    "addChild",
    "Add a state inside",
    ["Shift+s"],
    () => where(theState(), (each) => !hasRegions(each)),
    addInside,
  ),
  edits(
    "addRegion",
    "Add a region inside",
    ["r"],
    () => where(selectedOwner(), (each) => hasRegions(each) || !statesOf(each).length),
    (into) => addInside(into, "regions"),
  ),
  edits("addTransition", "Add a transition", ["t"], theState, chooseTarget),
  edits(
    "addInterrupt",
    "Add an interrupt that leads here",
    ["Shift+t"],
    theState,
    (state) =>
      editing.addTransition(
        { owner: interruptOwner(state), interrupt: true },
        state.label,
        editing.pointOf(state),
      ),
  ),
  edits("rename", "Rename the state", ["F2"], theState, editing.renameState),
  edits("editTrigger", "Edit the trigger", ["F2"], theTransition, editing.editTrigger),
  edits(
    "retarget",
    "Lead to another state",
    ["t"],
    theTransition,
    (transition) => choose("Lead to", targetChoices((to) => editing.retarget(transition, to))),
  ),
  edits(
    "changeSource",
    "Start from another state",
    ["Shift+t"],
    theTransition,
    (transition) =>
      choose(
        "Start from",
        stateChoices(statesBelow(machine()), (owner) =>
          editing.changeOrigin(transition, { owner, interrupt: false })),
      ),
  ),
  applies(
    "earlier",
    "Test it earlier",
    ["Mod+ArrowUp"],
    () => where(theTransition(), orderOf),
    (each) => editing.reordering(each, orderOf(each) - 1),
  ),
  applies(
    "later",
    "Test it later",
    ["Mod+ArrowDown"],
    () => where(theTransition(), (each) => editing.rivalsOf(each).at(-1) !== each),
    (each) => editing.reordering(each, orderOf(each) + 2),
  ),
  edits("toInterrupt", "Make it an interrupt", [], ofSlot("transitions"), (transition) => {
    const target = statesBelow(machine()).find(({ label }) => label === transition.targets[0]);
    const holdsTarget = (owner: Part) =>
      owner.role !== "state" || !target || statesBelow(owner).includes(target);
    const owner = studio().outline!.lineage(ownerOf(ownerOf(transition))).findLast(holdsTarget)!;
    return editing.changeOrigin(transition, { owner, interrupt: true });
  }),
  applies(
    "initial",
    "Make it the initial state",
    ["i"],
    () => where(theState(), (each) => !each.isInitial && each.slot === "states"),
    ({ path }) => ({ edit: "set_initial", at: path }),
  ),
  edits(
    "final",
    "Set final",
    ["f"],
    () => where(theState(), (each) => !statesOf(each).length),
    (state) => chooseValue(state, "final", (result) => ({ result })),
  ),
  edits(
    "history",
    "Set history",
    ["h"],
    () => where(theState(), (each) => statesOf(each).length),
    (state) => chooseValue(state, "history", (history) => ({ history })),
  ),
  applies(
    "regions",
    "Run its states together, as regions",
    [],
    () => where(selectedOwner(), (each) => statesOf(each).length && !hasRegions(each)),
    ({ path }) => ({ edit: "set_regions", at: path }),
  ),
  applies(
    "states",
    "Run its regions in turn, as states",
    [],
    () => where(selectedOwner(), hasRegions),
    ({ path }) => ({ edit: "set_regions", at: path, regions: false }),
  ),
  edits("group", "Group in a new state", ["Mod+g"], () => some(chosenStates()), editing.groupStates),
  edits("moveInto", "Move into another state", ["m"], () => some(chosenStates()), chooseParent),
  applies(
    "disable",
    "Disable the transition",
    ["Mod+/"],
    disabling(true),
    (parts) => ({ edit: "disable", paths: pathsOf(parts) }),
  ),
  applies(
    "enable",
    "Enable the transition",
    ["Mod+/"],
    disabling(false),
    (parts) => ({ edit: "disable", paths: pathsOf(parts), disabled: false }),
  ),
  applies(
    "delete",
    "Delete",
    ["Delete", "Backspace"],
    () => some([...chosenStates(), ...chosenTransitions()]),
    (parts) => ({ edit: chosenStates().length ? "delete_states" : "remove", paths: pathsOf(parts) }),
  ),
  nudge("left", "ArrowLeft", -1, 0),
  nudge("right", "ArrowRight", 1, 0),
  nudge("up", "ArrowUp", 0, -1),
  nudge("down", "ArrowDown", 0, 1),
  {
    name: "tidy",
    label: "Tidy the chart",
    keys: ["l"],
    isAvailable: () => !!shownChart(),
    run: () => openPicture().tidy().then(() => runCommand("view.fit")),
  },
  {
    name: "menu",
    label: "Show the chart's menu",
    keys: ["Shift+F10", "ContextMenu"],
    isAvailable: () => !!shownChart(),
    run: showMenuByKey,
  },
];

register(...COMMANDS.map((command) => ({ ...command, name: `machine.${command.name}`, area: "canvas" })));
