import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { type PaneName, resizePane, usePreferences } from "../state/preferences.ts";

const SMALLEST = 120, KEY_STEP = 16, LARGEST_SHARE = 0.6;

interface Props {
  name: PaneName;
  /** The edge that is dragged. */
  edge: "left" | "right" | "top";
  children: ReactNode;
}

export function Pane({ name, edge, children }: Props) {
  const size = usePreferences((preferences) => Math.round(preferences.sizes[name]));
  const isShown = usePreferences((preferences) => preferences.shown[name]);
  if (!isShown) return null;

  function resize(wanted: number) {
    const room = edge === "top" ? innerHeight : innerWidth;
    resizePane(name, Math.round(Math.max(SMALLEST, Math.min(wanted, room * LARGEST_SHARE))));
  }

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const box = currentTarget.parentElement!.getBoundingClientRect();
    resize({ left: box.right - clientX, right: clientX - box.left, top: box.bottom - clientY }[edge]);
  }

  function onKeyDown({ key }: KeyboardEvent) {
    const step = { ArrowLeft: KEY_STEP, ArrowUp: KEY_STEP, ArrowRight: -KEY_STEP, ArrowDown: -KEY_STEP }[key];
    if (step) resize(size + (edge === "right" ? -step : step));
  }

  return (
    <div className="pane" data-edge={edge} style={{ flexBasis: size }}>
      {children}
      <div
        role="separator"
        tabIndex={0}
        aria-label={`Resize the ${name} pane`}
        aria-orientation={edge === "top" ? "horizontal" : "vertical"}
        aria-valuenow={size}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
