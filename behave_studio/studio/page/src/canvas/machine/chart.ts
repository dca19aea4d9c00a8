/** A machine as boxes and arrows, with their sizes but not yet their places. */

import { textWidth } from "../../design/measure.ts";
import type { Part } from "../../server/document.ts";

export const HEAD = 36;
const ROW = 20, MOST_ROWS = 6, NARROWEST = 150, WIDEST = 230, LABEL_WIDEST = 170, LABEL_LINE = 15;

export interface SummaryRow {
  part: Part;
  depth: number;
}

export interface ChartBox {
  id: string;
  /** None for a pill: where interrupts start, or a target that is no state, such as `back`. */
  state?: Part;
  label: string;
  rows: SummaryRow[];
  hiddenRows: number;
  /** For a state with children, of its heading alone. */
  width: number;
  height: number;
  children: ChartBox[];
}

export interface ChartArrow {
  id: string;
  transition: Part;
  source: string;
  target: string;
  /** Its place among those that are tested with it, if there are several. */
  order: number | null;
  width: number;
  height: number;
}

export function chartOf(machine: Part): { boxes: ChartBox[]; arrows: ChartArrow[] } {
  const named = new Map(statesBelow(machine).reverse().map((state) => [state.label, state]));
  const arrows: ChartArrow[] = [];

  /** Adds the owner's arrows, and gives the pills that they need. */
  function connect(owner: Part, slot: string, source: string): ChartBox[] {
    const transitions = owner.children.filter((child) => child.role === "transition" && child.slot === slot);
    return transitions.flatMap((transition, index) =>
      (transition.targets.length ? transition.targets : [null]).flatMap((name, branch) => {
        const id = `${transition.id}-${branch}`;
        const target = name === null ? source : named.get(name)?.id;
        const order = transitions.length > 1 ? index + 1 : null;
        arrows.push({
          id,
          transition,
          source,
          target: target ?? `${id}-end`,
          order,
          ...labelSize(transition, order),
        });
        return target ? [] : [pill(`${id}-end`, name!)];
      })
    );
  }

  function inside(owner: Part): ChartBox[] {
    const any = `${owner.id}-any`;
    const hasInterrupts = owner.children.some((child) => child.slot === "interrupts");
    const states = owner.children.filter((child) => child.role === "state");
    return [
      ...states.flatMap((
        state,
      ) => [stateBox(state, inside(state)), ...connect(state, "transitions", state.id)]),
      ...hasInterrupts ? [pill(any, "any state"), ...connect(owner, "interrupts", any)] : [],
    ];
  }

  return { boxes: inside(machine), arrows };
}

export function triggerOf(transition: Part): string {
  return transition.label + transition.children.map((node) => ` / ${node.label}`).join("");
}

function statesBelow(owner: Part): Part[] {
  return owner.children.filter((child) => child.role === "state").flatMap((
    state,
  ) => [state, ...statesBelow(state)]);
}

function summaryOf(part: Part, depth: number): SummaryRow[] {
  const nodes = part.children.filter((child) => child.role === "node");
  return nodes.flatMap((node) => [{ part: node, depth }, ...depth < 1 ? summaryOf(node, depth + 1) : []]);
}

function stateBox(state: Part, children: ChartBox[]): ChartBox {
  const all = summaryOf(state, 0);
  const rows = all.length > MOST_ROWS + 1 ? all.slice(0, MOST_ROWS) : all;
  const hiddenRows = all.length - rows.length;
  const lines = rows.length + (hiddenRows ? 1 : 0) + (state.comment ? 1 : 0);
  const widest = Math.max(
    NARROWEST,
    80 + textWidth(state.label, "title"),
    ...rows.map(({ part, depth }) =>
      52 + 14 * depth + textWidth(`${part.slot} ${part.label} ${part.detail}`, "body")
    ),
  );
  const size = { width: Math.min(widest, WIDEST), height: HEAD + lines * ROW + (lines ? 10 : 0) };
  return { id: state.id, state, label: state.label, rows, hiddenRows, children, ...size };
}

function pill(id: string, label: string): ChartBox {
  return {
    id,
    label,
    rows: [],
    hiddenRows: 0,
    children: [],
    width: 28 + textWidth(label, "body"),
    height: 26,
  };
}

function labelSize(transition: Part, order: number | null): { width: number; height: number } {
  const lines = [""];
  for (const word of triggerOf(transition).split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (textWidth(longer, "code") > LABEL_WIDEST && lines.at(-1)) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  const width = Math.min(LABEL_WIDEST, Math.max(...lines.map((line) => textWidth(line, "code"))));
  return { width: width + 18 + (order ? 19 : 0), height: 8 + LABEL_LINE * Math.min(lines.length, 4) };
}
