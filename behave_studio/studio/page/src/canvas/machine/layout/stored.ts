/** Where a machine's places are kept: in its layout file once dragged, and in the browser after any edit. */

import { request } from "../../../server/connection.ts";
import type { MachineLayout } from "../../../server/requests.ts";
import { studio } from "../../../state/store.ts";
import type { Chart } from "../chart.ts";
import { stateNames } from "./names.ts";

/** A machine's entry in its layout file. */
export interface Entry {
  key: string;
  layout: MachineLayout;
}

const keyOf = (chart: Chart) => chart.machine.path.join("/");
const browserKey = (chart: Chart) => `machine-layout\n${chart.machine.file}\n${keyOf(chart)}`;

/** A machine whose path has changed is known by its states. `others` are the paths of the file's machines. */
export async function readEntry(chart: Chart, others: string[]): Promise<Entry | null> {
  const stored = await request("read_layout", { file: chart.machine.file });
  const entries = Object.entries(stored).map(([key, layout]) => ({ key, layout }));
  const names = stateNames(chart);
  const isAlike = ({ key, layout }: Entry) =>
    !others.includes(key) &&
    2 * names.filter((name) => Object.hasOwn(layout.states, name)).length > names.length;
  return entries.find(({ key }) => key === keyOf(chart)) ?? entries.find(isAlike) ?? null;
}

/** Gives the entry that the file now has. A bundled machine has none. */
export async function writeEntry(chart: Chart, old: Entry | null, layout: MachineLayout | null) {
  const { file } = chart.machine, key = keyOf(chart), entry = layout && { key, layout };
  if (studio().files.some((each) => each.file === file && each.bundledWith)) return null;
  if (entry ?? old) {
    await request("save_layout", { file, machine: key, layout, replaces: old?.key ?? key });
  }
  return entry;
}

/** What the browser kept counts only while the file's entry is as it was then. */
export function recall(chart: Chart, entry: Entry | null): MachineLayout | null {
  const kept = JSON.parse(localStorage.getItem(browserKey(chart)) ?? "null");
  return kept?.format === 1 && kept.base === JSON.stringify(entry) ? kept.layout : entry?.layout ?? null;
}

export function remember(chart: Chart, entry: Entry | null, layout: MachineLayout): void {
  localStorage.setItem(browserKey(chart), JSON.stringify({ format: 1, base: JSON.stringify(entry), layout }));
}
