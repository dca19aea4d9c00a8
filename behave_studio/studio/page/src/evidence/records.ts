/** What the jobs of `server/evidence/` send. Each update has some of a report's keys. */

import type { Mistake } from "../server/document.ts";

export interface PartPlace {
  file: string;
  line: number;
  role: "node" | "state" | "transition" | "query";
  range: [number, number] | null;
}

export interface PartMark {
  place: PartPlace;
  isReached: boolean;
  usage: [runs: number, failures: number, share: number] | null;
}

export interface ShadedBot {
  name: string;
  file: string;
  counts: Record<string, [reached: number, total: number]>;
  gaps: { label: string; place: PartPlace }[];
}

export interface Shading {
  bots: ShadedBot[];
  marks: PartMark[];
  /** By file, the text that the places count in. */
  texts: Record<string, string>;
}

export interface TestResult {
  name: string;
  file: string;
  line: number;
  isScripted: boolean;
  seeds: number;
  failedSeeds: number[];
  failures: Mistake[];
}

export interface FigureChange {
  name: string;
  old: number;
  new: number;
  interval: [number, number] | null;
  isClear: boolean;
}

export interface Findings {
  rounds: number;
  verdict: "better" | "worse" | "unclear" | "identical";
  score: FigureChange;
  moreRounds: [rounds: number, change: number] | null;
  counters: FigureChange[];
  deaths: FigureChange[];
}

export type Side = "old" | "new";

export interface Finding extends Record<Side, { outcome: "win" | "draw" | "loss"; explanation: string[] }> {
  words: string;
  rounds: number;
  outcomes: string;
  gain: number;
  place: PartPlace | null;
  seconds: number;
  params: string[];
}

export interface Report {
  /** The page's own, which each update carries. */
  number: number;
  status: "working" | "done" | "stopped" | "failed";
  error: string;
  /** The file that it is about, or null for the whole folder. */
  about: string | null;
  done: number;
  /** Null until it is known. */
  total: number | null;
  mistakes: Mistake[];
  tests: TestResult[];
  shading?: Shading;
  /** Won-drew-lost: of the old version and the new, or of the one bot. */
  records?: string[];
  baseline?: Baseline;
  findings?: Findings;
  groups?: Finding[];
  changed?: number;
  texts?: Record<string, string>;
}

export type ContestKind = "comparison" | "usage";
export type JobKind = "tests" | ContestKind;
export type Baseline = "saved" | "committed";
export type Update = Partial<Report> & { test?: TestResult; ended?: string };
