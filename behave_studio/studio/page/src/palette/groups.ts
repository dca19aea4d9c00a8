/** The palette's groups, and the designer's favourites, which the browser remembers. */

import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { NodeCategory, PaletteEntry } from "../server/document.ts";

const GROUPS: Record<string, NodeCategory[]> = {
  Flow: ["flow", "machine"],
  Conditions: ["condition"],
  Actions: ["action"],
  Trees: ["link"],
  "Built in": ["built-in"],
};

export const useFavourites = create<{ names: string[] }>()(
  persist(() => ({ names: [] as string[] }), { name: "favourite-nodes", version: 1 }),
);

export function toggleFavourite(name: string): void {
  useFavourites.setState(({ names }) => ({
    names: names.includes(name) ? names.filter((each) => each !== name) : [...names, name],
  }));
}

export function grouped(entries: PaletteEntry[], favourites: string[]): [string, PaletteEntry[]][] {
  const groupOf = ({ name, category }: PaletteEntry) =>
    favourites.includes(name)
      ? "Favourites"
      : Object.keys(GROUPS).find((key) => GROUPS[key]!.includes(category));
  return ["Favourites", ...Object.keys(GROUPS)]
    .map((title): [string, PaletteEntry[]] => [title, entries.filter((entry) => groupOf(entry) === title)])
    .filter(([, members]) => members.length);
}
