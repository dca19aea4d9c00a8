/** How agents and their activities are named and coloured. */

import { capitalised } from "../design/words.ts";
import type { RunView } from "./views.ts";

export function innermost(activity: string): string {
  return activity.split(" > ").at(-1)!;
}

export function seatColour(about: RunView | undefined, seat: number): string {
  const colour = about?.colours[seat];
  return colour ? `rgb(${colour.join(" ")})` : "var(--dim)";
}

export function sentence(words: string): string {
  return `${capitalised(words)}.`;
}
