import { type KeyboardEvent, useState } from "react";
import type { Value } from "../views.ts";

interface Props {
  label: string;
  text: string;
  placeholder?: string;
  isDisabled?: boolean;
  /** Gives why it was refused, or "". */
  onEnter(text: string): Promise<string>;
}

export function textOf(value: Value): string {
  return typeof value === "number" ? String(Number(value.toPrecision(6))) : String(value ?? "none");
}

/** Shows a live value until it is typed in. Enter or leaving it sends the text, and Esc drops it. */
export function ValueBox({ label, text, placeholder, isDisabled, onEnter }: Props) {
  const [typed, setTyped] = useState<{ text: string; isChanged: boolean; isRefused?: boolean } | null>(null);

  async function onKeyDown({ key, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
    if (key === "Escape") setTyped(null);
    if (key !== "Enter" || nativeEvent.isComposing || !typed?.isChanged) return;
    const isRefused = !!await onEnter(typed.text);
    setTyped(isRefused ? { ...typed, isRefused } : null);
    if (!isRefused) currentTarget.select();
  }

  return (
    <input
      className="value-box"
      aria-label={label}
      aria-invalid={typed?.isRefused}
      value={typed?.text ?? text}
      placeholder={placeholder}
      disabled={isDisabled}
      spellCheck={false}
      onFocus={({ currentTarget }) => (setTyped({ text, isChanged: false }), currentTarget.select())}
      onChange={({ currentTarget }) => setTyped({ text: currentTarget.value, isChanged: true })}
      onKeyDown={onKeyDown}
      onBlur={() => {
        if (typed?.isChanged && !typed.isRefused) onEnter(typed.text);
        setTyped(null);
      }}
    />
  );
}
