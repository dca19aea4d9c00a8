/** YAML's colours, for all but text nested so deeply that their parser would overflow the stack. */

import { yaml } from "@codemirror/lang-yaml";
import { Compartment, EditorState, type Extension } from "@codemirror/state";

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
    EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
      const wanted = docChanged && languageFor(newDoc.toString());
      return wanted && wanted !== current.get(startState) ? { effects: current.reconfigure(wanted) } : null;
    }),
  ];
}
