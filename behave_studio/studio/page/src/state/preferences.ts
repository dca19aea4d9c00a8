/** The theme and the panes, which the browser remembers. */

import { create } from "zustand";
import { persist } from "zustand/middleware";

export type PaneName = "sidebar" | "text" | "inspector" | "below";

interface Preferences {
  theme: "light" | "dark";
  sizes: Record<PaneName, number>;
  shown: Record<PaneName, boolean>;
}

const isWide = innerWidth >= 1600;

export const usePreferences = create<Preferences>()(persist((): Preferences => ({
  theme: matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark",
  sizes: isWide
    ? { sidebar: 240, text: 500, inspector: 290, below: 150 }
    : { sidebar: 190, text: 320, inspector: 220, below: 130 },
  shown: { sidebar: true, text: true, inspector: true, below: false },
}), { name: "preferences", version: 1 }));

export function showPane(pane: PaneName, isShown = !usePreferences.getState().shown[pane]): void {
  usePreferences.setState(({ shown }) => ({ shown: { ...shown, [pane]: isShown } }));
}

export function resizePane(pane: PaneName, size: number): void {
  usePreferences.setState(({ sizes }) => ({ sizes: { ...sizes, [pane]: size } }));
}
