/** Short messages that go away by themselves. */

import { create } from "zustand";

const SHOWN_MS = { info: 4000, error: 9000 };

export interface Notice {
  tone: keyof typeof SHOWN_MS;
  text: string;
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function notify(text: string, tone: Notice["tone"] = "info"): void {
  const notice = { tone, text };
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter((n) => n.text !== text), notice] }));
  setTimeout(() => dismiss(notice), SHOWN_MS[tone]);
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((each) => each !== notice) }));
}

export function report(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), "error");
}

/** For background work: a banner already says that the server is away. */
export function reportUnlessOffline(error: unknown): void {
  if ((error as { code?: string }).code !== "offline") report(error);
}
