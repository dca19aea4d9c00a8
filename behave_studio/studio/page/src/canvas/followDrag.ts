import type { PointerEvent as PressEvent } from "react";
import type { Point } from "./geometry.ts";

/** Points are on the screen. */
interface DragHandlers {
  move(pointer: Point): void;
  drop(pointer: Point): void;
  cancel(): void;
}

const SLACK_PIXELS = 4;

/** A press that hardly moves stays a click, and `begin` is not called. Escape drops nothing. */
export function followDrag(press: PressEvent, begin: () => DragHandlers): void {
  if (press.button !== 0) return;
  const listening = new AbortController(), options = { signal: listening.signal, capture: true };
  let handlers: DragHandlers | undefined, isCancelled = false;
  const cancel = () => (isCancelled = true, handlers?.cancel());

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (isCancelled || (!handlers && Math.hypot(x - press.clientX, y - press.clientY) < SLACK_PIXELS)) return;
    (handlers ??= begin()).move({ x, y });
  }, options);
  addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    listening.abort();
    if (!handlers) return;
    // The browser follows a drag with a click, which would change the selection or add a node.
    addEventListener("click", (click) => click.stopPropagation(), {
      capture: true,
      signal: AbortSignal.timeout(0),
    });
    if (!isCancelled) handlers.drop({ x, y });
  }, options);
  addEventListener("pointercancel", () => (cancel(), listening.abort()), options);
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && (event.preventDefault(), cancel()),
    options,
  );
}
