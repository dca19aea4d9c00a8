/** What happens when the server is reached, is lost, or sees the disk change. */

import { connect, onServer, Refusal, request } from "../server/connection.ts";
import { connectLanguageServer } from "../text/languageServer.ts";
import { followDisk, load } from "./buffers.ts";
import { lastFileKey, openFile, redraw } from "./document.ts";
import { sendDrafts } from "./drafts.ts";
import { reportUnlessOffline } from "./notices.ts";
import { studio, useStudio } from "./store.ts";

export function startUp(): void {
  // The language server is slow to start, so the picture goes first.
  onServer("connected", () => join().catch(reportUnlessOffline).then(connectLanguageServer));
  onServer("disconnected", () => useStudio.setState({ connection: "lost" }));
  onServer("disk_changed", () => catchUp().catch(reportUnlessOffline));
  connect();
}

export async function listFiles(): Promise<void> {
  useStudio.setState({ files: await request("list", {}) });
}

async function join(): Promise<void> {
  const { folder, hosts, asked, drafts: kept } = await request("start", {});
  useStudio.setState({ folder, hosts, connection: "open" });
  const latest = new Map([...kept, ...await sendDrafts()].map((draft) => [draft.file, draft]));
  const drafts = [...latest.values()].filter((draft) => draft.text !== null);
  await Promise.all(drafts.map((draft) => load(draft.file, draft).catch(reportUnlessOffline)));
  if (studio().file) return catchUp();
  const key = lastFileKey();
  const linked = await linkedFile().catch(reportUnlessOffline) ?? asked;
  await openFirstOf([sessionStorage.getItem(key), linked, drafts[0]?.file, localStorage.getItem(key)]);
  await listFiles();
  const behaviours = studio().files.filter((entry) => entry.kind === "behaviour");
  const own = behaviours.filter((entry) => !entry.bundledWith && !entry.name.includes("/"));
  await openFirstOf([own[0]?.file]);
  if (!studio().file) await openFirstOf([await request("showcase", {}), behaviours[0]?.file]);
  useStudio.setState({ isReady: true });
}

/** The address may end in `#` and a path from the folder. */
async function linkedFile(): Promise<string | undefined> {
  const file = decodeURIComponent(location.hash.slice(1));
  return file ? (await request("read", { file })).entry.file : undefined;
}

async function openFirstOf(files: (string | null | undefined)[]): Promise<void> {
  for (const file of files) {
    if (!file || studio().file) continue;
    const isThere = file in studio().statuses ||
      await request("read", { file }).then(({ version }) => version !== "", explainUnreadable);
    if (isThere) await openFile(file);
  }
}

/** A remembered file may now lie outside the folder, which needs no word. One that is too large does. */
function explainUnreadable(error: Error): false {
  if (!(error instanceof Refusal && error.code === "not-allowed")) reportUnlessOffline(error);
  return false;
}

async function catchUp(): Promise<void> {
  await followDisk().catch(reportUnlessOffline);
  await redraw();
  await listFiles();
}
