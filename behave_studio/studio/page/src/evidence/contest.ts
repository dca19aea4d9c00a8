/** Whom the open bot meets in a comparison or an arena, and for how many rounds. */

import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { plainSetup, rememberedSetup } from "../run/starting.ts";
import { request } from "../server/connection.ts";
import type { MatchChoices, MatchSetup } from "../server/requests.ts";
import { sendDrafts } from "../state/drafts.ts";
import type { ContestKind } from "./records.ts";

export const useRounds = create<Record<ContestKind, number>>()(
  persist(() => ({ comparison: 100, usage: 10 }), { name: "contest-rounds" }),
);

/** By bot, those that were changed here. */
export const useSetups = create<Record<string, MatchSetup>>()(
  persist(() => ({}), { name: "contest-setups", storage: createJSONStorage(() => sessionStorage) }),
);

export async function choicesFor(file: string): Promise<MatchChoices> {
  await sendDrafts();
  return request("match_choices", { file });
}

/** Unless it was changed here, that of the bot's last match, or else the game's usual one. */
export function setupFor(bot: string, choices: MatchChoices): MatchSetup {
  return useSetups.getState()[bot] ??
    { ...rememberedSetup(bot) ?? plainSetup([bot, ...choices.opponents]), seed: null };
}

export async function contestFor(kind: ContestKind, bot: string) {
  return { setup: setupFor(bot, await choicesFor(bot)), rounds: useRounds.getState()[kind] };
}
