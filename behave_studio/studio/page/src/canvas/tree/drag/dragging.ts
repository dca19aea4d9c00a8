/** Dragging nodes, from the palette or within the canvas. It uses pointer events, so the canvas can pan meanwhile. */

import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import { type IconName, partIcon } from "../../../design/Icon.tsx";
import type { PaletteEntry, Part } from "../../../server/document.ts";
import { select } from "../../../state/selection.ts";
import { studio } from "../../../state/store.ts";
import { followDrag } from "../../followDrag.ts";
import type { Point } from "../../geometry.ts";
import { type Drop, dropAt } from "./drops.ts";
import { focusCanvas } from "../../focus.ts";
import { chosenNodes, insertNode, isTreeEditable, moveChosen } from "../editing.ts";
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

export const useDrag = create<{ drag: Drag | null }>(() => ({ drag: null }));

export function dragNewNode(press: ReactPointerEvent, { name, category, icon }: PaletteEntry): void {
  follow(
    press,
    () => ({ label: name, icon: icon ?? category, nodes: [] }),
    (place) => insertNode(name, () => place),
  );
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
  const cancel = () => useDrag.setState({ drag: null });

  function drop() {
    const place = useDrag.getState().drag?.drop?.place;
    cancel();
    if (!place) return;
    put(place);
    focusCanvas();
  }

  followDrag(press, () => {
    useDrag.setState({
      drag: { ...pickUp(), pointer: { x: press.clientX, y: press.clientY }, drop: undefined },
    });
    return { move: aimDrag, drop, cancel };
  });
}
