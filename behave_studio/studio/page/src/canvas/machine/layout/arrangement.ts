/** Keeps the open machine's picture in step with its text, moving as little as it can. */

import { create } from "zustand";
import type { Part } from "../../../server/document.ts";
import type { MachineLayout } from "../../../server/requests.ts";
import { report, reportUnlessOffline } from "../../../state/notices.ts";
import { studio, useStudio } from "../../../state/store.ts";
import { Chart } from "../chart.ts";
import { carryOver, type Drop } from "./carryOver.ts";
import type { Point } from "../../geometry.ts";
import { addToHistory } from "./history.ts";
import { layoutOf, wishesOf } from "./names.ts";
import { type Places, placesOf, type Wishes } from "./places.ts";
import { type Routes, routesOf } from "./routes.ts";
import { type Entry, readEntry, recall, remember, writeEntry } from "./stored.ts";
import { tidyWishes } from "./tidy.ts";

export interface Arrangement {
  chart: Chart;
  places: Places;
  routes: Routes;
}

/** Of the machine that the canvas draws, once it has one. */
export const useArrangement = create<{ shown: Arrangement | null }>(() => ({ shown: null }));

const MOST_EARLIER = 100;

class MachinePicture {
  #now: Arrangement | null = null;
  #entry: Entry | null = null;
  #isLoading = false;
  #isEdited = false;
  /** By the chart's shape, so that undoing an edit puts everything back. */
  #earlier = new Map<string, MachineLayout>();
  /** Used by the next change of the text. */
  drop: Drop = {};

  constructor(private machine: Part) {}

  get file(): string {
    return this.machine.file;
  }

  follow(machine: Part): void {
    this.machine = machine;
    const before = this.#now;
    if (!before) return void this.#load().catch(reportUnlessOffline);
    if (before.chart.machine === machine) return this.#publish();
    const chart = new Chart(machine), isNew = shapeOf(chart) !== shapeOf(before.chart);
    const isDropped = Object.keys(this.drop).length > 0;
    const earlier = isNew && !isDropped ? this.#earlier.get(shapeOf(chart)) : undefined;
    if (earlier) this.#show(chart, wishesOf(chart, earlier));
    else this.#carryOver(chart, before, this.drop);
    if (!isNew) return;
    this.#isEdited = true;
    // A machine that was typed or pasted whole has no places worth keeping.
    if (!earlier && isMostlyNew(chart, before.places)) this.#showTidy().catch(report);
    this.#remember();
  }

  /** A move that changes no text. */
  move(ids: string[], by: Point): Promise<void> {
    return this.#undoably(() => this.#carryOver(this.#now!.chart, this.#now!, { moved: { ids, by } }), true);
  }

  tidy(): Promise<void> {
    return this.#undoably(() => this.#showTidy(), false);
  }

