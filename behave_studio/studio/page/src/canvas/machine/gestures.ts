/** Dragging on the chart: moving and nesting states, and drawing, reordering and reconnecting transitions. */

import type { PointerEvent as PressEvent } from "react";
import { create } from "zustand";
import type { Part } from "../../server/document.ts";
import { applyEdit } from "../../state/edits.ts";
import { report } from "../../state/notices.ts";
import { select } from "../../state/selection.ts";
import { followDrag } from "../followDrag.ts";
import type { ChartArrow, ChartBox } from "./chart.ts";
import {
  addTransition,
  addTransitionToNewState,
  canEditChart,
  changeOrigin,
  chosenStates,
  nesting,
  type Origin,
  ownerOf,
  placeOf,
  reordering,
  retarget,
  rivalsOf,
  shownChart,
} from "./editing.ts";
import { openPicture, withDrop } from "./layout/arrangement.ts";
import { around, centre, contains, grown, type Point, type Rect, snap } from "../geometry.ts";
import { firstChildCorner } from "./layout/places.ts";
import { chartPointOf, chartView } from "./view.ts";

export interface Gesture {
  /** Until the button is let go. The pointer is on the screen. */
  held?: { pointer: Point; plan: Plan };
  /** The boxes and labels that follow the pointer, and how far they have come. */
  carried?: { ids: ReadonlySet<string>; by: Point };
  /** A line that is being drawn. */
  line?: { from: Rect; to: Rect };
  /** The box or label that a drop would go to. */
  target?: string;
  /** What a drop would do, if that is more than to move. */
  hint?: { text: string; at: Point };
}

export const useGesture = create<Gesture>(() => ({}));

/** What to show while the pointer is at a point, and what to do if it is let go there. */
type Plan = (at: Point) => Omit<Gesture, "hint" | "held"> & { says?: string; drop?(): Promise<unknown> };

const PARENT_REACH = 100;

function drag(press: PressEvent, begin: () => Plan): void {
  if (!shownChart()) return;
  press.stopPropagation();
  const clear = () => useGesture.setState({}, true);
  followDrag(press, () => {
    const plan = begin();
    return {
      move: (pointer) => (useGesture.setState({ held: { pointer, plan } }), aimGesture()),
      drop(pointer) {
        useGesture.setState({ hint: undefined, held: undefined });
        Promise.resolve(plan(chartView.toChart(pointer)).drop?.()).catch(report).finally(clear);
      },
      cancel: clear,
    };
  });
}

/** Shows what a drop would do now. */
export function aimGesture(): void {
  const { pointer, plan } = useGesture.getState().held!;
  const at = chartView.toChart(pointer), { says, carried, line, target } = plan(at);
  useGesture.setState({ carried, line, target, hint: says ? { text: says, at } : undefined });
}

/** The innermost. */
export function boxAt(
  at: Point,
  isWanted: (box: ChartBox) => unknown = (box) => box.state,
): ChartBox | undefined {
  return shownChart()!.boxes.findLast((box) => isWanted(box) && contains(placeOf(box.id)!, at));
}

function offset(from: Point, to: Point): Point {
  return { x: snap(to.x - from.x), y: snap(to.y - from.y) };
}

/** The boxes, what is in them, and the labels between them. */
function travellingWith(ids: string[]): Set<string> {
  const chart = shownChart()!, inner = new Set(ids.flatMap((id) => [id, ...chart.inside(id)]));
  const between = chart.arrows.filter(({ source, targets }) =>
    [source, ...targets].every((id) => inner.has(id))
  );
  return new Set([...inner, ...between.map(({ id }) => id)]);
}

