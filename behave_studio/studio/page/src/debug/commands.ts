/** The commands that act on the selected part of what runs. */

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

function onPart(
  name: string,
  label: string,
  suits: (part: Part) => unknown,
  act: (part: Part) => unknown,
): Command {
  const chosen = () => selectedParts().slice(-1).find((part) => pathsOf(part).length && suits(part));
  return { name: `debug.${name}`, label, isAvailable: () => !!chosen(), run: () => act(chosen()!) };
}

const F9 = { keys: ["F9"], worksWhileTyping: true };
const canForce = (result: string) => (part: Part) => part.role === "node" && forcedResult(part) !== result;

register(
  { ...onPart("break", "Break here", (part) => !breakpointsOn(part).length, toggleBreakpoint), ...F9 },
  {
    ...onPart("unbreak", "Remove the breakpoint", (part) => breakpointsOn(part).length, toggleBreakpoint),
    ...F9,
  },
  {
    name: "debug.breakHelp",
    label: "Set a breakpoint",
    ...F9,
    isAvailable: () => !selectedParts().slice(-1).some((part) => pathsOf(part).length),
    run: () =>
      notify(
        run().isRunning ? "Select a node, state or transition that the bot runs." : "Run the bot first.",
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
