/** Keeps the canvas in step with the followed agent, and says in its top bar whose decision it shows. */

import { useEffect, useState } from "react";
import { create } from "zustand";
import { decorate, useInSight } from "../../canvas/decorations.ts";
import { Icon } from "../../design/Icon.tsx";
import { run, useRun, useView } from "../../run/live.ts";
import { report } from "../../state/notices.ts";
import { studio, useStudio } from "../../state/store.ts";
import { type BreakpointView, type StatusesView, type StopView, useAgentView } from "../views.ts";
import { decorationsOf } from "./decorate.ts";
import { place, type Placement, reveal } from "./placement.ts";
import { type Shown, useShown } from "./shown.ts";

const NO_BREAKPOINTS: BreakpointView[] = [];
export const useFollowsState = create<boolean>(() => false);

useShown.subscribe((shown) => decorate("live", shown ? decorationsOf(shown) : undefined));
useShown.subscribe((shown) => useInSight.setState(shown ? innermostState(shown) : undefined, true));

export function LiveStatus() {
  const number = useRun((state) => state.number);
  return number !== null && <RunStatus key={number} />;
}

function RunStatus() {
  const statuses = useAgentView<StatusesView>({ view: "statuses" }, 15);
  const breakpoints = useView<BreakpointView[]>({ view: "breakpoints" }, 2) ?? NO_BREAKPOINTS;
  const placement = usePlacement(statuses?.version);
  const name = useRun(({ status, agent }) => status?.agents.find(({ key }) => key === agent)?.name);
  const follows = useFollowsState();
  const activeState = useShown((shown) => follows && shown ? innermostState(shown) : undefined);
  useRevealedStop();

  useEffect(() => {
    // While a new version is being placed, the last decision stays, so that nothing flickers.
    if (statuses && placement?.version === statuses.version) {
      useShown.setState({ statuses, placement, breakpoints }, true);
    }
  }, [statuses, placement, breakpoints]);
  useEffect(() => () => useShown.setState(null, true), []);
  useEffect(() => void (activeState && useStudio.setState({ scope: activeState })), [activeState]);

  if (!statuses || !placement) return null;
  if (!placement.runsFile) {
    return (
      <button
        type="button"
        className="live-status"
        onClick={() => run().follow(run().agent!).catch(report)}
      >
        <span className="row-label">Show what {name} runs</span>
      </button>
    );
  }
  return (
    <div className="live-status" data-live data-tone={statuses.is_in_play ? "warning" : "built-in"}>
      <Icon name={statuses.is_in_play ? "dot" : "ring"} />
      <button
        type="button"
        className="row-label"
        title="Select what is active"
        onClick={() => revealActive(statuses)}
      >
        {name}, {statuses.is_in_play ? "" : "last decision, "}
        {statuses.time.toFixed(1)} s
      </button>
      {Object.keys(statuses.states).length > 0 && (
        <button
          type="button"
          className="chip"
          aria-pressed={follows}
          title="Go inside whichever state is active"
          onClick={() => useFollowsState.setState(!follows, true)}
        >
          Follow
        </button>
      )}
    </div>
  );
}

function usePlacement(version: number | undefined): Placement | undefined {
  const outline = useStudio((state) => state.outline);
  const [placement, setPlacement] = useState<Placement>();
  useEffect(() => {
    let isWanted = true;
    if (version === undefined || !outline) return;
    place(studio().file!, version).then(
      (found) => isWanted && setPlacement(found),
      // The run has ended, or the version has been replaced, and another answer will follow.
      () => {},
    );
    return () => void (isWanted = false);
  }, [version, outline]);
  return placement;
}

/** Goes to the agent and the part whose breakpoint has paused the game. */
function useRevealedStop(): void {
  const stop = useView<StopView | null>({ view: "stop" }, 2);
  useEffect(() => {
    if (!stop) return;
    const followed = stop.agent === run().agent ? Promise.resolve() : run().follow(stop.agent);
    followed.then(() => stop.path === null ? undefined : reveal(stop.path, stop.version)).catch(report);
  }, [stop?.agent, stop?.time, stop?.breakpoint]);
}

/** The id of the last active state that has a tree in this file. */
function innermostState({ statuses, placement }: Shown): string | undefined {
  const states = Object.keys(statuses.states).map((path) =>
    studio().outline?.part(placement.byPath.get(path)?.id)
  );
  return states.findLast((state) => state?.children.some(({ slot }) => slot === "do"))?.id;
}

/** The innermost active state, or with none, the innermost node that is running. */
function revealActive({ states, parts, version }: StatusesView): void {
  const path = Object.keys(states).at(-1) ??
    Object.keys(parts).findLast((path) => parts[path]!.sign === "running");
  if (path) reveal(path, version).catch(report);
}
