/** Makes room for a run when it starts, and puts the panes back when it stops. */

import { showPane, usePreferences } from "../state/preferences.ts";
import { showDockTab, useDock } from "./dock.ts";
import { useRun } from "./live.ts";

/** In a narrower window the canvas would be left too little beside both the text and the board. */
const WIDTH_FOR_ALL = 1600;
/** It is stored, since the page may be reloaded or closed during the run. */
const BEFORE = "panes-before-run";

useRun.subscribe(({ isRunning }, before) => {
  if (isRunning === before.isRunning) return;
  if (isRunning) makeRoom();
  else putBack();
});
putBack();

function makeRoom(): void {
  const { text, below } = usePreferences.getState().shown, { tabs, chosen } = useDock.getState();
  const hidesText = text && innerWidth < WIDTH_FOR_ALL;
  const first = tabs.find(({ when }) => when === "running");
  const isBusyBelow = below && chosen !== "problems";
  localStorage.setItem(BEFORE, JSON.stringify({ hidesText, opensBelow: first && !below }));
  if (hidesText) showPane("text", false);
  if (first && !isBusyBelow) showDockTab(first.name);
}

function putBack(): void {
  const { hidesText, opensBelow } = JSON.parse(localStorage.getItem(BEFORE) ?? "{}");
  const { tabs, chosen } = useDock.getState();
  localStorage.removeItem(BEFORE);
  if (hidesText) showPane("text", true);
  if (opensBelow && !tabs.some(({ name, when }) => name === chosen && when === "always")) {
    showPane("below", false);
  }
}
