/** What other parts of the page add to the pane below the canvas, and over the board. */

import type { ComponentType } from "react";
import { create } from "zustand";
import { showPane } from "../state/preferences.ts";
import type { BoardGeometry } from "./subscriptions.ts";

export type { BoardGeometry, Box } from "./subscriptions.ts";

export interface DockTab {
  name: string;
  label: string;
  /** Problems is at 100. The lowest of the `running` tabs opens when a run starts. */
  order: number;
  when: "always" | "running";
  Component: ComponentType;
  /** Follows the label, such as a count. */
  Badge?: ComponentType;
}

export interface BoardLayer {
  name: string;
  /** Is put in a box that exactly covers the picture, which is scaled: use an SVG with `size` as its viewBox. */
  Component: ComponentType<BoardGeometry>;
}

export const useDock = create<{ tabs: DockTab[]; chosen: string; layers: BoardLayer[] }>(() => ({
  tabs: [],
  chosen: "problems",
  layers: [],
}));

export function registerDockTab(tab: DockTab): void {
  useDock.setState(({ tabs }) => ({ tabs: [...tabs, tab].sort((a, b) => a.order - b.order) }));
}

export function showDockTab(name: string): void {
  useDock.setState({ chosen: name });
  showPane("below", true);
}

export function registerBoardLayer(layer: BoardLayer): void {
  useDock.setState(({ layers }) => ({ layers: [...layers, layer] }));
}
