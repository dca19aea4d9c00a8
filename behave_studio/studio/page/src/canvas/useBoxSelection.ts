import { useReactFlow } from "@xyflow/react";
import { type PointerEvent, useState } from "react";
import { select, selectedParts } from "../state/selection.ts";
import { studio } from "../state/store.ts";
import { followDrag } from "./followDrag.ts";
import { between, contains, overlaps, type Point, type Rect } from "./geometry.ts";

/** What a press would otherwise pan from. */
const EMPTY = '.react-flow__pane, [data-group="true"]';

/** Dragging an empty spot with Shift adds what the band touches to the selection. `band` is on the canvas. */
export function useBoxSelection(boxes: Map<string, Rect>) {
  const flow = useReactFlow();
  const [band, setBand] = useState<Rect | null>(null);
  const isStart = ({ shiftKey, target }: { shiftKey: boolean; target: EventTarget }) =>
    shiftKey && (target as Element).matches(EMPTY);

  function onPointerDownCapture(press: PointerEvent) {
    if (!isStart(press)) return;
    const start = flow.screenToFlowPosition({ x: press.clientX, y: press.clientY }), before = selectedParts();

    function move(pointer: Point) {
      const now = between(start, flow.screenToFlowPosition(pointer));
      // A band that starts inside a state is for its children.
      const touched = [...boxes].filter(([, box]) => overlaps(box, now) && !contains(box, start))
        .flatMap(([id]) => id === studio().scope ? [] : studio().outline?.part(id) ?? []);
      const parts = [...new Set([...before, ...touched])];
      if (parts.map(({ id }) => id).join() !== studio().selection.join()) select(parts);
      setBand(now);
    }

    followDrag(press, () => ({
      move,
      drop: () => setBand(null),
      cancel: () => (setBand(null), select(before)),
    }));
  }

  return { band, isStart, onPointerDownCapture };
}
