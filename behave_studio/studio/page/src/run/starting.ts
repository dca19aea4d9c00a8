/** Starts and stops runs. */

import { request } from "../server/connection.ts";
import type { MatchSetup } from "../server/requests.ts";
import { studio } from "../state/store.ts";

export async function runOpenBot(): Promise<void> {
  const setup: MatchSetup = {
    seats: [{ file: studio().file!, preset: null, team: null }],
    level: null,
    seed: null,
  };
  await request("start_match", { setup, unsaved: {}, adds_opponents: true });
}

export function stopRun(): Promise<null> {
  return request("stop_run", {});
}
