/** Registers the chart's commands. Those here are for the whole chart, or for any selection on it. */

import { type Command, register, runCommand } from "../../../commands/registry.ts";
import type { Part } from "../../../server/document.ts";
import { applyEdit } from "../../../state/edits.ts";
import { notify } from "../../../state/notices.ts";
import { select } from "../../../state/selection.ts";
import { openStatus, studio } from "../../../state/store.ts";
import { copyAsYaml, onPaste, sourceOf } from "../../clipboard.ts";
import { statesOf } from "../chart.ts";
import { canEditChart, canStartMachine, keysPath, shownChart, startMachine } from "../editing.ts";
import { openPicture } from "../layout/arrangement.ts";
import { GRID } from "../../geometry.ts";
import { showMenuByKey } from "./menu.ts";
import { STATE_COMMANDS } from "./states.ts";
import { chosenParts, directCommand, editCommand, oneState, pathsOf, shownMachine } from "./subjects.ts";
import { TRANSITION_COMMANDS } from "./transitions.ts";

const isShown = () => !!shownChart();
const deletion = (parts: Part[]) => ({ edit: "delete_states", paths: pathsOf(parts) });

/** States come as a mapping, and go beside a selected state that has none inside. A list goes into it. */
function paste(yaml: string): Promise<unknown> {
  return applyEdit(() => {
    const state = oneState(), isBeside = state && !statesOf(state).length && !/^-/m.test(yaml);
    const into = isBeside ? studio().outline!.parent(state)! : state ?? shownMachine();
    return { edit: "paste", at: keysPath(into), yaml, source: sourceOf(yaml) };
  });
}

onPaste(canEditChart, paste);

function nudge(direction: string, x: number, y: number): Command {
  return {
    name: `nudge${direction}`,
    label: `Move ${direction.toLowerCase()} on the chart`,
    keys: [`Shift+Arrow${direction}`],
    isAvailable: () => !!chosenParts(),
    run: () => openPicture().move(chosenParts()!.map(({ id }) => id), { x: 2 * GRID * x, y: 2 * GRID * y }),
  };
}

const CHART_COMMANDS: Command[] = [
  { name: "start", label: "Start a machine", isAvailable: canStartMachine, run: startMachine },
  {
    name: "override",
    label: "Override the machine in this file",
    isAvailable: () => isShown() && !canEditChart() && !openStatus()?.entry.bundledWith,
    run: () => applyEdit({ edit: "override", at: studio().outline!.root!.path }),
  },
  directCommand({
    name: "delete",
    label: "Delete",
    keys: ["Delete", "Backspace"],
    subject: chosenParts,
    edit: deletion,
  }),
  editCommand({
    name: "cut",
    label: "Cut",
    keys: ["Mod+x"],
    subject: chosenParts,
    async run(parts) {
      const { text } = studio().outline!;
      await copyAsYaml(parts);
      // What led to them is kept, for when they are pasted again.
      await applyEdit(() =>
        studio().outline?.text === text ? { ...deletion(parts), transitions: "keep" } : null
      );
    },
  }),
  {
    name: "copy",
    label: "Copy as YAML",
    keys: ["Mod+c"],
    isAvailable: () => !!chosenParts(),
    run: () => copyAsYaml(chosenParts()!).then(() => notify("Copied as YAML.")),
  },
  {
    name: "paste",
    label: "Paste",
    keys: ["Mod+v"],
    leavesKeysToBrowser: true,
    isAvailable: canEditChart,
    run: async () => paste(await navigator.clipboard.readText()),
  },
  {
    name: "selectAll",
    label: "Select all the states",
    keys: ["Mod+a"],
    isAvailable: isShown,
    run: () => select(statesOf(shownMachine())),
  },
  nudge("Left", -1, 0),
  nudge("Right", 1, 0),
  nudge("Up", 0, -1),
  nudge("Down", 0, 1),
  {
    name: "tidy",
    label: "Tidy the chart",
    keys: ["l"],
    isAvailable: isShown,
    // The canvas must draw the new places before it can fit them.
    run: () => openPicture().tidy().then(() => requestAnimationFrame(() => runCommand("view.fit"))),
  },
  {
    name: "menu",
    label: "Show the chart's menu",
    keys: ["Shift+F10", "ContextMenu"],
    isAvailable: isShown,
    run: showMenuByKey,
  },
];

register(
  ...[...STATE_COMMANDS, ...TRANSITION_COMMANDS, ...CHART_COMMANDS]
    .map((command) => ({ ...command, name: `machine.${command.name}`, area: "canvas" })),
);
