/** Asks for a name or a trigger, in a small field over the chart. */

import { flushSync } from "react-dom";
import { create } from "zustand";
import { Prose } from "../../design/Prose.tsx";
import { type Complete, useOffers } from "../../design/useOffers.tsx";
import { canvasElement, focusCanvas } from "../focus.ts";
import type { Point } from "../geometry.ts";
import { chartView } from "./view.ts";

interface Asked {
  label: string;
  value: string;
  help?: string;
  complete?: Complete;
  /** On the chart. By default, the middle of the canvas. */
  at?: Point;
}

type OpenQuestion = Asked & { answer(text: string | null): void };

/** Half of its width in `machine.css`, and a margin. */
const REACH = 190;
const ROOM_FOR_OFFERS = 310;
const useQuestion = create<{ open: OpenQuestion | null }>(() => ({
  open: null,
}));

/** Gives null if the designer backs out. The field has the focus at once, so that they can type ahead. */
export function ask(asked: Asked): Promise<string | null> {
  return new Promise((resolve) => {
    const answer = (text: string | null) => {
      if (useQuestion.getState().open?.answer !== answer) return;
      flushSync(() => useQuestion.setState({ open: null }));
      resolve(text);
    };
    flushSync(() => useQuestion.setState({ open: { ...asked, answer } }));
  });
}

export function Question() {
  const { open } = useQuestion();
  return open && <QuestionField key={open.label} {...open} />;
}

function QuestionField({ label, value, help, at, complete, answer }: OpenQuestion) {
  const offers = useOffers(complete), frame = canvasElement().getBoundingClientRect();
  const { x, y } = at
    ? chartView.toScreen(at)
    : { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
  const left = Math.max(frame.left + REACH, Math.min(x, frame.right - REACH));
  const top = Math.max(
    frame.top + 80,
    Math.min(y, frame.bottom - 60, innerHeight - (complete ? ROOM_FOR_OFFERS : 0)),
  );
  return (
    <label className="question" style={{ left, top }}>
      <span className="caption">{label}</span>
      <input
        className="input"
        aria-label={label}
        autoFocus
        spellCheck={false}
        defaultValue={value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={({ currentTarget }) => document.hasFocus() && answer(currentTarget.value.trim() || null)}
        {...offers.aria}
        onChange={({ target }) => offers.offer(target)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || offers.takeKey(event)) return;
          if (!["Enter", "Escape"].includes(event.key)) return;
          event.preventDefault();
          answer(event.key === "Enter" ? event.currentTarget.value.trim() : null);
          focusCanvas();
        }}
      />
      {help && (
        <small>
          <Prose text={help} />
        </small>
      )}
      {offers.list}
    </label>
  );
}
