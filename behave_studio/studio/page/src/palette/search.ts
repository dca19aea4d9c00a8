/** Finds palette entries from a few letters. */

import type { PaletteEntry } from "../server/document.ts";

/** The best first: by name, by letters of the name in their order, and last by the words of its help. */
export function searchEntries(entries: PaletteEntry[], typed: string, favourites: string[]): PaletteEntry[] {
  const wanted = typed.trim().toLowerCase().replaceAll(/\s+/g, "_");
  if (!wanted) return entries;
  const likelihood = ({ name, category }: PaletteEntry) =>
    favourites.includes(name) ? 2 : category === "flow" ? 1 : 0;
  return entries.map((entry) => ({ entry, rank: rankOf(entry, wanted) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) =>
      a.rank - b.rank || likelihood(b.entry) - likelihood(a.entry) ||
      a.entry.name.length - b.entry.name.length
    )
    .map(({ entry }) => entry);
}

/** `wait 2s` is a name and an argument, but `take cover` is all one name. */
export function splitTyped(entries: PaletteEntry[], typed: string): { name: string; argument: string } {
  const words = typed.trim().split(" ");
  const startsName = (count: number) =>
    entries.some(({ name }) => name.startsWith(words.slice(0, count).join("_").toLowerCase()));
  let count = 1;
  while (count < words.length && startsName(count + 1)) count++;
  return { name: words.slice(0, count).join("_"), argument: words.slice(count).join(" ").trim() };
}

function rankOf(entry: PaletteEntry, wanted: string): number {
  const name = entry.name.toLowerCase();
  return [
    name === wanted,
    name.startsWith(wanted),
    name.includes(`_${wanted}`),
    name.includes(wanted),
    name[0] === wanted[0] && hasInOrder(name, wanted),
    wanted.length > 2 && entry.help.toLowerCase().includes(wanted.replaceAll("_", " ")),
  ].indexOf(true);
}

function hasInOrder(name: string, letters: string): boolean {
  let from = 0;
  return [...letters].every((letter) => (from = name.indexOf(letter, from) + 1) > 0);
}
