/** Opens a file, and keeps its picture in step with its text. */

import { request } from "../server/connection.ts";
import type { DocumentView } from "../server/document.ts";
import { editor, onEditorUpdate, showMistakes, showState } from "../text/editor.ts";
import { load, stateOf } from "./buffers.ts";
import { sendDrafts } from "./drafts.ts";
import { reportUnlessOffline } from "./notices.ts";
import { Outline } from "./outline.ts";
import { studio, useStudio } from "./store.ts";

let running: Promise<void> | undefined;
let isWanted = false;
/** The server sends these only when they change. */
let vocabulary: Pick<DocumentView, "palette" | "forms"> = { palette: [], forms: {} };

onEditorUpdate((update) => update.docChanged && redraw());

export async function openFile(named: string): Promise<void> {
  const { file } = await load(named);
  if (file === studio().file) return;
  // The new file may use the one that is being left.
  sendDrafts().catch(reportUnlessOffline);
  useStudio.setState({ file, outline: null, isStale: false, mistakes: [], selection: [], scope: null });
  showState(stateOf(file)!);
  localStorage.setItem(lastFileKey(), file);
  sessionStorage.setItem(lastFileKey(), file);
  await redraw();
}

export const lastFileKey = () => `last-file\n${studio().folder}`;

/** Resolves once the picture is of the present text. Only one request is out at a time. */
export function redraw(): Promise<void> {
  isWanted = true;
  return running ??= fetchViews().catch(reportUnlessOffline).finally(() => {
    running = undefined;
    if (isWanted) return redraw();
  });
}

/** As `redraw`, but it asks for nothing new: a change to the text has already done so. */
export async function drawn(): Promise<void> {
  await running;
}

async function fetchViews(): Promise<void> {
  while (isWanted) {
    isWanted = false;
    const { file } = studio();
    if (!file) return;
    const text = editor.state.doc.toString();
    const view = await request("view", { file, text });
    if (view.palette.length) vocabulary = { palette: view.palette, forms: view.forms };
    if (file === studio().file) show({ ...view, ...vocabulary }, text);
  }
}

function show(view: DocumentView, text: string): void {
  const { mistakes, top } = view;
  if (text === editor.state.doc.toString()) showMistakes(mistakes);
  if (!top) return useStudio.setState({ mistakes, isStale: true });
  const outline = new Outline(view, top, text);
  const { outline: before, scope, selection } = studio();
  // Ids are new after a reconnection, and a deleted scope leaves its parent.
  const old = before?.part(scope);
  const kept = outline.part(scope) ??
    (old && outline.lineage(outline.atPath(old.path)).findLast((part) => outline.isScope(part)));
  const firstTree = top.children.find((part) => outline.scopeOf(part) === part);
  // With its root just removed, a file offers to start another, rather than showing a named tree.
  const awaitsRoot = before && (!scope || old === before.root);
  const first = outline.root ?? (awaitsRoot ? undefined : firstTree);
  useStudio.setState({
    outline,
    mistakes,
    isStale: false,
    scope: (kept ?? first)?.id ?? null,
    selection: selection.filter((id) => outline.part(id)),
  });
}
