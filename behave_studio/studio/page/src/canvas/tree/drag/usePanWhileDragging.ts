import { useReactFlow } from "@xyflow/react";
import { useEffect } from "react";
import { aimDrag, useDrag } from "./dragging.ts";

const MARGIN = 32, STEP = 9;
/** So that a drag from the palette can cross the edge without moving the canvas. */
const FRAMES_BEFORE_PANNING = 15;

/** Holding a dragged node near the canvas's edge brings what is beyond it into sight. */
export function usePanWhileDragging(): void {
  const flow = useReactFlow();
  const isDragging = useDrag(({ drag }) => drag !== null);
  useEffect(() => {
    if (!isDragging) return;
    const { left, right, top, bottom } = document.querySelector(".canvas-body")!.getBoundingClientRect();
    let framesAtEdge = 0;
    let request = requestAnimationFrame(function pan() {
      request = requestAnimationFrame(pan);
      const { x, y } = useDrag.getState().drag?.pointer ?? { x: -1, y: -1 };
      const dx = push(x, left, right), dy = push(y, top, bottom);
      const isOver = left < x && x < right && top < y && y < bottom;
      framesAtEdge = isOver && (dx || dy) ? framesAtEdge + 1 : 0;
      if (framesAtEdge < FRAMES_BEFORE_PANNING) return;
      const view = flow.getViewport();
      flow.setViewport({ ...view, x: view.x + dx, y: view.y + dy });
      aimDrag();
    });
    return () => cancelAnimationFrame(request);
  }, [isDragging, flow]);
}

function push(at: number, start: number, end: number): number {
  return at < start + MARGIN ? STEP : at > end - MARGIN ? -STEP : 0;
}
