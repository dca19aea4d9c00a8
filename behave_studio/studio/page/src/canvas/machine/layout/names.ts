/** Places by name, as a layout file holds them. Ids would not outlast the page. */

import type { MachineLayout } from "../../../server/requests.ts";
import type { Chart } from "../chart.ts";
import type { Point } from "../../geometry.ts";
import type { Places, Wishes } from "./places.ts";

export function layoutOf(chart: Chart, places: Places): MachineLayout {
  const named = (items: { id: string; words: string[] }[]) =>
    Object.fromEntries(
      items.map(({ id, words }) => [words.join(" "), [places.get(id)!.x, places.get(id)!.y]]),
    );
  return {
    states: named(chart.boxes.filter((box) => box.state)),
    labels: named([...chart.boxes.filter((box) => !box.state), ...chart.arrows]),
  } as MachineLayout;
}

/** As many states without a place as places without a state means that they were renamed elsewhere. */
export function wishesOf(chart: Chart, layout: MachineLayout): Wishes {
  const names = stateNames(chart);
  const fresh = names.filter((name) => !Object.hasOwn(layout.states, name));
  const gone = Object.keys(layout.states).filter((name) => !names.includes(name));
  const oldNames = new Map(
    fresh.length === gone.length ? fresh.map((name, index) => [name, gone[index]]) : [],
  );
  const stored = new Map([...Object.entries(layout.labels), ...Object.entries(layout.states)]);
  const wishes = new Map<string, Point>();
  for (const { id, words } of [...chart.boxes, ...chart.arrows]) {
    const place = stored.get(words.map((word) => oldNames.get(word) ?? word).join(" "));
    if (place) wishes.set(id, { x: place[0], y: place[1] });
  }
  return wishes;
}

export function stateNames(chart: Chart): string[] {
  return chart.boxes.filter((box) => box.state).map((box) => box.label);
}
