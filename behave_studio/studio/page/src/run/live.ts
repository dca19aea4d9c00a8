/** The run, for every part of the page: whom it follows, the debugger's views, and its commands. */

import { useEffect } from "react";
import { create } from "zustand";
import { capitalised } from "../design/words.ts";
import { Refusal, request } from "../server/connection.ts";
import { openFile } from "../state/document.ts";
import { notify, report } from "../state/notices.ts";
import { studio } from "../state/store.ts";
import { subscribe, useRunNumber, useViews } from "./subscriptions.ts";
import type { RunView, StatusView } from "./views.ts";

export type ViewRequest = { view: string } & Record<string, unknown>;
export type DebuggerCommand = { command: string } & Record<string, unknown>;

interface RunState {
  isRunning: boolean;
  /** Changes with each new run. */
  number: number | null;
  /** The key of the agent that is followed. */
  agent: number | null;
  /** It changes on every tick, so select only what you need of it. */
  status: StatusView | undefined;
  about: RunView | undefined;
  /** Also opens its file. */
  follow(agent: number): Promise<void>;
}

const STATUS = JSON.stringify({ view: "status" }), ABOUT = JSON.stringify({ view: "run" });
const FOLLOWED = "followed-agent";

export const useRun = create<RunState>(() => ({
  isRunning: false,
  number: null,
  agent: null,
  status: undefined,
  about: undefined,
  follow,
}));

export const run = useRun.getState;

/** Undefined until it has come, and while the debugger refuses the request. */
export function useView<View>(request: ViewRequest | null, perSecond = 30): View | undefined {
  const key = request && JSON.stringify(request);
  useEffect(() => key === null ? undefined : subscribe(key, perSecond), [key, perSecond]);
  return useViews((views) => key === null ? undefined : views[key] as View | undefined);
}

export function askView<View>(view: ViewRequest): Promise<View> {
  return request("ask_view", { request: view }) as Promise<View>;
}

/** Gives why it was refused, which has been shown, or "" if it was carried out. */
export async function debug(command: DebuggerCommand): Promise<string> {
  try {
    const { error, is_told } = await request("debug", { command });
    if (error && !is_told) notify(capitalised(error), "error");
    return error;
  } catch (error) {
    if (!(error instanceof Refusal && ["not-running", "offline"].includes(error.code))) report(error);
    return (error as Error).message;
  }
}

async function follow(agent: number): Promise<void> {
  if (await lookAt(agent)) return;
  const file = run().about?.files[agent] ?? (await askView<RunView>({ view: "run" })).files[agent];
  // A recording's bot may be from anywhere.
  if (file && studio().files.some((entry) => entry.file === file)) await openFile(file);
}

function lookAt(agent: number): Promise<string> {
  useRun.setState({ agent });
  sessionStorage.setItem(FOLLOWED, JSON.stringify([run().number, agent]));
  return debug({ command: "look_at", view: "studio", agent });
}

/** After a reload, the one that was followed. */
function chooseAgent(status: StatusView, about: RunView): void {
  const [number, before] = JSON.parse(sessionStorage.getItem(FOLLOWED) ?? "[]");
  const keys = status.agents.map(({ key }) => key);
  const agent = [number === run().number ? before : null, about.first_agent, keys[0]].find((key) =>
    keys.includes(key)
  );
  if (agent !== undefined) lookAt(agent);
}

/** A loop may make its one agent anew, as for each episode. */
function followSuccessor({ agents }: StatusView): void {
  const [only, other] = agents.filter(({ in_play }) => in_play);
  if (only && !other && only.key > run().agent!) lookAt(only.key);
}

subscribe(STATUS, 30);
subscribe(ABOUT, 10);
useRunNumber.subscribe((number) => useRun.setState({ number, isRunning: number !== null, agent: null }));
useViews.subscribe((views) => {
  const status = views[STATUS] as StatusView | undefined, about = views[ABOUT] as RunView | undefined;
  const { agent, status: before } = run();
  const has = (view?: StatusView) => view?.agents.some(({ key }) => key === agent);
  useRun.setState({ status, about });
  if (status && about && (agent === null || (has(before) && !has(status)))) chooseAgent(status, about);
  else if (status && about?.kind === "game") followSuccessor(status);
});
