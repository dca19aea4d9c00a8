/** Lays a whole chart out afresh with ELK, in a worker. Only its places are used: `routes.ts` draws the lines. */

import ElkApi, { type ELK, type ElkNode, type ElkShape } from "elkjs/lib/elk-api.js";
import type { Chart, ChartBox } from "../chart.ts";
import { BELOW_HEADING, PADDING, type Wishes } from "./places.ts";

const SPACING = {
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "20",
  "elk.spacing.edgeEdge": "30",
  "elk.spacing.edgeLabel": "0",
  "elk.spacing.nodeSelfLoop": "30",
  "elk.layered.spacing.nodeNodeBetweenLayers": "30",
  "elk.layered.spacing.edgeNodeBetweenLayers": "15",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "10",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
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
const workerUrl = new URL("../../../../node_modules/elkjs/lib/elk-worker.min.js", import.meta.url).href;
const elk = new (ElkApi as unknown as new (options: { workerUrl: string }) => ELK)({ workerUrl });

export async function tidyWishes(chart: Chart): Promise<Wishes> {
  const edges = chart.arrows.flatMap(({ id, source, targets, width, height }) =>
    (targets.length ? targets : [source]).map((target, branch) => ({
      id: `${id}-${branch}`,
      sources: [source],
      targets: [target],
      labels: branch
        ? []
        : [{ id, text: id, width, height, layoutOptions: { "elk.edgeLabels.inline": "true" } }],
    }))
  );
  const graph = { id: "machine", layoutOptions: ROOT_OPTIONS, children: chart.top.map(nodeOf), edges };
  const placed: ElkNode = await elk.layout(graph);
  const below = (node: ElkNode): ElkNode[] =>
    (node.children ?? []).flatMap((child) => [child, ...below(child)]);
  const shapes: ElkShape[] = [...below(placed), ...(placed.edges ?? []).flatMap((edge) => edge.labels ?? [])];
  return new Map(shapes.map(({ id, x = 0, y = 0 }) => [id!, { x, y }]));
}

function nodeOf({ id, width, height, children }: ChartBox): ElkNode {
  if (!children.length) return { id, width, height };
  const layoutOptions = {
    ...SPACING,
    "elk.padding": `[top=${height + BELOW_HEADING},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
    "elk.nodeSize.constraints": "MINIMUM_SIZE",
    "elk.nodeSize.minimum": `(${width},${height})`,
  };
  return { id, layoutOptions, children: children.map(nodeOf) };
}
