/** The chart's context menu. */

import { showContextMenu } from "../../../commands/ContextMenu.tsx";
import { DEBUG_MENU } from "../../../debug/menu.ts";
import type { Part } from "../../../server/document.ts";
import { select } from "../../../state/selection.ts";
import { studio } from "../../../state/store.ts";
import { canvasElement } from "../../focus.ts";
import { canEditChart, pointOf } from "../editing.ts";
import { boxAt } from "../gestures.ts";
import type { Point } from "../../geometry.ts";
import { chartPointOf, chartView } from "../view.ts";
import { chosenParts, oneState, oneTransition, shownMachine } from "./subjects.ts";

const own = (...names: string[]) => names.map((name) => `machine.${name}`);

function groups(): string[][] {
  const hasInside = oneState() ?? oneTransition((transition) => transition.children.length);
  return [
    DEBUG_MENU,
    [...hasInside ? ["scope.enter"] : [], ...own("rename", "editTrigger", "override")],
    own("addTransition", "addInterrupt", ...chosenParts() ? [] : ["addState"], "addChild", "addRegion"),
    own("retarget", "changeSource", "earlier", "later", "toInterrupt"),
    own("initial", "final", "history", "regions", "states", "group", "moveInto"),
    [
      ...own("cut", "copy", "paste"),
      ...canEditChart() ? ["duplicate"] : [],
      ...own("disable", "enable", "delete"),
    ],
    chosenParts() ? [] : [...own("selectAll", "tidy"), "view.fit"],
  ];
}

/** Where the menu was opened, until a new state has used it. */
let menuPoint: Point | undefined;

type Click = Pick<MouseEvent, "clientX" | "clientY" | "preventDefault" | "stopPropagation">;

export function showChartMenu(click: Click, part?: Part): void {
  click.preventDefault();
  click.stopPropagation();
  if (!part || !studio().selection.includes(part.id)) select(part ? [part] : []);
  menuPoint = chartPointOf(click);
  showContextMenu(click, groups());
}

export function showMenuByKey(): void {
  const point = pointOf(chosenParts()?.[0]);
  const frame = canvasElement().getBoundingClientRect();
  const { x, y } = point ? chartView.toScreen(point) : { x: frame.x + frame.width / 2, y: frame.y + 80 };
  menuPoint = undefined;
  showContextMenu({ clientX: x, clientY: y }, groups());
}

export function takeMenuPoint(into: Part): Point | undefined {
  const point = menuPoint;
  menuPoint = undefined;
  return point && (boxAt(point)?.state ?? shownMachine()).id === into.id ? point : undefined;
}
