/** Dragging nodes, from the palette or within the canvas. It uses pointer events, so the canvas can pan meanwhile. */

import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { type IconName, partIcon } from "../../../design/Icon.tsx";
import type { PaletteEntry, Part } from "../../../server/document.ts";
import { select } from "../../../state/selection.ts";
import { studio } from "../../../state/store.ts";
import { type Drop, dropAt, type Point } from "./drops.ts";
import { chosenNodes, focusCanvas, insertNode, isTreeEditable, moveChosen } from "../editing.ts";
import type { Place } from "../places.ts";

interface Carried {
  label: string;
  icon: IconName;
  /** Empty for a new node. */
  nodes: Part[];
}

export interface Drag extends Carried {
  pointer: Point;
  drop: Drop | undefined;
}

const SLACK = 5;

export const useDrag = create<{ drag: Drag | null }>(() => ({ drag: null }));

export function dragNewNode(press: ReactPointerEvent, { name, category }: PaletteEntry): void {
  follow(press, () => ({ label: name, icon: category, nodes: [] }), (place) => insertNode(name, () => place));
}

/** A selected node takes the rest of the selection along. */
export function dragNodes(press: ReactPointerEvent, part: Part): void {
  if (part.role !== "node" || !isTreeEditable()) return;
  follow(press, () => {
    if (!studio().selection.includes(part.id)) select([part]);
    const nodes = chosenNodes();
    return { label: nodes.length > 1 ? `${nodes.length} nodes` : part.label, icon: partIcon(part), nodes };
  }, (place) => moveChosen(() => place));
}

/** Looks again for what is under the pointer, which changes when the canvas pans. */
export function aimDrag(pointer = useDrag.getState().drag?.pointer): void {
  const { drag } = useDrag.getState();
  if (drag && pointer) useDrag.setState({ drag: { ...drag, pointer, drop: dropAt(pointer, drag.nodes) } });
}

function follow(press: ReactPointerEvent, pickUp: () => Carried, put: (place: Place) => unknown): void {
  if (press.button !== 0) return;
  const listening = new AbortController(), options = { signal: listening.signal, capture: true };
  let hasStarted = false;
  const cancel = () => useDrag.setState({ drag: null });

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!hasStarted && Math.hypot(x - press.clientX, y - press.clientY) > SLACK) {
      hasStarted = true;
      useDrag.setState({ drag: { ...pickUp(), pointer: { x, y }, drop: undefined } });
    }
    aimDrag({ x, y });
  }, options);
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && (event.preventDefault(), cancel()),
    options,
  );
  addEventListener("pointercancel", () => (cancel(), listening.abort()), options);
  // The browser follows a drag with a click, which would change the selection or add a node.
  addEventListener("click", (event) => hasStarted && event.stopPropagation(), options);
  addEventListener("pointerup", () => {
    const drop = useDrag.getState().drag?.drop;
    cancel();
    setTimeout(() => listening.abort());
    if (!drop) return;
    put(drop.place);
    focusCanvas();
  }, options);
}
