/** The opened files: each one's text and undo history, and how it stands to the disk. */

import type { EditorState, TransactionSpec } from "@codemirror/state";
import { isolateHistory } from "@codemirror/commands";
import { Refusal, request } from "../server/connection.ts";
import type { Draft, FileEntry } from "../server/requests.ts";
import { difference, editor, newEditorState, onEditorUpdate } from "../text/editor.ts";
import { keepDraft, sendDrafts } from "./drafts.ts";
import { reportUnlessOffline } from "./notices.ts";
import { type FileStatus, studio, useStudio } from "./store.ts";

interface Buffer {
  entry: FileEntry;
  /** For the open file it is the editor's. */
  state: EditorState;
  /** What it was edited from. The text is null for a draft whose file has changed since. */
  base: { text: string | null; version: string };
  outside: FileStatus["outside"];
  /** Only then may it discard the file's draft, which could otherwise be another tab's. */
  hasDraft: boolean;
}

const buffers = new Map<string, Buffer>();
const listeners: (() => void)[] = [];
/** A file has one draft, so every tab of the browser shows the same unsaved text. */
const otherTabs = new BroadcastChannel("unsaved-texts");
let isCopying = false;

otherTabs.onmessage = ({ data }) => followTab(data).catch(reportUnlessOffline);

onEditorUpdate((update) => {
  const buffer = buffers.get(studio().file ?? "");
  if (!buffer) return;
  buffer.state = update.state;
  if (update.docChanged) edited(buffer);
});

/** Told whenever a file's text changes, or it is saved. */
export function onBufferChange(listener: () => void): void {
  listeners.push(listener);
}

export function unsavedTexts(): Record<string, string> {
  const unsaved = [...buffers.values()].filter((buffer) => isUnsaved(buffer) && !buffer.entry.bundledWith);
  return Object.fromEntries(unsaved.map(({ entry, state }) => [entry.file, state.doc.toString()]));
}

export function stateOf(file: string): EditorState | undefined {
  return buffers.get(file)?.state;
}

/** Reads it, unless it is already held. A draft is applied as an edit, so undo leads to the saved text. */
export async function load(file: string, draft?: Draft): Promise<FileEntry> {
  const held = buffers.get(file);
  if (held) return held.entry;
  const { entry, text, version } = await request("read", { file });
  if (buffers.has(entry.file)) return entry;
  const buffer: Buffer = {
    entry,
    state: newEditorState(text, entry),
    base: { text, version },
    outside: null,
    hasDraft: draft !== undefined,
  };
  buffers.set(entry.file, buffer);
  if (typeof draft?.text === "string") {
    if (draft.base !== version && draft.text !== text) {
      buffer.base = { text: null, version: draft.base };
      buffer.outside = { text, version };
    }
    copyText(buffer, draft.text);
    changed(buffer);
  }
  publish(buffer);
  return entry;
}

/** One step of that file's undo history. */
export function change(file: string, spec: TransactionSpec): void {
  const buffer = buffers.get(file)!;
  const step = { ...spec, annotations: isolateHistory.of("full") };
  if (file === studio().file) return editor.dispatch(step);
  setStateOf(file, buffer.state.update(step).state);
}

/** For a file that is not the open one. */
export function setStateOf(file: string, state: EditorState): void {
  const buffer = buffers.get(file)!;
  buffer.state = state;
  edited(buffer);
}

export async function save(file: string): Promise<void> {
  const buffer = buffers.get(file)!;
  const text = buffer.state.doc.toString();
  try {
    await sendDrafts();
    buffer.base = { text, version: await request("save", { file, text, base: buffer.base.version }) };
  } catch (error) {
    if (error instanceof Refusal && error.code === "changed-outside") await compareWithDisk(buffer);
    throw error;
  }
  buffer.outside = null;
  changed(buffer);
}

export async function followDisk(): Promise<void> {
  await Promise.all([...buffers.values()].map(compareWithDisk));
}

/** Ends a clash with an outside save. Taking the disk's text can be undone. */
export function resolveClash(file: string, keep: "mine" | "disk"): void {
  const buffer = buffers.get(file)!;
  if (!buffer.outside) return;
  const { text, version } = buffer.outside;
  buffer.base = { text: version ? text : null, version };
  buffer.outside = null;
  if (keep === "disk") replaceText(buffer, text);
  changed(buffer);
}

async function compareWithDisk(buffer: Buffer): Promise<void> {
  const { file } = buffer.entry;
  const { text, version } = await request("read", { file });
  const hasClash = version !== buffer.base.version;
  const isHarmless = version !== "" && (!isUnsaved(buffer) || text === buffer.state.doc.toString());
  buffer.outside = hasClash ? { text, version } : null;
  if (hasClash && isHarmless) resolveClash(file, "disk");
  // A save from another tab has discarded the draft.
  else if (hasClash) changed(buffer);
  else publish(buffer);
}

function replaceText(buffer: Buffer, text: string): void {
  const old = buffer.state.doc.toString();
  if (old !== text) change(buffer.entry.file, { changes: difference(old, text) });
}

/** For a text that the other tabs have already. */
function copyText(buffer: Buffer, text: string): void {
  isCopying = true;
  try {
    replaceText(buffer, text);
  } finally {
    isCopying = false;
  }
}

async function followTab({ folder, file, text }: { folder: string; file: string; text: string }) {
  if (folder !== studio().folder) return;
  await load(file);
  const buffer = buffers.get(file)!;
  copyText(buffer, text);
  if (buffer.outside?.text === text) resolveClash(file, "disk");
}

/** Each tab follows an outside save by itself. */
function edited(buffer: Buffer): void {
  if (!isCopying && (buffer.hasDraft || isUnsaved(buffer))) {
    otherTabs.postMessage({
      folder: studio().folder,
      file: buffer.entry.file,
      text: buffer.state.doc.toString(),
    });
  }
  changed(buffer);
}

function isUnsaved(buffer: Buffer): boolean {
  return buffer.state.doc.toString() !== buffer.base.text;
}

function changed(buffer: Buffer): void {
  publish(buffer);
  listeners.forEach((listener) => listener());
  if (buffer.entry.bundledWith) return;
  const text = isUnsaved(buffer) ? buffer.state.doc.toString() : null;
  if (text !== null || buffer.hasDraft) {
    keepDraft({ file: buffer.entry.file, text, base: buffer.base.version });
  }
  buffer.hasDraft = text !== null;
}

function publish(buffer: Buffer): void {
  const { entry, outside } = buffer;
  const status = { entry, outside, isUnsaved: isUnsaved(buffer) };
  const old = studio().statuses[entry.file];
  if (old?.outside === outside && old.isUnsaved === status.isUnsaved) return;
  useStudio.setState(({ statuses }) => ({ statuses: { ...statuses, [entry.file]: status } }));
}
