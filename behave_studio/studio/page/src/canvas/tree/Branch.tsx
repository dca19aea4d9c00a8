import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import { useMarks } from "../decorations.ts";
import type { Rect } from "../geometry.ts";

export type BranchEdge = Edge<{ from: Rect; to: Rect; mark: string }, "branch">;

const TRUNK = 40, BEND = 8;

/** From a node to a child, marked with the child's place in the order or the key that it is under. */
export function Branch({ data, target }: EdgeProps<BranchEdge>) {
  const { from, to, mark } = data!;
  const startY = from.y + from.height / 2, endY = to.y + to.height / 2, trunk = to.x - TRUNK;
  const bend = Math.sign(endY - startY) * Math.min(BEND, Math.abs(endY - startY) / 2), reach = Math.abs(bend);
  const path = `M${from.x + from.width} ${startY}H${trunk - reach}q${reach} 0 ${reach} ${bend}` +
    `V${endY - bend}q0 ${bend} ${reach} ${bend}H${to.x}`;
  return (
    <g className="branch" data-marks={useMarks(target)}>
      <BaseEdge path={path} />
      <text className="branch-mark" x={to.x - 5} y={endY - 5}>{mark}</text>
    </g>
  );
}
