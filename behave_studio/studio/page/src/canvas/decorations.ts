/** What a run or a report lays over the drawing. A decoration changes no size, so nothing is laid out again. */

import { create } from "zustand";
import type { IconName } from "../design/Icon.tsx";

export interface Badge {
  text?: string;
  icon?: IconName;
  /** A `data-tone` of design/tokens.css. */
  tone?: string;
  /** Its tooltip, and what a screen reader says. */
  title: string;
  /** From 0 to 1: how much of it is filled, as a bar. */
  fill?: number;
  /** It stands on the card's top left corner, and moves none of the others. */
  isLeading?: boolean;
}

export interface Decoration {
  /** Words for a style sheet to select by: `[data-marks~="running"]`, on a card, an arrow, a branch or a row. */
  marks?: string[];
  badges?: Badge[];
}

/** The id of a part to keep in sight, until the designer selects something, or moves the view. */
export const useInSight = create<string | undefined>(() => undefined);

const bySource = new Map<string, ReadonlyMap<string, Decoration>>();
const useDecorations = create<{ byPart: Map<string, Decoration> }>(() => ({ byPart: new Map() }));

/** Replaces all that `source` has drawn with `byPart`, whose keys are parts' ids. With none, takes it away. */
export function decorate(source: string, byPart: ReadonlyMap<string, Decoration> = new Map()): void {
  bySource.set(source, byPart);
  const last = useDecorations.getState().byPart, merged = new Map<string, Decoration>();
  for (const [id, { marks = [], badges = [] }] of [...bySource.values()].flatMap((each) => [...each])) {
    const soFar = merged.get(id);
    merged.set(id, { marks: [...soFar?.marks ?? [], ...marks], badges: [...soFar?.badges ?? [], ...badges] });
  }
  // An equal decoration stays the same object, so that its card is not drawn again.
  for (const [id, decoration] of merged) {
    if (JSON.stringify(decoration) === JSON.stringify(last.get(id))) merged.set(id, last.get(id)!);
  }
  useDecorations.setState({ byPart: merged });
}

/** The value of `data-marks`. */
export function useMarks(id: string): string | undefined {
  return useDecorations(({ byPart }) => byPart.get(id)?.marks?.join(" ") || undefined);
}

export function useBadges(id: string): Badge[] | undefined {
  return useDecorations(({ byPart }) => byPart.get(id)?.badges);
}
