/** Starts and stops runs. Each bot's last set-up is remembered. */

import { request } from "../server/connection.ts";
import type { MatchSetup, SeatChoice } from "../server/requests.ts";
import { editsMade } from "../state/edits.ts";
import { openStatus, studio } from "../state/store.ts";
import { run } from "./live.ts";
import { textsToPlay } from "./liveEdits.ts";

/** `round` counts from 0. A test opens where it fails. */
export type Moment =
  | { test: string; name?: string; seed?: number }
  | { recording: string; round?: number; seconds?: number; agent?: number };

const setupKey = (bot: string) => `match-setup-1\n${bot}`;
const lastBotKey = () => `last-bot\n${studio().folder}`;

/** The open one. A library or a level cannot play, so then it is the last that was run. */
export function botToRun(): string | null {
  const { file, outline, isStale } = studio();
  const canPlay = openStatus()?.entry.kind === "behaviour" && (outline?.root !== undefined || isStale);
  return canPlay ? file : localStorage.getItem(lastBotKey()) ?? file;
}

/** Null if there is none, or if one of its files has gone. */
export function rememberedSetup(bot: string): MatchSetup | null {
  const setup: MatchSetup | null = JSON.parse(localStorage.getItem(setupKey(bot)) ?? "null");
  const isThere = (file?: string | null) => !file || studio().files.some((entry) => entry.file === file);
  return setup && [...setup.seats.map(({ file }) => file), setup.level, setup.rules].every(isThere)
    ? setup
    : null;
}

export function plainSetup(bots: string[]): MatchSetup {
  return { seats: bots.map(seatOf), level: null, rules: null, seed: null };
}

export function seatOf(file: string): SeatChoice {
  return { file, preset: null, team: null };
}

export async function runOpenFile(): Promise<void> {
  const { entry } = openStatus()!;
  if (entry.kind === "test") return openMoment({ test: entry.file });
  const file = botToRun()!, remembered = rememberedSetup(file);
  const setup = remembered ?? plainSetup([file]);
  const isStage = entry.kind === "level" || entry.kind === "rules";
  await startMatch(isStage ? { ...setup, [entry.kind]: entry.file } : setup, !remembered);
}

export async function runSetup(setup: MatchSetup): Promise<void> {
  await startMatch(setup);
  localStorage.setItem(setupKey(setup.seats[0]!.file), JSON.stringify(setup));
}

export function runAgain(seed: "same" | "new"): Promise<void> {
  const match = run().about!.match!;
  return startMatch({ ...match.setup!, seed: seed === "same" ? match.seed : null });
}

/** Starts a run that is paused there. */
export async function openMoment(moment: Moment): Promise<void> {
  await editsMade();
  if ("test" in moment) {
    const { test: file, ...rest } = moment;
    await request("open_test", { file, unsaved: textsToPlay(), ...rest });
  } else {
    const { recording: file, ...rest } = moment;
    await request("open_recording", { file, ...rest });
  }
}

export function stopRun(): Promise<null> {
  return request("stop_run", {});
}

async function startMatch(setup: MatchSetup, addsOpponents = false): Promise<void> {
  await editsMade();
  await request("start_match", { setup, unsaved: textsToPlay(), adds_opponents: addsOpponents });
  localStorage.setItem(lastBotKey(), setup.seats[0]!.file);
}
