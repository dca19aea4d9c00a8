/** The one CodeMirror view. It lives outside React, so its text and history outlast a hidden pane. */

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, invertedEffects } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import type { Mistake, TextRange } from "../server/document.ts";
import type { FileEntry } from "../server/requests.ts";
import { highlighting } from "./highlighting.ts";
import { languageServer } from "./languageServer.ts";
import { look } from "./look.ts";
import { wrapping } from "./wrapping.ts";

const listeners: ((update: ViewUpdate) => void)[] = [];
const selectedMark = Decoration.mark({ class: "cm-selectedPart" });
const setHighlight = StateEffect.define<DecorationSet>();
const highlighted = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setHighlight))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Marks a step that changed several files: each one's text before and after. Undo and redo carry it too. */
export const sharedStep = StateEffect.define<{ file: string; before: Text; after: Text }[]>();

export const editor = new EditorView({ extensions: EditorView.editable.of(false) });

export function newEditorState(text: string, entry: FileEntry): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      EditorState.readOnly.of(entry.bundledWith !== null),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${entry.name}` }),
      EditorView.updateListener.of((update) => listeners.forEach((listener) => listener(update))),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      history(),
      invertedEffects.of(({ effects }) => effects.filter((effect) => effect.is(sharedStep))),
      lineNumbers(),
      highlightActiveLineGutter(),
      drawSelection(),
      bracketMatching(),
      search({ top: true }),
      tooltips({ parent: document.body }),
      highlighting(text),
      look,
      wrapping,
      highlighted,
      languageServer.plugin(entry.uri, "yaml"),
    ],
  });
}

/** The view would otherwise stay scrolled as it was for the last file. */
export function showState(state: EditorState): void {
  editor.setState(state);
  editor.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
}

export function onEditorUpdate(listener: (update: ViewUpdate) => void): void {
  listeners.push(listener);
}

export function showMistakes(mistakes: Mistake[]): void {
  const marks = mistakes.flatMap(({ range, severity, message, help }) =>
    range ? { from: range[0], to: range[1], severity, message: `${message}\n${help}`.trim() } : []
  );
  editor.dispatch(setDiagnostics(editor.state, marks));
}

/** Line by line, without the indents. */
export function highlight(ranges: TextRange[]): void {
  const marks = ranges.flatMap(([from, to]) =>
    [...editor.state.sliceDoc(from, to).matchAll(/\S.*/g)].map(({ index, 0: line }) =>
      selectedMark.range(from + index, from + index + line.length)
    )
  );
  editor.dispatch({ effects: setHighlight.of(Decoration.set(marks, true)) });
}

/** Puts the cursor at `offset`, and shows as much of what follows, up to `end`, as fits. */
export function reveal(offset: number, end = offset): void {
  const { scrollTop, clientHeight } = editor.scrollDOM;
  const isInSight = editor.lineBlockAt(offset).top >= scrollTop &&
    editor.lineBlockAt(end).bottom <= scrollTop + clientHeight;
  const effects = isInSight
    ? []
    : EditorView.scrollIntoView(offset, { y: "start", yMargin: clientHeight / 4 });
  editor.dispatch({ selection: { anchor: offset }, effects });
}

/** One change that leaves the common start and end alone, and so the cursor too. */
export function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let start = 0, end = 0;
  while (start < shorter && old[start] === text[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
