/** Starts the bench, and sends it the designer's changes. Each shows its own refusal. */

import { capitalised } from "../design/words.ts";
import { request } from "../server/connection.ts";
import { unsavedTexts } from "../state/buffers.ts";
import { editsMade } from "../state/edits.ts";
import { notify } from "../state/notices.ts";
import type { BenchMove, BenchStep } from "./records.ts";

const refuse = (error: Error) => notify(capitalised(error.message), "error");

export async function startBench(file: string): Promise<void> {
  await editsMade();
  await request("start_bench", { file, unsaved: unsavedTexts() }).catch(refuse);
}

export function changeBench(step: BenchStep): void {
  request("change_bench", { step }).catch(refuse);
}

export function moveBench(move: BenchMove): void {
  request("move_bench", { move }).catch(refuse);
}
