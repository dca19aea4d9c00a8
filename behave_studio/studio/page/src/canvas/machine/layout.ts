/** Places a chart with ELK, in a worker. All coordinates are the canvas's own, however deep the nesting. */

import ElkApi, { type ELK, type ElkNode, type ElkPoint } from "elkjs/lib/elk-api.js";
import type { Box } from "../Surface.tsx";
import type { ChartArrow, ChartBox } from "./chart.ts";

export interface Placement {
  boxes: Map<string, Box>;
  routes: Map<string, { points: ElkPoint[]; label: Box }>;
}

const SPACING = {
  "elk.spacing.nodeNode": "28",
  "elk.spacing.edgeNode": "16",
  "elk.spacing.edgeEdge": "12",
  "elk.spacing.edgeLabel": "4",
  "elk.layered.spacing.nodeNodeBetweenLayers": "18",
  "elk.layered.spacing.edgeNodeBetweenLayers": "16",
};
const ROOT_OPTIONS = {
  ...SPACING,
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.hierarchyHandling": "INCLUDE_CHILDREN",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.json.shapeCoords": "ROOT",
  "elk.json.edgeCoords": "ROOT",
};

// Made at once, so that it loads while the first file does. As an asset, its file is shipped unmodified.
const workerUrl = new URL("../../../node_modules/elkjs/lib/elk-worker.min.js", import.meta.url).href;
const elk = new (ElkApi as unknown as new (options: { workerUrl: string }) => ELK)({ workerUrl });

export function graphOf(boxes: ChartBox[], arrows: ChartArrow[]): ElkNode {
  return {
    id: "machine",
    layoutOptions: ROOT_OPTIONS,
    children: boxes.map(nodeOf),
    edges: arrows.map(({ id, source, target, width, height }) => ({
      id,
      sources: [source],
      targets: [target],
      labels: [{ text: id, width, height, layoutOptions: { "elk.edgeLabels.inline": "true" } }],
    })),
  };
}

export async function place(graph: ElkNode): Promise<Placement> {
  const placed: ElkNode = await elk.layout(graph);
  const below = (node: ElkNode): ElkNode[] =>
    (node.children ?? []).flatMap((child) => [child, ...below(child)]);
  const routes = (placed.edges ?? []).map(({ id, sections = [], labels = [] }) => {
    const points = sections.flatMap((each) => [each.startPoint, ...each.bendPoints ?? [], each.endPoint]);
    return [id, { points, label: boxOf(labels[0] ?? {}) }] as const;
  });
  return { boxes: new Map(below(placed).map((node) => [node.id, boxOf(node)])), routes: new Map(routes) };
}

function nodeOf({ id, width, height, children }: ChartBox): ElkNode {
  if (!children.length) return { id, width, height };
  const layoutOptions = {
    ...SPACING,
    "elk.padding": `[top=${height + 16},left=16,bottom=16,right=16]`,
    "elk.nodeSize.constraints": "MINIMUM_SIZE",
    "elk.nodeSize.minimum": `(${width},${width})`,
  };
  return { id, layoutOptions, children: children.map(nodeOf) };
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x, y, width, height };
}
