/** Each request's params and result, as in `server/requests/table.py`, and what the server pushes. */

import type { BenchMove, BenchStep, KeptScript } from "../bench/records.ts";
import type { Baseline, JobKind, Side, Update } from "../evidence/records.ts";
import type { DocumentView, KeyPath } from "./document.ts";

export interface FileEntry {
  file: string;
  uri: string;
  name: string;
  kind: string;
  bundledWith: string | null;
}

export interface Draft {
  file: string;
  /** Null once there are no unsaved edits. */
  text: string | null;
  base: string;
}

/** A row of `language/edits/table.py`, with its fields. */
export type Edit = { edit: string } & Record<string, unknown>;

export interface EditResult {
  /** `before` is the text that the changes were worked out for. */
  files: { file: string; before: string; changes: { from: number; to: number; insert: string }[] }[];
  select: KeyPath | null;
  notes: string[];
  clipboard: string | null;
}

/** Top left corners, by name. */
export interface MachineLayout {
  states: Record<string, [number, number]>;
  labels: Record<string, [number, number]>;
}

export interface Offer {
  label: string;
  summary: string;
  help: string;
}

export interface Curve {
  function: string;
  input: string;
  points: [number, number][];
  corners: [number, number][];
  note: string;
}

export type NewFileKind = "starter" | "extend" | "copy";

export interface SeatChoice {
  file: string;
  preset: string | null;
  team: number | null;
}

/** The first seat is the bot that is being worked on. With no seed, each run has a new one. */
export interface MatchSetup {
  seats: SeatChoice[];
  level: string | null;
  rules?: string | null;
  seed: number | null;
}

export interface MatchChoices {
  bots: string[];
  levels: string[];
  rules: string[];
  opponents: string[];
  /** Its seats are not alike, so their number is fixed. */
  hasRoles: boolean;
}

/** By file, the texts that play in place of the saved ones. */
export type UnsavedTexts = Record<string, string>;

/** `server/document/running_parts.py` describes each field. */
export interface RunningParts {
  ids: (string | null)[];
  calls: number[];
  edited: string[];
  runsFile: boolean;
}

export interface Requests {
  start: [
    Record<string, never>,
    { folder: string; hosts: string[]; asked: string | null; drafts: Draft[] },
  ];
  showcase: [Record<string, never>, string | null];
  list: [Record<string, never>, FileEntry[]];
  read: [{ file: string }, { entry: FileEntry; text: string; version: string }];
  save: [{ file: string; text: string; base: string }, string];
  create: [{ name: string; how: NewFileKind; source: string | null }, string];
  keep_draft: [Draft, null];
  read_layout: [{ file: string }, Record<string, MachineLayout>];
  save_layout: [{ file: string; machine: string; layout: MachineLayout | null; replaces: string }, null];
  view: [{ file: string; text: string }, DocumentView];
  edit: [{ file: string; text: string; edit: Edit }, EditResult];
  complete: [
    { file: string; text: string; edit: Edit; field: string; before: string; after: string },
    Offer[],
  ];
  curves: [{ expression: string; params: Record<string, string> }, Curve[]];
  run_tests: [{ number: number; about: string | null }, null];
  compare: [{ number: number; contest: { setup: MatchSetup; rounds: number }; baseline: Baseline }, null];
  measure_usage: [{ number: number; contest: { setup: MatchSetup; rounds: number } }, null];
  stop_job: [{ kind: JobKind }, null];
  open_finding: [{ number: number; words: string; side: Side }, null];
  start_bench: [{ file: string; unsaved: UnsavedTexts }, null];
  change_bench: [{ step: BenchStep }, null];
  move_bench: [{ move: BenchMove }, null];
  keep_bench: [{ name: string }, KeptScript];
  lsp: [{ message: string }, null];
  start_match: [{ setup: MatchSetup; unsaved: UnsavedTexts; adds_opponents?: boolean }, null];
  match_choices: [{ file: string }, MatchChoices];
  presets: [{ file: string }, string[]];
  list_recordings: [Record<string, never>, string[]];
  open_recording: [{ file: string; round?: number; seconds?: number; agent?: number }, null];
  open_test: [{ file: string; unsaved: UnsavedTexts; name?: string; seed?: number }, null];
  locate: [{ file: string; version: number }, RunningParts];
  waiting_breakpoints: [{ bot: string; file: string }, Record<string, boolean>];
  toggle_breakpoint: [{ bot: string; file: string; part: string }, null];
  param_change: [
    { file: string; text: string; name: string; value: boolean | number | string; preset: string | null },
    { from: number; to: number; insert: string },
  ];
  stop_run: [Record<string, never>, null];
  watch: [
    { views: Record<number, { request: object; per_second: number }>; room: [number, number] | null },
    number | null,
  ];
  debug: [{ command: object }, { error: string; is_told: boolean }];
  ask_view: [{ request: object }, unknown];
  agent_at: [{ x: number; y: number }, number | null];
  apply_edits: [{ unsaved: UnsavedTexts }, null];
}

/** `connected` and `disconnected` come from the connection itself. */
export interface ServerEvents {
  connected: null;
  disconnected: null;
  disk_changed: null;
  evidence: { kind: JobKind; number: number; update: Update };
  run_changed: number | null;
  /** Views and the board's picture: see `server/run/viewer.py`. */
  push: ArrayBuffer;
  lsp: string;
}
