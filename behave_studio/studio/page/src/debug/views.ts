/** The debugger's views that are read here. `debugger/views/` describes each field. */

import { useRun, useView, type ViewRequest } from "../run/live.ts";

export type Value = boolean | number | string | null;
export type Sign =
  | "running"
  | "success"
  | "failure"
  | "stopped"
  | "halted"
  | "fault"
  | "fired"
  | "refused"
  | "blocked"
  | "idle";
export type Verdict =
  | "running"
  | "succeeded"
  | "failed"
  | "refused"
  | "halted"
  | "not reached"
  | "fired"
  | "holds"
  | "active"
  | "left";

export interface PartView {
  path: string;
  parent: string | null;
  file: string;
}

export interface PartStatusView {
  sign: Sign;
  outcome: string;
  reason: string;
  conditions: { key: string; text: string; holds: boolean; read: string }[];
  score: { text: string; share: number; is_chosen: boolean } | null;
}

export interface StatusesView {
  version: number;
  time: number;
  is_in_play: boolean;
  states: Record<string, number>;
  last_transition: string | null;
  parts: Record<string, PartStatusView>;
  breakpoints: Record<string, number>;
  forced: Record<string, string>;
}

export interface WhyView {
  version: number;
  time: number;
  headline: string;
  lines: { part: string; verdict: Verdict; subject: string; because: string; depth: number }[];
}

export interface PartDetailsView {
  within: string;
  verdict: Verdict;
  because: string;
  read: string[];
}

export interface BreakpointView {
  id: number;
  kind: "part" | "memory" | "expression" | "fault";
  file: string | null;
  target: string;
  label: string;
  trigger: string;
  triggers: string[];
  is_on: boolean;
  hits: number;
  lost: string;
  place: string;
}

export interface StopView {
  agent: number;
  time: number;
  breakpoint: number;
  version: number;
  path: string | null;
}

export interface VariableView {
  name: string;
  description: string;
  accepts: string;
  is_editable: boolean;
  value: Value;
  in_file: Value;
}

export interface ParamView extends VariableView {
  options: Value[];
  slider: [low: number, high: number, step: number] | null;
  saves_to: string;
  file: string;
  preset: string | null;
  was: Value;
}

export interface MemoryView extends VariableView {
  is_shared: boolean;
  lasts_match: boolean;
}

export interface LogLineView {
  time: number;
  tick: number | null;
  kind: "state" | "event" | "log" | "fault";
  text: string;
  repeats: number;
}

export interface GroupView {
  group: string;
  seat: number;
  agents: number;
  states: Record<string, number>;
}

export interface MapView {
  name: string;
  is_layer: boolean;
  about: string;
  params: string[];
}

export interface MapTilesView {
  tiles: [x: number, y: number, value: number][];
  texts: string[];
  low: number;
  high: number;
  progress: number | null;
  is_retuned: boolean;
}

export interface TileView {
  value: string;
  parts: { name: string; adds: string }[];
}

export interface ScoreView {
  text: string;
  short: string;
  value: number | null;
}

export interface CandidateView {
  label: string;
  tile: [number, number] | null;
  verdict: "chosen" | "outscored" | "refused" | "fault";
  because: string;
  score: ScoreView | null;
  parts: (ScoreView & { name: string; expression: string; read: string })[];
}

export interface QueryView {
  name: string;
  description: string;
  file: string;
  source: string;
  part_names: string[];
  params: string[];
  is_fresh: boolean;
  can_preview: boolean;
  time: number | null;
  reading: number;
  headline: string;
  rows: CandidateView[];
  more: string;
}

export interface SketchView {
  kind: string;
  places: [number, number][];
}

/** A view of the followed agent. */
export function useAgentView<View>(request: ViewRequest | null, perSecond = 10): View | undefined {
  const agent = useRun((state) => state.agent);
  return useView<View>(request && agent !== null ? { ...request, agent } : null, perSecond);
}
