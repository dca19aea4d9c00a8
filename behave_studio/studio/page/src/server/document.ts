/** What the server says about a file. `server/document/records.py` describes each field. */

export type KeyPath = readonly (string | number)[];
export type TextRange = readonly [number, number];
export type NodeCategory = "flow" | "action" | "condition" | "link" | "machine" | "built-in" | "broken";
export type FlowIcon = "in-turn" | "fallback" | "drawn" | "scored" | "together" | "branch";

export interface Target {
  file: string;
  path: KeyPath;
}

export interface WrittenValue {
  key: string;
  group: "argument" | "option" | "modifier" | "key";
  path: KeyPath;
  range: TextRange;
  text: string;
  items: string[] | null;
  entries: WrittenValue[];
}

export interface Part extends Target {
  id: string;
  role: "file" | "definition" | "node" | "state" | "transition" | "item";
  range: TextRange;
  slot: string;
  label: string;
  kind: string;
  category: NodeCategory | null;
  icon: FlowIcon | null;
  detail: string;
  comment: string;
  values: WrittenValue[];
  children: Part[];
  childrenPath: KeyPath | null;
  isOrdered: boolean;
  isDisabled: boolean;
  isInitial: boolean;
  targets: string[];
  mistakes: number[];
  refersTo: Target | null;
  overrides: Target | null;
}

export interface Mistake {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string;
  file: string;
  line: number;
  column: number;
  range: TextRange | null;
}

export interface FormField {
  key: string;
  control: "expression" | "text" | "flag" | "choice" | "names" | "node" | "nodes" | "mapping" | "list";
  expects: string;
  help: string;
  choices: string[];
  isRequired: boolean;
  onlyUnder: string | null;
  form: string | null;
  default: string;
  holds: { noun: string; isNamed: boolean; inner: string | null } | null;
}

export interface PaletteEntry {
  name: string;
  category: NodeCategory;
  icon?: FlowIcon | null;
  help: string;
  arguments: FormField[];
  options: FormField[];
}

export interface DocumentView {
  mistakes: Mistake[];
  top: Part | null;
  host: string;
  palette: PaletteEntry[];
  forms: Record<string, FormField[]>;
}