export function dragBox(press: PressEvent, { id, state }: ChartBox): void {
  drag(press, () => {
    if (state && !chosenStates().includes(state)) select([state]);
    const { machine } = shownChart()!, start = chartPointOf(press), states = state ? chosenStates() : [];
    const ids = state ? states.map((each) => each.id) : [id], carried = travellingWith(ids);
    return (at) => {
      const by = offset(start, at), shown = { carried: { ids: carried, by } };
      const under = boxAt(at, (box) => box.state && !carried.has(box.id)), into = under?.state ?? machine;
      if (!state || !canEditChart() || staysIn(ownerOf(state), into, at)) {
        return { ...shown, drop: () => openPicture().move(ids, by) };
      }
      const isFirstChild = under && !under.children.length;
      const landing = isFirstChild
        ? offset(around(ids.map((each) => placeOf(each)!)), firstChildCorner(under, placeOf(under.id)!))
        : by;
      return {
        ...shown,
        target: under?.id,
        says: under ? `Move into ${under.label}` : `Move out of ${ownerOf(state).label}`,
        drop: () => withDrop({ moved: { ids, by: landing } }, () => applyEdit(nesting(states, into))),
      };
    };
  });
}

/** A state dropped just outside its parent makes the parent grow, since leaving it changes the behaviour. */
function staysIn(parent: Part, into: Part, at: Point): boolean {
  if (into.id === parent.id) return true;
  const isOutward = into.role !== "state" || shownChart()!.ancestors(parent.id).includes(into.id);
  return isOutward && contains(grown(placeOf(parent.id)!, PARENT_REACH), at);
}

/** Dropped on another of its state's labels, it takes that one's place in the order. */
export function dragLabel(press: PressEvent, { id, transition }: ChartArrow): void {
  drag(press, () => {
    select([transition]);
    const start = chartPointOf(press), rivals = canEditChart() ? rivalsOf(transition) : [];
    return (at) => {
      const by = offset(start, at), carried = { ids: new Set([id]), by };
      const index = rivals.findIndex((each) => each.id !== id && contains(placeOf(each.id)!, at));
      if (index < 0) return { carried, drop: () => openPicture().move([id], by) };
      const edit = reordering(transition, index + +(index > rivals.indexOf(transition)));
      return {
        carried,
        target: rivals[index]!.id,
        says: `Make it number ${index + 1}`,
        drop: () => applyEdit(edit),
      };
    };
  });
}

function originOf({ state, interruptsOf }: ChartBox): Origin {
  return { owner: (state ?? interruptsOf)!, interrupt: !state };
}

function lineTo(from: Rect, at: Point, box?: ChartBox): Gesture {
  const isApart = box && !contains(placeOf(box.id)!, centre(from));
  return { line: { from, to: isApart ? placeOf(box.id)! : { ...at, width: 0, height: 0 } }, target: box?.id };
}

/** A state with children is aimed at by its heading. The rest of it is room for a new state. */
function targetAt(at: Point): ChartBox | undefined {
  const box = boxAt(at);
  return box && at.y <= placeOf(box.id)!.y + box.height ? box : undefined;
}

export function dragNewTransition(press: PressEvent, source: ChartBox): void {
  drag(press, () => (at) => {
    const target = targetAt(at), origin = originOf(source), shown = lineTo(placeOf(source.id)!, at, target);
    if (target) return { ...shown, drop: () => addTransition(origin, target.label, at) };
    const into: Part = boxAt(at)?.state ?? shownChart()!.machine;
    return { ...shown, says: "To a new state", drop: () => addTransitionToNewState(origin, into, { at }) };
  });
}

export function dragArrowHead(
  press: PressEvent,
  { id, transition, targets }: ChartArrow,
  branch: number,
): void {
  drag(press, () => (at) => {
    const target = boxAt(at), shown = lineTo(placeOf(id)!, at, target);
    if (!target || target.id === targets[branch]) return shown;
    return {
      ...shown,
      says: `Lead to ${target.label}`,
      drop: () => retarget(transition, target.label, branch),
    };
  });
}

export function dragArrowTail(press: PressEvent, { id, transition, source }: ChartArrow): void {
  drag(press, () => (at) => {
    const box = boxAt(at, (each) => each.state ?? each.interruptsOf),
      { line, target } = lineTo(placeOf(id)!, at, box);
    const shown = { target, line: { from: line!.to, to: line!.from } };
    if (!box || box.id === source) return shown;
    return { ...shown, says: `Start from ${box.label}`, drop: () => changeOrigin(transition, originOf(box)) };
  });
}

/** How far a box or label has been dragged. */
export function useCarried(id: string): Point | undefined {
  return useGesture(({ carried }) => carried?.ids.has(id) ? carried.by : undefined);
}
