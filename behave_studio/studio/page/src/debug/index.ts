/** Adds the debugger's tabs, board layers and commands to the page. */

import "./canvas/live.css";
import "./tabs/tabs.css";
import "./board/layers.css";
import "./commands.ts";
import { registerBoardLayer, registerDockTab, useDock } from "../run/dock.ts";
import { useRun } from "../run/live.ts";
import { ChosenLabel } from "./board/ChosenLabel.tsx";
import { MapLayer } from "./board/MapLayer.tsx";
import { QueryLayer } from "./board/QueryLayer.tsx";
import { SketchLayer } from "./board/SketchLayer.tsx";
import { Breakpoints, BreakpointsCount } from "./tabs/Breakpoints.tsx";
import { Crowd } from "./tabs/Crowd.tsx";
import { Log } from "./tabs/Log.tsx";
import { Maps } from "./tabs/Maps.tsx";
import { Memory } from "./tabs/Memory.tsx";
import { Sliders, UnsavedParams } from "./tabs/Sliders.tsx";
import { Why } from "./tabs/Why.tsx";

[
  { name: "why", label: "Why", Component: Why },
  { name: "memory", label: "Memory", Component: Memory },
  { name: "sliders", label: "Sliders", Component: Sliders, Badge: UnsavedParams },
  { name: "maps", label: "Maps", Component: Maps },
  { name: "log", label: "Log", Component: Log },
  { name: "breakpoints", label: "Breaks", Component: Breakpoints, Badge: BreakpointsCount },
].forEach((tab, index) => registerDockTab({ ...tab, order: 10 + 2 * index, when: "running" }));

useRun.subscribe(({ about }) => {
  const { tabs } = useDock.getState(), others = tabs.filter(({ name }) => name !== "crowd");
  if (!about || about.is_crowd === others.length < tabs.length) return;
  if (about.is_crowd) {
    registerDockTab({ name: "crowd", label: "Crowd", Component: Crowd, order: 11, when: "running" });
  } else useDock.setState({ tabs: others });
});

registerBoardLayer({ name: "sketches", Component: SketchLayer });
registerBoardLayer({ name: "map", Component: MapLayer });
registerBoardLayer({ name: "query", Component: QueryLayer });
registerBoardLayer({ name: "chosen", Component: ChosenLabel });
