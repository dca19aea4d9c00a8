/** The bench's views, as in `server/bench/bench_run.py` and `lab/bench/controls.py`. */

/** As a test file would have it. A thing is its name, "none", or `{name: {field: value}}`. */
export type Plain = boolean | number | string | null | Plain[] | { [key: string]: Plain };

export interface ValueShape {
  kind: "flag" | "number" | "text" | "choice" | "thing" | "list" | "tile";
  blank: Plain;
  choices: string[];
  fields: NamedShape[];
  item: ValueShape | null;
}

export interface NamedShape {
  name: string;
  help: string;
  shape: ValueShape;
}

export interface SenseControl extends NamedShape {
  isUsed: boolean;
  argument: NamedShape | null;
}

export interface EventControl {
  name: string;
  help: string;
  isUsed: boolean;
  fields: NamedShape[];
}

export interface ActionControl {
  name: string;
  help: string;
  canLast: boolean;
  usualResult: string;
  gives: ValueShape | null;
}

export interface BenchControls {
  senses: SenseControl[];
  events: EventControl[];
  actions: ActionControl[];
}

export interface BenchView {
  file: string;
  time: number;
  senses: Record<string, Plain>;
  actions: Record<string, Plain>;
  /** The senses that the latest decision read. */
  read: string[];
  running: string[];
  /** After the start, and still to come. */
  steps_taken: number;
  steps_to_come: number;
  was_edited: boolean;
}

/** The keys of a scripted test's step. */
export type BenchStep = Partial<Record<"senses" | "actions" | "finish" | "send", Plain>>;
export type BenchMove = "second" | "take_back" | "play_again" | "start_over";

export interface KeptScript {
  file: string;
  text: string;
  /** Empty if it passes. */
  failure: string;
}
