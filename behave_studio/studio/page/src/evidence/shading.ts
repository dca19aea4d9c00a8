/** Lays the tests' coverage, or an arena's usage, over the canvas. One shows at a time. */

import { create } from "zustand";
import { type Badge, decorate, type Decoration } from "../canvas/decorations.ts";
import { useRun } from "../run/live.ts";
import { studio, useStudio } from "../state/store.ts";
import { useReports } from "./jobs.ts";
import { outlineOf, partAt } from "./places.ts";
import type { PartMark } from "./records.ts";
import { counted, percent } from "../design/words.ts";

export type ShadingKind = "tests" | "usage";

/** The least share for each shade, darkest first. Most nodes run seldom, so the steps are not even. */
const HEAT = [0.5, 0.2, 0.05, 0];

export const useShadingKind = create<ShadingKind | null>(() => null);

useShadingKind.subscribe(shade);
useReports.subscribe((now, before) => {
  const kind = useShadingKind.getState();
  if (kind && now[kind]?.shading !== before[kind]?.shading) shade();
});
useStudio.subscribe((now, before) => now.outline !== before.outline && shade());
// A run has the canvas for its own colours, until the shading is asked for again.
useRun.subscribe((now, before) => now.isRunning && now.number !== before.number && showShading(null));

export function showShading(kind: ShadingKind | null): void {
  useShadingKind.setState(kind, true);
}

function shade(): void {
  const kind = useShadingKind.getState(), shading = kind && useReports.getState()[kind]?.shading;
  const outline = shading && outlineOf(shading.texts);
  const byPart = new Map<string, Decoration>();
  // A card can stand for two parts, and is then reached if either was.
  for (const mark of outline ? shading.marks.toSorted((a, b) => +a.isReached - +b.isReached) : []) {
    const part = studio().outline?.part(partAt(outline!, mark.place)?.id);
    if (part) byPart.set(part.id, decorationOf(mark));
  }
  decorate("evidence", byPart);
}

function decorationOf({ place: { role }, isReached, usage }: PartMark): Decoration {
  if (!isReached) {
    const text = usage ? "never" : "untested";
    const title = usage ? "It never came into play in these rounds" : "No test reached it";
    return { marks: ["unreached"], badges: [{ text, title, tone: "warning" }] };
  }
  if (!usage) return { marks: ["reached"] };
  const [runs, failures, share] = usage;
  const badge: Badge = role === "transition"
    ? { text: `${runs.toLocaleString("en")}×`, title: `Fired ${counted(runs, "time")}` }
    : {
      text: percent(share),
      fill: share,
      title: role === "state"
        ? `${percent(share)} of the time, entered ${counted(runs, "time")}`
        : `Ran in ${counted(runs, "decision")}, and failed in ${percent(failures / runs)} of them`,
    };
  const heat = HEAT.length - HEAT.findIndex((least) => share >= least);
  return { marks: ["used", `heat-${heat}`], badges: [{ ...badge, tone: "info" }] };
}
