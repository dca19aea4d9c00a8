/** A machine as boxes and arrows, with their sizes but not yet their places. */

import { textWidth, wrapCode } from "../../design/measure.ts";
import type { Part } from "../../server/document.ts";
import { GRID, roundUp, type Size } from "../geometry.ts";
import { nameOf } from "../tree/layout.ts";

/** These match `machine.css`. */
const HEAD = 34, ROW = 20, LABEL_LINE = 15;
const MOST_ROWS = 4, NARROWEST = 140, WIDEST = 220, LABEL_WIDEST = 160, MOST_LABEL_LINES = 4;

export interface SummaryRow {
  part: Part;
  depth: number;
}

/** The size of a state with children is that of its heading. */
export interface ChartBox extends Size {
  id: string;
  /** None for a pill: where interrupts start, or a target that is no state, such as `back`. */
  state?: Part;
  /** For the pill where interrupts start, the machine or state that has them. */
  interruptsOf?: Part;
  label: string;
  /** What tells it apart in a layout file. Each word may be a state's name. */
  words: string[];
  rows: SummaryRow[];
  hiddenRows: number;
  children: ChartBox[];
}

/** Its size is its label's, and its id is its transition's. */
export interface ChartArrow extends Size {
  id: string;
  transition: Part;
  source: string;
  targets: string[];
  /** The innermost box that holds the whole arrow. */
  owner: string | null;
  words: string[];
  /** Its place among those that are tested with it, if there are several. */
  order: number | null;
  lines: string[];
}

export class Chart {
  readonly top: ChartBox[];
  /** At any depth, each before its children. */
  readonly boxes: ChartBox[] = [];
  readonly arrows: ChartArrow[] = [];
  readonly #named: Map<string, Part>;
  readonly #boxesById = new Map<string, ChartBox>();
  readonly #arrowsById = new Map<string, ChartArrow>();
  readonly #parents = new Map<string, string | null>();

  constructor(readonly machine: Part) {
    this.#named = new Map(statesBelow(machine).reverse().map((state) => [state.label, state]));
    this.top = this.#boxesIn(machine);
    const index = (box: ChartBox, parent: string | null) => {
      this.boxes.push(box);
      this.#boxesById.set(box.id, box);
      this.#parents.set(box.id, parent);
      box.children.forEach((child) => index(child, box.id));
    };
    this.top.forEach((box) => index(box, null));
    for (const arrow of this.arrows) {
      const ends = [...new Set([arrow.source, ...arrow.targets])];
      const holds = (id: string) => ends.every((end) => end === id || this.ancestors(end).includes(id));
      arrow.owner = [...ends.length > 1 ? [arrow.source] : [], ...this.ancestors(arrow.source)].find(holds) ??
        null;
      this.#parents.set(arrow.id, arrow.owner);
      this.#arrowsById.set(arrow.id, arrow);
    }
  }

  box(id: string | null | undefined): ChartBox | undefined {
    return this.#boxesById.get(id ?? "");
  }

  arrow(id: string | null | undefined): ChartArrow | undefined {
    return this.#arrowsById.get(id ?? "");
  }

  /** Of a box or a label: null at the top, and undefined for what the chart does not have. */
  parent(id: string): string | null | undefined {
    return this.#parents.get(id);
  }

