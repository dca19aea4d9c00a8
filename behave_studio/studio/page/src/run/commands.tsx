/** The commands that start a run and move through its time. */

import { register } from "../commands/registry.ts";
import { showDialog } from "../design/Dialog.tsx";
import { Picker } from "../design/Picker.tsx";
import { request } from "../server/connection.ts";
import { notify, report } from "../state/notices.ts";
import { studio } from "../state/store.ts";
import { debug, run } from "./live.ts";
import { useLiveEdits } from "./liveEdits.ts";
import { askForSetup } from "./SetupDialog.tsx";
import { openMoment, runAgain, runOpenFile, stopRun } from "./starting.ts";

const isFree = () => !run().about?.is_joined;
const canStart = () => isFree() && studio().file !== null;
const isRunning = () => run().status !== undefined;
const hasPast = () => Boolean(run().status?.ticks);
const hasAgentsPast = () => hasPast() && run().agent !== null;
const hasSetup = () => Boolean(run().about?.match?.setup);
const send = (command: string) => () => debug({ command });
const sendForAgent = (command: string) => () => debug({ command, agent: run().agent });

export function canPlayOn({ status, about } = run()): boolean {
  return Boolean(status?.ticks && (about?.is_replay || status.ticks.shown < status.ticks.last));
}

async function chooseRecording(): Promise<void> {
  const names = await request("list_recordings", {});
  if (!names.length) return notify("This folder has no recordings. `play --record FILE` makes one.");
  const choices = names.map((label) => ({
    label,
    pick: () => openMoment({ recording: label }).catch(report),
  }));
  showDialog("Recordings", <Picker prompt="Open a recording" choices={choices} />);
}

register(...[
  { name: "run.start", label: "Run", keys: ["F5"], isAvailable: canStart, run: runOpenFile },
  {
    name: "run.stop",
    label: "Stop the run",
    keys: ["Shift+F5"],
    isAvailable: () => isRunning() && isFree(),
    run: stopRun,
  },
  { name: "run.setup", label: "Set up a match", isAvailable: canStart, run: askForSetup },
  {
    name: "run.again",
    label: "Run again with the same seed",
    isAvailable: hasSetup,
    run: () => runAgain("same"),
  },
  {
    name: "run.reseed",
    label: "Run again with a new seed",
    isAvailable: hasSetup,
    run: () => runAgain("new"),
  },
  { name: "run.recording", label: "Open a recording", isAvailable: isFree, run: chooseRecording },
  {
    name: "run.liveEdits",
    label: "Switch live edits on or off",
    run: () => useLiveEdits.setState(({ isOn }) => ({ isOn: !isOn })),
  },
  {
    name: "time.pause",
    label: "Pause or play",
    keys: ["F6"],
    isAvailable: isRunning,
    run: () => debug({ command: run().status!.is_paused ? "play" : "pause" }),
  },
  {
    name: "time.previousDecision",
    label: "Back one decision",
    keys: ["F7"],
    isAvailable: hasAgentsPast,
    run: sendForAgent("previous_decision"),
  },
  {
    name: "time.nextDecision",
    label: "Step one decision",
    keys: ["F8"],
    isAvailable: isRunning,
    run: sendForAgent("step_decision"),
  },
  {
    name: "time.previousTick",
    label: "Back one tick",
    keys: ["Shift+F7"],
    isAvailable: hasPast,
    run: () => debug({ command: "seek", tick: run().status!.ticks!.shown - 1 }),
  },
  {
    name: "time.nextTick",
    label: "Step one tick",
    keys: ["Shift+F8"],
    isAvailable: isRunning,
    run: send("step_tick"),
  },
  { name: "time.now", label: "Back to now", isAvailable: hasPast, run: send("to_present") },
  {
    name: "time.playOn",
    label: "Play on from here",
    keys: ["F10"],
    isAvailable: canPlayOn,
    run: send("play_on"),
  },
  {
    name: "time.search",
    label: "Find in this round",
    keys: ["Alt+f"],
    isAvailable: hasAgentsPast,
    run: () => document.querySelector<HTMLInputElement>(".round-search input")?.select(),
  },
  {
    name: "time.keep",
    label: "Keep this moment as a test",
    isAvailable: hasAgentsPast,
    run: sendForAgent("keep_as_test"),
  },
].map((command) => ({ ...command, worksWhileTyping: true })));
