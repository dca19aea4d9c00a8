/** The debugger's views that the run's own controls read, as in `debugger/views/`, and the view `run`. */

import type { MatchSetup } from "../server/requests.ts";

export interface RunView {
  kind: string;
  /** Its loop is a game's or a window's, so the page can neither stop nor replace it. */
  is_joined: boolean;
  has_board: boolean;
  first_agent: number | null;
  is_crowd: boolean;
  is_replay: boolean;
  /** By followed agent. */
  files: Record<number, string>;
  /** When each followed agent died. */
  deaths: Record<number, number>;
  /** By seat. */
  colours: Record<number, [number, number, number]>;
  match: {
    setup: MatchSetup | null;
    seed: number;
    result: string | null;
    happenings: string[];
    /** From 0 to 1, while playing on runs the round again. */
    playing_on: number | null;
  } | null;
}

export interface AgentView {
  key: number;
  name: string;
  group: string;
  seat: number;
  in_play: boolean;
  activity: string;
}

export interface Ticks {
  first: number;
  shown: number;
  last: number;
  per_second: number;
}

export interface StatusView {
  revision: number;
  is_paused: boolean;
  speed: number;
  why_read_only: string;
  ticks: Ticks | null;
  agents: AgentView[];
  census: Record<string, Record<string, number>>;
}

export interface LaneView {
  spans: { time: number; activity: string }[];
  marks: { tick: number; kind: string }[];
}

export interface SearchView {
  agent: number;
  text: string;
  matches: { start: number; end: number }[];
  current: number | null;
  progress: number | null;
  fault: string;
}

export interface DeathView {
  time: number;
  words: string;
  last_chance: number | null;
  choice: string;
  progress: number | null;
}

export interface NoticeView {
  id: string;
  level: "error" | "warning" | "info" | "success";
  title: string;
  text: string;
  diagnostics: { file: string; line: number; column: number; message: string }[];
  offer: string;
  offer_arguments: Record<string, unknown>;
}