  #restore(layout: MachineLayout, isInFile: boolean): Promise<void> {
    this.#show(this.#now!.chart, wishesOf(this.#now!.chart, layout));
    return this.store(isInFile);
  }

  /** The layout file has the names that the behaviour has on disk. */
  async followSave(): Promise<void> {
    if (!this.#isEdited || !this.#entry) return;
    this.#isEdited = false;
    await this.store(true);
  }

  async store(isInFile: boolean): Promise<void> {
    const { chart, places } = this.#now!;
    this.#remember();
    this.#entry = await writeEntry(chart, this.#entry, isInFile ? layoutOf(chart, places) : null);
    this.#remember();
  }

  async #load(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      const chart = new Chart(this.machine),
        paths = machinesIn(studio().outline!.top).map((m) => m.path.join("/"));
      this.#entry = await readEntry(chart, paths);
      const layout = recall(chart, this.#entry), kept = layout && wishesOf(chart, layout);
      this.#show(chart, kept && !isMostlyNew(chart, kept) ? kept : await tidyWishes(chart));
      this.follow(this.machine);
    } finally {
      this.#isLoading = false;
    }
  }

  async #showTidy(): Promise<void> {
    const wishes = await tidyWishes(this.#now!.chart);
    this.#show(this.#now!.chart, wishes, new Set(), null);
    this.#remember();
  }

  async #undoably(act: () => unknown, isInFile: boolean): Promise<void> {
    const wayBack = (wasInFile: boolean) => {
      const layout = layoutOf(this.#now!.chart, this.#now!.places), earlier = new Map(this.#earlier);
      return () => {
        this.#earlier = earlier;
        this.#restore(layout, wasInFile).catch(report);
      };
    };
    const undo = wayBack(this.#entry !== null);
    this.#earlier = new Map();
    await act();
    addToHistory({ undo, redo: wayBack(isInFile) });
    await this.store(isInFile);
  }

  #carryOver(chart: Chart, before: Arrangement, drop: Drop): void {
    const { wishes, yielding } = carryOver(chart, before, drop);
    this.#show(chart, wishes, yielding);
  }

  #show(chart: Chart, wishes: Wishes, yielding = new Set<string>(), before = this.#now): void {
    const places = placesOf(chart, wishes, yielding);
    this.#now = { chart, places, routes: routesOf(chart, places, before ?? undefined) };
    this.#earlier.delete(shapeOf(chart));
    this.#earlier.set(shapeOf(chart), layoutOf(chart, places));
    if (this.#earlier.size > MOST_EARLIER) this.#earlier.delete(this.#earlier.keys().next().value!);
    this.#publish();
  }

  #publish(): void {
    if (studio().scope === this.machine.id) useArrangement.setState({ shown: this.#now });
  }

  #remember(): void {
    remember(this.#now!.chart, this.#entry, layoutOf(this.#now!.chart, this.#now!.places));
  }
}

const pictures = new Map<string, MachinePicture>();

/** Only while the canvas draws a machine. */
export function openPicture(): MachinePicture {
  const { outline, scope } = studio();
  if (!pictures.has(scope!)) pictures.set(scope!, new MachinePicture(outline!.part(scope)!));
  return pictures.get(scope!)!;
}

/** Makes an edit whose result lands where the designer dropped it. */
export async function withDrop<Result>(drop: Drop, edit: () => Promise<Result>): Promise<Result> {
  const picture = openPicture();
  picture.drop = drop;
  const result = await edit().finally(() => picture.drop = {});
  if (result && drop.moved) await picture.store(true);
  return result;
}

useStudio.subscribe((now, before) => {
  // A new connection gives new ids, and may give the old ones to other parts.
  if (now.connection === "open" && before.connection !== "open") pictures.clear();
  for (const picture of pictures.values()) {
    const isSaved = before.statuses[picture.file]?.isUnsaved && !now.statuses[picture.file]?.isUnsaved;
    if (isSaved) picture.followSave().catch(reportUnlessOffline);
  }
  if (now.outline === before.outline && now.scope === before.scope) return;
  const scope = now.outline?.part(now.scope);
  if (now.scope !== before.scope) useArrangement.setState({ shown: null });
  if (scope?.category !== "machine") return;
  openPicture().follow(scope);
});

/** All that its layout depends on. */
function shapeOf(chart: Chart): string {
  const items = [...chart.boxes, ...chart.arrows];
  return JSON.stringify(
    items.map(({ id, words, width, height }) => [words, width, height, chart.box(chart.parent(id))?.label]),
  );
}

function isMostlyNew(chart: Chart, known: Wishes): boolean {
  const states = chart.boxes.filter((box) => box.state), fresh = states.filter(({ id }) => !known.has(id));
  return fresh.length > 1 && 2 * fresh.length > states.length;
}

function machinesIn(part: Part): Part[] {
  return [...part.category === "machine" ? [part] : [], ...part.children.flatMap(machinesIn)];
}
