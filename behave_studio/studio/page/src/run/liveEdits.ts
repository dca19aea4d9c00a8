/** While the switch is on, the match plays the unsaved texts. The server passes over one with mistakes. */

import { create } from "zustand";
import { persist } from "zustand/middleware";
import { Refusal, request } from "../server/connection.ts";
import type { UnsavedTexts } from "../server/requests.ts";
import { onBufferChange, unsavedTexts } from "../state/buffers.ts";
import { reportUnlessOffline } from "../state/notices.ts";
import { studio, useStudio } from "../state/store.ts";
import { run, useRun } from "./live.ts";

export const useLiveEdits = create<{ isOn: boolean }>()(
  persist((): { isOn: boolean } => ({ isOn: true }), { name: "live-edits" }),
);

let sent = "", isSending = false;

export function textsToPlay(): UnsavedTexts {
  return useLiveEdits.getState().isOn ? unsavedTexts() : {};
}

/** Only one request is out at a time, so fast typing makes no queue. */
async function send(): Promise<void> {
  const { about } = run();
  // Until a reloaded page is ready, it has not yet got its unsaved edits back.
  if (isSending || !about || !studio().isReady) return;
  // The bench has no switch, and always follows the edits.
  const unsaved = about.kind === "bench" ? unsavedTexts() : textsToPlay(),
    wanted = JSON.stringify([run().number, unsaved]);
  if (wanted === sent) return;
  sent = wanted;
  isSending = true;
  try {
    await request("apply_edits", { unsaved });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "not-running")) reportUnlessOffline(error);
  }
  isSending = false;
  return send();
}

onBufferChange(send);
useLiveEdits.subscribe(send);
useRun.subscribe((now, before) => now.about && !before.about && send());
useStudio.subscribe((now, before) => now.isReady !== before.isReady && send());
