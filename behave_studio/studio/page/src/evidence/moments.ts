/** Opens a test, or a finding's round, as a run that is paused at the moment that matters. */

import { request } from "../server/connection.ts";
import { unsavedTexts } from "../state/buffers.ts";
import type { Finding, Report, Side, TestResult } from "./records.ts";

/** On the unsaved texts, as it was run, even while live edits are off. */
export function watchTest({ file, name, failedSeeds }: TestResult): Promise<null> {
  return request("open_test", { file, name, seed: failedSeeds[0] ?? 0, unsaved: unsavedTexts() });
}

export function watchFinding({ number }: Report, { words }: Finding, side: Side): Promise<null> {
  return request("open_finding", { number, words, side });
}
