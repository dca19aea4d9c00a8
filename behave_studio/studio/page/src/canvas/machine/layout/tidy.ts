/** Lays a whole chart out afresh with ELK, in a worker. Only its places are used: `routes.ts` draws the lines. */

import ElkApi, { type ELK, type ElkExtendedEdge, type ElkNode, type ElkShape } from "elkjs/lib/elk-api.js";
import type { Chart, ChartArrow, ChartBox } from "../chart.ts";
import { BELOW_HEADING, PADDING, type Wishes } from "./places.ts";

/** The best placement takes seconds for a hundred states. */
const MOST_FOR_BEST_PLACEMENT = 30;
const LOOP_GAP = 20, LOOP_REACH = 50;
const SPACING = {
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "20",
  "elk.spacing.edgeEdge": "20",
  "elk.spacing.edgeLabel": "0",
  "elk.layered.spacing.nodeNodeBetweenLayers": "30",
  "elk.layered.spacing.edgeNodeBetweenLayers": "15",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "10",
};
const ROOT_OPTIONS = {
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
  const placement = chart.boxes.length > MOST_FOR_BEST_PLACEMENT ? "BRANDES_KOEPF" : "NETWORK_SIMPLEX";
  const options = { ...SPACING, "elk.layered.nodePlacement.strategy": placement };

  /** A state's loops stand in a column on its right. ELK would put them in a row. */
  const loopsOf = (box: ChartBox) => chart.arrows.filter((arrow) => arrow.source === box.id && isLoop(arrow));
  const heightOf = (loops: ChartArrow[]) => loops.reduce((sum, { height }) => sum + height + LOOP_GAP, 0);

  function nodeOf(box: ChartBox): ElkNode {
    const { id, width, height, children } = box, loops = loopsOf(box);
    const beside = Math.max(0, ...loops.map((loop) => loop.width + LOOP_REACH));
    if (!children.length) {
      return { id, width: width + beside, height: Math.max(height, heightOf(loops) - LOOP_GAP) };
    }
    const layoutOptions = {
      ...options,
      "elk.padding": `[top=${height + BELOW_HEADING},left=${PADDING},bottom=${PADDING},right=${
        PADDING + beside
      }]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": `(${width},${height})`,
    };
    return { id, layoutOptions, children: children.map(nodeOf) };
  }

  const placed: ElkNode = await elk.layout({
    id: "machine",
    layoutOptions: { ...options, ...ROOT_OPTIONS },
    children: chart.top.map(nodeOf),
    edges: chart.arrows.filter((arrow) => !isLoop(arrow)).flatMap((arrow) => edgesOf(chart, arrow)),
  });
  const shapes: ElkShape[] = [...below(placed), ...(placed.edges ?? []).flatMap((edge) => edge.labels ?? [])];
  const wishes = new Map(shapes.map(({ id, x = 0, y = 0 }) => [id!, { x, y }]));
  for (const { id, x = 0, y = 0, width = 0 } of below(placed)) {
    const loops = loopsOf(chart.box(id)!), left = x + width - Math.max(...loops.map((loop) => loop.width));
    loops.forEach((loop, index) => wishes.set(loop.id, { x: left, y: y + heightOf(loops.slice(0, index)) }));
  }
  return wishes;
}

function below(node: ElkNode): ElkNode[] {
  return (node.children ?? []).flatMap((child) => [child, ...below(child)]);
}

/** It leads back to its own state, or nowhere. */
function isLoop({ source, targets }: ChartArrow): boolean {
  return targets.every((target) => target === source);
}

function edgesOf(chart: Chart, { id, source, targets, width, height }: ChartArrow): ElkExtendedEdge[] {
  return targets.map((target, branch) => {
    // ELK lays edges downward, so turning these round keeps the initial state on top.
    const isTurned = chart.box(target)!.state?.isInitial && chart.box(source)!.state &&
      chart.parent(source) === chart.parent(target);
    const layoutOptions = {
      "elk.edgeLabels.inline": "true",
      "elk.layered.edgeLabels.centerLabelPlacementStrategy": isTurned ? "HEAD_LAYER" : "TAIL_LAYER",
    };
    return {
      id: `${id}-${branch}`,
      sources: [isTurned ? target : source],
      targets: [isTurned ? source : target],
      labels: branch ? [] : [{ id, text: id, width, height, layoutOptions }],
    };
  });
}
