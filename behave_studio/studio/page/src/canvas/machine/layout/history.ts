/** Puts a move that changes no text into the text's undo history, so that there is only one. */

import { invertedEffects, isolateHistory } from "@codemirror/commands";
import { Facet, StateEffect } from "@codemirror/state";
import { redraw } from "../../../state/document.ts";
import { editor, onEditorUpdate } from "../../../text/editor.ts";

interface Step {
  undo(): unknown;
  redo(): unknown;
}

const stepTaken = StateEffect.define<Step>();
const isSetUp = Facet.define<true>();
const inverses = invertedEffects.of(({ effects }) =>
  effects.filter((each) => each.is(stepTaken)).map(({ value }) =>
    stepTaken.of({ undo: value.redo, redo: value.undo })
  )
);

onEditorUpdate(({ transactions }) => {
  for (
    const { effects } of transactions.filter((each) => each.isUserEvent("undo") || each.isUserEvent("redo"))
  ) {
    // The step before may have changed the text, and its picture must come first.
    for (const { value } of effects.filter((each) => each.is(stepTaken))) redraw().then(value.redo);
  }
});

export function addToHistory(step: Step): void {
  if (!editor.state.facet(isSetUp).length) {
    editor.dispatch({ effects: StateEffect.appendConfig.of([isSetUp.of(true), inverses]) });
  }
  editor.dispatch({ effects: stepTaken.of(step), annotations: isolateHistory.of("full") });
}
