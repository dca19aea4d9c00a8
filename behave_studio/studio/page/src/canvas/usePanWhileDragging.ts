import { useReactFlow, type XYPosition } from "@xyflow/react";
import { useEffect } from "react";

const MARGIN = 32, STEP = 9;
/** So that a drag from the palette can cross the edge without moving the canvas. */
const FRAMES_BEFORE_PANNING = 15;

/**
 * Holding a drag near the canvas's edge brings what is beyond it into sight.
 * `pointer` is on the screen, and `aim` is called after each step.
 */
export function usePanWhileDragging(
  isDragging: boolean,
  pointer: () => XYPosition | undefined,
  aim: () => void,
): void {
  const flow = useReactFlow();
  useEffect(() => {
    if (!isDragging) return;
    const { left, right, top, bottom } = document.querySelector(".canvas-body")!.getBoundingClientRect();
    let framesAtEdge = 0;
    let request = requestAnimationFrame(function pan() {
      request = requestAnimationFrame(pan);
      const { x, y } = pointer() ?? { x: -1, y: -1 };
      const dx = push(x, left, right), dy = push(y, top, bottom);
      const isOver = left < x && x < right && top < y && y < bottom;
      framesAtEdge = isOver && (dx || dy) ? framesAtEdge + 1 : 0;
      if (framesAtEdge < FRAMES_BEFORE_PANNING) return;
      const view = flow.getViewport();
      flow.setViewport({ ...view, x: view.x + dx, y: view.y + dy });
      aim();
    });
    return () => cancelAnimationFrame(request);
  }, [isDragging, flow]);
}

function push(at: number, start: number, end: number): number {
  return at < start + MARGIN ? STEP : at > end - MARGIN ? -STEP : 0;
}
