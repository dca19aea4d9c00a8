/** Opens a test, or a finding's round, as a run that is paused at the moment that matters. */

import { request } from "../server/connection.ts";
import { openMoment } from "../run/starting.ts";
import type { Finding, Side, TestResult } from "./records.ts";

export function watchTest({ file, name, failedSeeds }: TestResult): Promise<void> {
  return openMoment({ test: file, name, seed: failedSeeds[0] ?? 0 });
}

export function watchFinding({ words }: Finding, side: Side): Promise<null> {
  return request("open_finding", { words, side });
}
