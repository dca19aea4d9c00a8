/** Starts and stops the server's jobs, and gathers what each reports. */

import { create } from "zustand";
import { onServer, request } from "../server/connection.ts";
import { drawn } from "../state/document.ts";
import { sendDrafts } from "../state/drafts.ts";
import { editsMade } from "../state/edits.ts";
import { keepOutline } from "./places.ts";
import type { JobKind, Report } from "./records.ts";

/** The address differs with each start of the server, whose findings go with it. */
const STORED = `reports\n${location.pathname}`;

export const useReports = create<Partial<Record<JobKind, Report>>>(() =>
  JSON.parse(sessionStorage.getItem(STORED) ?? "{}")
);

/** Unlike those of other tabs, and of this one before a reload. */
let lastNumber = Date.now();

export async function startJob(
  kind: JobKind,
  known: Partial<Report>,
  ask: (number: number) => Promise<unknown>,
): Promise<void> {
  const number = ++lastNumber;
  const blank = { error: "", about: null, done: 0, total: null, mistakes: [], tests: [] };
  useReports.setState({ [kind]: { ...blank, ...known, number, status: "working" } });
  try {
    await editsMade();
    await drawn();
    keepOutline();
    await sendDrafts();
    await ask(number);
  } catch (error) {
    update(kind, number, { status: "failed", error: (error as Error).message });
  }
}

export async function stopJob(kind: JobKind): Promise<void> {
  update(kind, useReports.getState()[kind]?.number, { status: "stopped" });
  await request("stop_job", { kind });
}

function update(kind: JobKind, number: number | undefined, changes: Partial<Report>): void {
  const report = useReports.getState()[kind];
  if (report?.status === "working" && report.number === number) {
    useReports.setState({ [kind]: { ...report, ...changes } });
  }
}

onServer("evidence", ({ kind, number, update: { test, ended, ...changes } }) => {
  const tests = [...useReports.getState()[kind]?.tests ?? [], ...test ? [test] : []];
  if (test) update(kind, number, { tests, done: tests.length });
  else if (ended === undefined) update(kind, number, changes);
  else update(kind, number, { status: ended ? "failed" : "done", error: ended });
});

/** The server stops a page's jobs when it loses the page. */
function markStopped(): void {
  for (const [kind, { number }] of Object.entries(useReports.getState())) {
    update(kind as JobKind, number, { status: "stopped" });
  }
}

onServer("disconnected", markStopped);
addEventListener("pagehide", () => {
  markStopped();
  sessionStorage.setItem(STORED, JSON.stringify(useReports.getState()));
});
