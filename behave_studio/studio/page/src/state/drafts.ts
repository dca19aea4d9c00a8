/** The server keeps unsaved edits. Until it has confirmed one, the browser's own storage holds it. */

import { Refusal, request } from "../server/connection.ts";
import type { Draft } from "../server/requests.ts";
import { reportUnlessOffline } from "./notices.ts";
import { studio } from "./store.ts";

const PAUSE_MS = 250;
let timer: ReturnType<typeof setTimeout> | undefined;

const prefix = () => `draft-1\n${studio().folder}\n`;

export function keepDraft(draft: Draft): void {
  timer ??= setTimeout(() => sendDrafts().catch(reportUnlessOffline), PAUSE_MS);
  localStorage.setItem(prefix() + draft.file, JSON.stringify(draft));
}

/** Gives what it sent. */
export function sendDrafts(): Promise<Draft[]> {
  clearTimeout(timer);
  timer = undefined;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  return Promise.all(keys.map(async (key) => {
    const stored = localStorage.getItem(key)!;
    const draft: Draft = JSON.parse(stored);
    try {
      await request("keep_draft", draft);
      if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "offline") throw error;
      reportUnlessOffline(error);
    }
    return draft;
  }));
}
