/** Asks for a name or a trigger, in a small field over the chart. */

import { flushSync } from "react-dom";
import { create } from "zustand";
import { Prose } from "../../design/Prose.tsx";
import type { Point } from "./layout/geometry.ts";
import { chartView } from "./view.ts";

interface Asked {
  label: string;
  value: string;
  help?: string;
  /** On the chart. By default, the middle of the canvas. */
  at?: Point;
}

/** Half of its width in `machine.css`, and a margin. */
const REACH = 150;
const useQuestion = create<{ open: (Asked & { answer(text: string | null): void }) | null }>(() => ({
  open: null,
}));
const canvas = () => document.querySelector<HTMLElement>('[data-area="canvas"]')!;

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
  if (!open) return null;
  const { label, value, help, at, answer } = open, frame = canvas().getBoundingClientRect();
  const { x, y } = at
    ? chartView.toScreen(at)
    : { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
  const left = Math.max(frame.left + REACH, Math.min(x, frame.right - REACH));
  const top = Math.max(frame.top + 80, Math.min(y, frame.bottom - 60));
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
        onKeyDown={(event) => {
          if (!["Enter", "Escape"].includes(event.key) || event.nativeEvent.isComposing) return;
          event.preventDefault();
          answer(event.key === "Enter" ? event.currentTarget.value.trim() : null);
          canvas().focus();
        }}
      />
      {help && (
        <small>
          <Prose text={help} />
        </small>
      )}
    </label>
  );
}
