/** The decision that the canvas shows, and the commands that act on a drawn part of it. */

import { create } from "zustand";
import { debug, run } from "../../run/live.ts";
import type { Part } from "../../server/document.ts";
import type { BreakpointView, StatusesView } from "../views.ts";
import type { Placement } from "./placement.ts";

export interface Shown {
  statuses: StatusesView;
  /** Of the same version. */
  placement: Placement;
  breakpoints: BreakpointView[];
}

export const useShown = create<Shown | null>(() => null);

export function pathsOf(part: Part, shown = useShown.getState()): string[] {
  return shown?.placement.pathsOf(part.id) ?? [];
}

export function breakpointsOn(part: Part, shown = useShown.getState()): number[] {
  return pathsOf(part, shown).flatMap((path) => shown!.statuses.breakpoints[path] ?? []);
}

export function forcedResult(part: Part, shown = useShown.getState()): string | undefined {
  return pathsOf(part, shown).map((path) => shown!.statuses.forced[path]).find(Boolean);
}

export async function toggleBreakpoint(part: Part): Promise<void> {
  const set = breakpointsOn(part);
  if (set.length) {
    await Promise.all(set.map((breakpoint) => debug({ command: "remove_breakpoint", breakpoint })));
  } else await doTo(pathsOf(part), { command: "break_on_part" });
}

/** In a named tree, for every call of it. Null releases it. */
export function forceResult(part: Part, result: string | null): Promise<void> {
  return doTo(pathsOf(part), { command: "force_result", result });
}

export function forceState(part: Part): Promise<void> {
  const { placement, statuses } = useShown.getState()!;
  return doTo([placement.shownPath(part.id, statuses)!], { command: "force_state" });
}

async function doTo(paths: string[], command: { command: string; result?: string | null }): Promise<void> {
  const version = useShown.getState()?.statuses.version, { agent } = run();
  for (const path of paths) if (await debug({ ...command, agent, version, path })) return;
}
