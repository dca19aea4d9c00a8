/** The theme and the panes, which the browser remembers. */

import { create } from "zustand";
import { persist } from "zustand/middleware";

export type PaneName = "sidebar" | "text" | "inspector" | "below" | "board";

interface Preferences {
  theme: "light" | "dark";
  sizes: Record<PaneName, number>;
  /** The width of the window that `sizes` are for. */
  windowWidth: number;
  shown: Record<PaneName, boolean>;
}

const isWide = innerWidth >= 1600;

export const usePreferences = create<Preferences>()(persist((): Preferences => ({
  theme: matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark",
  sizes: isWide
    ? { sidebar: 240, text: 500, inspector: 290, below: 270, board: 520 }
    : { sidebar: 190, text: 320, inspector: 220, below: 170, board: 350 },
  windowWidth: innerWidth,
  shown: { sidebar: true, text: true, inspector: true, below: false, board: true },
}), { name: "preferences-2" }));

addEventListener("resize", scalePanes);
scalePanes();

/** Each keeps its share, so that the canvas is not the only one to shrink with the window. */
function scalePanes(): void {
  const { sizes, windowWidth } = usePreferences.getState(), scale = innerWidth / windowWidth;
  if (!innerWidth) return;
  const scaled = {
    sidebar: sizes.sidebar * scale,
    text: sizes.text * scale,
    inspector: sizes.inspector * scale,
    board: sizes.board * scale,
    below: sizes.below * scale,
  };
  usePreferences.setState({ sizes: { ...sizes, ...scaled }, windowWidth: innerWidth });
}

export function showPane(pane: PaneName, isShown = !usePreferences.getState().shown[pane]): void {
  usePreferences.setState(({ shown }) => ({ shown: { ...shown, [pane]: isShown } }));
}

let shownBefore = { sidebar: true, text: true, inspector: true };

export function toggleCanvasOnly(): void {
  const { shown } = usePreferences.getState(), { sidebar, text, inspector } = shown;
  const hasPanes = sidebar || text || inspector;
  if (hasPanes) shownBefore = { sidebar, text, inspector };
  const sides = hasPanes ? { sidebar: false, text: false, inspector: false } : shownBefore;
  usePreferences.setState({ shown: { ...shown, ...sides } });
}

export function resizePane(pane: PaneName, size: number): void {
  usePreferences.setState(({ sizes }) => ({ sizes: { ...sizes, [pane]: size } }));
}
