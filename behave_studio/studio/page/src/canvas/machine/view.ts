/** Between the screen and the chart, as it is panned and zoomed now. `MachineCanvas` fills it in. */

import type { Point } from "../geometry.ts";

export const chartView = {
  toChart: (point: Point) => point,
  toScreen: (point: Point) => point,
};

export function chartPointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
  return chartView.toChart({ x: clientX, y: clientY });
}
