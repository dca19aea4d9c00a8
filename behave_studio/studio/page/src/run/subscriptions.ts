/** What the page has asked to be kept up to date, and the server's pushes. Use it through `live.ts`. */

import { create } from "zustand";
import { acknowledgePush, onServer, request } from "../server/connection.ts";
import { reportUnlessOffline } from "../state/notices.ts";

export type Box = [left: number, top: number, width: number, height: number];

/** All in the picture's own pixels. */
export interface BoardGeometry {
  size: [number, number];
  /** Of the tile at (0, 0). The others follow from it. */
  tile: Box;
}

interface Picture {
  /** It stays the same object while it is equal, so that layers are not drawn again with each image. */
  geometry: BoardGeometry | null;
  /** Of the followed agents that are in play. */
  actors: Record<number, Box>;
  image: ImageBitmap | null;
}

interface Push {
  run: number;
  views: Record<number, { value?: unknown }>;
  board: BoardGeometry & Pick<Picture, "actors"> | null;
}

/** By the JSON of each request. */
export const useViews = create<Record<string, unknown>>(() => ({}));
export const usePicture = create<Picture>(() => ({ geometry: null, actors: {}, image: null }));
/** It changes with each new run, and is null while there is none. */
export const useRunNumber = create<number | null>(() => null);

const wanted = new Map<string, { id: number; rates: number[] }>();
let lastId = 0, isQueued = false;
let room: [number, number] | null = null;

/** Gives the function that ends it. */
export function subscribe(key: string, perSecond: number): () => void {
  const entry = wanted.get(key) ?? { id: ++lastId, rates: [] };
  wanted.set(key, entry);
  entry.rates.push(perSecond);
  sendSoon();
  return () => {
    entry.rates.splice(entry.rates.indexOf(perSecond), 1);
    sendSoon();
  };
}

export function wantPicture(size: typeof room): void {
  room = size;
  sendSoon();
}

/** One request for all that a render mounts and unmounts. */
function sendSoon(): void {
  if (!isQueued) queueMicrotask(() => send().catch(reportUnlessOffline));
  isQueued = true;
}

async function send(): Promise<void> {
  isQueued = false;
  for (const [key, { rates }] of wanted) if (!rates.length) wanted.delete(key);
  useViews.setState(
    (views) => Object.fromEntries(Object.entries(views).filter(([key]) => wanted.has(key))),
    true,
  );
  const views = [...wanted].map(([key, { id, rates }]) => [id, {
    request: JSON.parse(key),
    per_second: Math.max(...rates),
  }]);
  const number = await request("watch", { views: Object.fromEntries(views), room });
  if (useRunNumber.getState() === null) showRun(number);
}

function showRun(number: number | null): void {
  if (number === useRunNumber.getState()) return;
  useViews.setState({}, true);
  if (number === null) usePicture.setState({ geometry: null, image: null });
  useRunNumber.setState(number, true);
}

async function take(message: ArrayBuffer): Promise<void> {
  const length = new DataView(message).getUint32(0);
  const push: Push = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
  if (useRunNumber.getState() === null) showRun(push.run);
  const image = push.board && await createImageBitmap(new Blob([new Uint8Array(message, 4 + length)]));
  if (push.run !== useRunNumber.getState()) return image?.close();
  const changed = [...wanted].filter(([, { id }]) => id in push.views);
  if (changed.length) {
    useViews.setState(Object.fromEntries(changed.map(([key, { id }]) => [key, push.views[id]?.value])));
  }
  if (!image) return;
  const before = usePicture.getState(), { actors, ...geometry } = push.board!;
  const isSame = JSON.stringify(geometry) === JSON.stringify(before.geometry);
  usePicture.setState({ geometry: isSame ? before.geometry : geometry, actors, image });
  before.image?.close();
}

onServer("connected", sendSoon);
onServer("disconnected", () => showRun(null));
onServer("run_changed", showRun);
onServer("push", async (message) => {
  await take(message).catch(reportUnlessOffline);
  // A hidden tab gets no animation frames, so it is sent nothing more until it is shown.
  if (document.hidden) await new Promise(requestAnimationFrame);
  acknowledgePush();
});
