/** The commands that act on the selected part of what runs, or will run. */

import { type Command, register } from "../commands/registry.ts";
import { run } from "../run/live.ts";
import type { Part } from "../server/document.ts";
import { notify } from "../state/notices.ts";
import { selectedParts } from "../state/selection.ts";
import { useFollowsState } from "./canvas/LiveStatus.tsx";
import {
  breakpointsOn,
  forcedResult,
  forceResult,
  forceState,
  pathsOf,
  toggleBreakpoint,
} from "./canvas/shown.ts";
import { toggleWaiting, useWaiting } from "./canvas/waiting.ts";

const isRun = (part: Part) => pathsOf(part).length > 0;
const canBreak = (part: Part) =>
  run().isRunning ? isRun(part) : ["node", "state", "transition"].includes(part.role);
const hasBreakpoint = (part: Part) => breakpointsOn(part).length > 0 || part.id in useWaiting.getState();
const toggle = (part: Part) => run().isRunning ? toggleBreakpoint(part) : toggleWaiting(part);

function onPart(
  name: string,
  label: string,
  suits: (part: Part) => unknown,
  act: (part: Part) => unknown,
  applies = isRun,
): Command {
  const chosen = () => selectedParts().slice(-1).find((part) => applies(part) && suits(part));
  return { name: `debug.${name}`, label, isAvailable: () => !!chosen(), run: () => act(chosen()!) };
}

const F9 = { keys: ["F9"], worksWhileTyping: true };
const canForce = (result: string) => (part: Part) => part.role === "node" && forcedResult(part) !== result;

register(
  { ...onPart("break", "Break here", (part) => !hasBreakpoint(part), toggle, canBreak), ...F9 },
  {
    ...onPart("unbreak", "Remove the breakpoint", hasBreakpoint, toggle, canBreak),
    ...F9,
  },
  {
    name: "debug.breakHelp",
    label: "Set a breakpoint",
    ...F9,
    isAvailable: () => !selectedParts().slice(-1).some(canBreak),
    run: () =>
      notify(
        "Select a node, state or transition that the bot runs.",
      ),
  },
  onPart("forceState", "Force this state", (part) => part.role === "state", forceState),
  onPart("succeed", "Force success", canForce("success"), (part) => forceResult(part, "success")),
  onPart("fail", "Force failure", canForce("failure"), (part) => forceResult(part, "failure")),
  onPart("release", "Release the forced result", forcedResult, (part) => forceResult(part, null)),
  {
    name: "debug.follow",
    label: "Follow the active state, or stop following",
    isAvailable: () => run().isRunning,
    run: () => useFollowsState.setState((follows) => !follows, true),
  },
);