  /** The innermost first. */
  ancestors(id: string): string[] {
    const parent = this.parent(id);
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  /** The ids of all the boxes and labels in a box, at any depth. */
  inside(id: string): string[] {
    if (!this.box(id)?.children.length) return [];
    return [...this.#parents.keys()].filter((each) => this.ancestors(each).includes(id));
  }

  #boxesIn(owner: Part): ChartBox[] {
    const name = owner === this.machine ? [] : [owner.label];
    const any = { ...pill(`${owner.id}-any`, "any state", ["(any)", ...name]), interruptsOf: owner };
    const boxes = transitionsOf(owner, "interrupts").length
      ? [any, ...this.#connect(owner, "interrupts", any)]
      : [];
    // ELK starts from the first box, so the initial state comes out on top.
    const states = statesOf(owner).sort((a, b) => +b.isInitial - +a.isInitial);
    return states.flatMap((state) => {
      const box = stateBox(state, this.#boxesIn(state));
      return [box, ...this.#connect(state, "transitions", box)];
    }).concat(boxes);
  }

  /** Adds the owner's arrows, and gives the pills that they need. */
  #connect(owner: Part, slot: string, source: ChartBox): ChartBox[] {
    const transitions = transitionsOf(owner, slot), pills: ChartBox[] = [];
    transitions.forEach((transition, index) => {
      const { id } = transition, order = transitions.length > 1 ? index + 1 : null;
      const alike = transitions.slice(0, index).filter((each) =>
        `${each.targets}` === `${transition.targets}`
      );
      const words = [
        ...source.words,
        "->",
        ...transition.targets,
        ...alike.length ? [`#${alike.length + 1}`] : [],
      ];
      const targets = [...new Set(transition.targets)].map((name, branch) => {
        const state = this.#named.get(name);
        if (!state) {
          pills.push(pill(`${id}-end-${branch}`, name, [...words, "(end)", ...branch ? [name] : []]));
        }
        return (state ?? pills.at(-1)!).id;
      });
      const label = labelOf(transition, order);
      this.arrows.push({ id, transition, source: source.id, targets, owner: null, words, order, ...label });
    });
    return pills;
  }
}

export function statesOf(owner: Part): Part[] {
  return owner.children.filter((child) => child.role === "state");
}

export function statesBelow(owner: Part): Part[] {
  return statesOf(owner).flatMap((state) => [state, ...statesBelow(state)]);
}

export function transitionsOf(owner: Part, slot: string): Part[] {
  return owner.children.filter((child) => child.role === "transition" && child.slot === slot);
}

export function valueOf(part: Part, key: string): string | undefined {
  return part.values.find((value) => value.key === key)?.text;
}

/** What its heading shows after its name. */
export function badgeOf(state: Part): string {
  const history = valueOf(state, "history");
  return valueOf(state, "final") ?? (history ? history === "deep" ? "H*" : "H" : "");
}

export function noteOf(state: Part): string {
  return state.comment || (valueOf(state, "description") ?? "");
}

export function rowText({ part }: SummaryRow): { slot: string; label: string; detail: string } {
  return {
    slot: ["enter", "exit"].includes(part.slot) ? part.slot : "",
    label: nameOf(part) ?? part.label,
    detail: part.detail,
  };
}

function summaryOf(part: Part, depth: number): SummaryRow[] {
  const nodes = part.children.filter((child) => child.role === "node");
  return nodes.flatMap((node) => [{ part: node, depth }, ...depth < 1 ? summaryOf(node, depth + 1) : []]);
}

function stateBox(state: Part, children: ChartBox[]): ChartBox {
  const all = summaryOf(state, 0);
  // Children are left out first, so that `enter`, `do` and `exit` all show.
  const room = all.length > MOST_ROWS + 1 ? MOST_ROWS - all.filter((row) => !row.depth).length : Infinity;
  const shownChildren = all.filter((row) => row.depth).slice(0, room);
  const rows = all.filter((row) => !row.depth || shownChildren.includes(row));
  const hiddenRows = all.length - rows.length;
  const lines = rows.length + (hiddenRows ? 1 : 0) + (noteOf(state) ? 1 : 0);
  const badge = badgeOf(state);
  const title = 64 + textWidth(state.label, "title") + (badge ? 18 + textWidth(badge, "code") : 0);
  const body = Math.max(
    children.length ? 0 : NARROWEST,
    noteOf(state) ? 20 + textWidth(noteOf(state), "body") : 0,
    ...rows.map((row) => 42 + 14 * row.depth + textWidth(Object.values(rowText(row)).join(" "), "body")),
  );
  const width = roundUp(Math.max(Math.min(title, 2 * WIDEST), Math.min(body, WIDEST)), 2 * GRID);
  const height = roundUp(HEAD + lines * ROW + (lines ? 10 : 0));
  return {
    id: state.id,
    state,
    label: state.label,
    words: [state.label],
    rows,
    hiddenRows,
    children,
    width,
    height,
  };
}

function pill(id: string, label: string, words: string[]): ChartBox {
  const width = roundUp(Math.min(WIDEST, 24 + textWidth(label, "body")), 2 * GRID);
  return { id, label, words, rows: [], hiddenRows: 0, children: [], width, height: 2 * GRID };
}

/** The trigger, wrapped, and then what the transition does. */
function labelOf(transition: Part, order: number | null): Size & { lines: string[] } {
  const isShort = textWidth(transition.label, "code") <= LABEL_WIDEST;
  const lines = (isShort ? [transition.label] : transition.label.split(/ (?=(?:when|for|after) )/)).flatMap((
    text,
  ) => wrapCode(text, LABEL_WIDEST));
  if (lines.splice(MOST_LABEL_LINES).length) lines.push(`${lines.pop()} …`);
  const widest = Math.min(LABEL_WIDEST + 40, Math.max(...lines.map((line) => textWidth(line, "code"))));
  const effects = transition.children.map(effectText);
  const width = Math.max(
    widest,
    ...effects.map((text) => Math.min(LABEL_WIDEST + 20, textWidth(text, "code"))),
  );
  return {
    lines,
    width: roundUp(width + 14 + (order ? 19 : 0), 2 * GRID),
    height: roundUp(LABEL_LINE * (lines.length + effects.length) + 4),
  };
}

export function effectText(node: Part): string {
  const { label, detail, children } = node;
  return `/ ${
    children.length ? children.map((child) => child.label).join(", ") : `${label} ${detail}`.trim()
  }`;
}
