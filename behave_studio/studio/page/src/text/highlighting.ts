/** YAML's colours, for all but text nested so deeply that their parser would overflow the stack. */

import { yaml } from "@codemirror/lang-yaml";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const DEEPEST = 300;
const language = yaml(), none: Extension = [], current = new Compartment();

function languageFor(text: string): Extension {
  let depth = 0;
  for (const [mark] of text.matchAll(/[[\]{}]|(?:[-?] +)+/g)) {
    if ("[{".includes(mark)) depth++;
    else if ("]}".includes(mark)) depth = Math.max(0, depth - 1);
    if (depth + mark.length / 2 > DEEPEST) return none;
  }
  return language;
}

export function highlighting(text: string): Extension {
  return [
    current.of(languageFor(text)),
    EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) =>
      docChanged && current.get(startState) === language && languageFor(newDoc.toString()) === none
        ? { effects: current.reconfigure(none) }
        : null
    ),
    // Only after the change, because a language that is switched on first parses the text as it was.
    EditorView.updateListener.of(({ docChanged, state, view }) => {
      if (docChanged && current.get(state) === none && languageFor(state.doc.toString()) === language) {
        view.dispatch({ effects: current.reconfigure(language) });
      }
    }),
  ];
}
