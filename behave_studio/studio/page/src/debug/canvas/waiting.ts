/** While nothing runs: the breakpoints that wait for the next run. The server keeps them. */

import { create } from "zustand";
import { decorate } from "../../canvas/decorations.ts";
import { run, useRun } from "../../run/live.ts";
import { botToRun } from "../../run/starting.ts";
import { request } from "../../server/connection.ts";
import type { Part } from "../../server/document.ts";
import { sendDrafts } from "../../state/drafts.ts";
import { studio, useStudio } from "../../state/store.ts";
import { breakpointBadge } from "./decorate.ts";

/** By a drawn part's id, whether its breakpoint is on. */
export const useWaiting = create<Record<string, boolean>>(() => ({}));

/** Typing should not wait for the bot to be loaded once more. */
const SETTLING_MS = 300;
let timer: number | undefined;

export async function toggleWaiting(part: Part): Promise<void> {
  await sendDrafts();
  await request("toggle_breakpoint", { bot: botToRun()!, file: studio().file!, part: part.id });
  await refresh();
}

async function refresh(): Promise<void> {
  const { file, outline } = studio();
  if (!file || !outline || run().isRunning) return;
  const found = await request("waiting_breakpoints", { bot: botToRun()!, file });
  if (!run().isRunning) useWaiting.setState(found, true);
}

function refreshSoon(delay: number): void {
  clearTimeout(timer);
  // While the text has a mistake, they stay on their cards.
  timer = setTimeout(() => refresh().catch(() => {}), delay);
}

useWaiting.subscribe((waiting) =>
  decorate(
    "waiting breakpoints",
    new Map(Object.entries(waiting).map(([id, isOn]) => [id, { badges: [breakpointBadge(isOn)] }])),
  )
);
useStudio.subscribe((now, before) => {
  if (now.outline?.top.file !== before.outline?.top.file) useWaiting.setState({}, true);
  if (now.outline !== before.outline) refreshSoon(SETTLING_MS);
});
useRun.subscribe(({ isRunning }, before) => {
  if (isRunning === before.isRunning) return;
  if (isRunning) useWaiting.setState({}, true);
  else refreshSoon(0);
});
