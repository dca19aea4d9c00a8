/** The selection, which the canvas and the text share, and moving about the document. */

import type { Mistake, Part, Target } from "../server/document.ts";
import { editor, highlight, onEditorUpdate, reveal } from "../text/editor.ts";
import { openFile } from "./document.ts";
import { showPane } from "./preferences.ts";
import { openStatus, studio, type StudioState, useStudio } from "./store.ts";

onEditorUpdate((update) => {
  if (update.transactions.some((each) => each.isUserEvent("select"))) followCursor();
});

useStudio.subscribe((now, before) => {
  if (now.outline === before.outline && now.selection === before.selection) return;
  // Not at once: the editor may be in the middle of an update.
  queueMicrotask(() => {
    if (now.outline !== before.outline && before.outline && editor.hasFocus) followCursor();
    if (isCurrent()) highlight(selectedParts().filter(isInText).map((part) => part.range));
  });
});

export function selectedParts({ outline, selection }: StudioState = studio()): Part[] {
  return selection.flatMap((id) => outline?.part(id) ?? []);
}

/** Also brings the last one into sight, on the canvas and in the text. */
export function select(parts: Part[]): void {
  const last = parts.at(-1);
  setSelection(parts);
  if (last && isCurrent() && isInText(last)) reveal(...last.range);
}

/** For a click: with Shift, Ctrl or Command it adds the part, or takes it out. */
export function selectByClick(part: Part, click: { shiftKey: boolean; ctrlKey: boolean; metaKey: boolean }) {
  const others = selectedParts().filter((each) => each.id !== part.id);
  if (!(click.shiftKey || click.ctrlKey || click.metaKey)) select([part]);
  else select(studio().selection.includes(part.id) ? others : [...others, part]);
}

export function canEnter(part: Part): boolean {
  return part.role !== "node" || part.refersTo !== null || part.category === "machine";
}

/** Goes inside: to a state's trees, a machine, a named tree or another file. */
export async function enter(part: Part): Promise<void> {
  const { outline } = studio();
  const isElsewhere = part.role === "definition" && outline?.isInherited(part);
  const target = part.refersTo ?? (isElsewhere ? part : null);
  if (target) await jumpTo(target, part);
  else if (outline?.isScope(part)) useStudio.setState({ scope: part.id });
}

/** To the root, or in a file that has none, to where one can be started. */
export function showRoot(): void {
  useStudio.setState({ scope: studio().outline?.root?.id ?? null, selection: [] });
}

/** A library that cannot be edited has nothing to show there. */
export function canShowRoot(state = studio()): boolean {
  return Boolean(state.outline?.root) || !openStatus(state)?.entry.bundledWith;
}

export async function jumpTo(target: Target, from?: Part): Promise<void> {
  const { file, outline, scope, trail } = studio();
  const origin = from?.role === "node" ? from : outline?.part(scope);
  const label = outline?.part(scope)?.label ?? "";
  await show(target);
  if (file) useStudio.setState({ trail: [...trail, { file, path: origin?.path ?? [], label }] });
}

/** To where a jump came from: by default, the last. */
export async function goBack(index = studio().trail.length - 1): Promise<void> {
  const { trail } = studio();
  if (trail[index]) await show(trail[index]);
  useStudio.setState({ trail: trail.slice(0, index) });
}

export async function chooseFile(file: string): Promise<void> {
  useStudio.setState({ trail: [] });
  await openFile(file);
}

export async function showMistake(
  { file, line, column }: Pick<Mistake, "file" | "line" | "column">,
): Promise<void> {
  await openFile(file);
  showPane("text", true);
  const { from, to } = editor.state.doc.line(Math.min(line, editor.state.doc.lines));
  reveal(Math.min(from + column - 1, to));
  followCursor();
  requestAnimationFrame(() => editor.focus());
}

async function show(target: Target): Promise<void> {
  await openFile(target.file);
  const { outline } = studio();
  if (outline && target.path.length) select([outline.atPath(target.path)]);
}

function setSelection(parts: Part[]): void {
  const { outline, scope } = studio();
  const last = parts.at(-1);
  const isShown = !last || last.id === scope;
  useStudio.setState({
    selection: parts.map((part) => part.id),
    scope: isShown ? scope : outline?.scopeOf(last)?.id ?? scope,
  });
}

function followCursor(): void {
  const { outline, selection } = studio();
  if (!outline || !isCurrent()) return;
  const { head } = editor.state.selection.main;
  // In a line's indent or dash, the cursor means what the line holds.
  const line = editor.state.doc.lineAt(head);
  const part = outline.atOffset(Math.max(head, line.from + /^[\s-]*/.exec(line.text)![0].length));
  const parts = part === outline.top ? [] : [part];
  if (selection.join() !== (parts[0]?.id ?? "")) setSelection(parts);
}

function isCurrent(): boolean {
  return studio().outline?.text === editor.state.doc.toString();
}

function isInText(part: Part): boolean {
  return part.role !== "file" && part.file === studio().file;
}
