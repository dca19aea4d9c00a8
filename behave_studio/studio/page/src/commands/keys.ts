/** Shortcuts such as `Mod+Shift+z`, `Delete` or `?`. `Mod` is Command on macOS, and Ctrl elsewhere. */

const isMac = /Mac|iPhone|iPad/.test(navigator.platform);
const SIGNS: Record<string, string> = {
  ...(isMac ? { Mod: "⌘", Shift: "⇧", Alt: "⌥" } : { Mod: "Ctrl" }),
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

function partsOf(shortcut: string): string[] {
  return shortcut.split(/\+(?!$)/);
}

export function matches(shortcut: string, event: KeyboardEvent): boolean {
  const held = partsOf(shortcut);
  const key = held.pop()!;
  // Many layouts need Shift or AltGr to type a digit or a sign, so for those they do not count.
  const isSign = key.length === 1 && !/[a-z]/.test(key);
  const isTyping = isSign && (event.getModifierState("AltGraph") || (isMac && event.altKey));
  const [mod, other] = isMac ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  return keyOf(event) === key.toLowerCase() && !other &&
    held.includes("Mod") === (mod && !(isTyping && !isMac)) &&
    (isTyping || held.includes("Alt") === event.altKey) &&
    (isSign || held.includes("Shift") === event.shiftKey);
}

/** The letter on the key. Where that is not Latin, as in Russian or with Option, its place counts. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (key === " ") return "space";
  const isForeign = key === "Dead" || (key.length === 1 && key > "~");
  return (isForeign && /^(?:Key|Digit)(.)$/.exec(code)?.[1] || key).toLowerCase();
}

export function describe(shortcut: string): string {
  const names = partsOf(shortcut).map((part) =>
    SIGNS[part] ?? (part.length === 1 ? part.toUpperCase() : part)
  );
  return names.join(isMac ? "" : "+");
}
