import "./machine.css";
import { useEffect, useMemo, useState } from "react";
import type { Part } from "../../server/document.ts";
import { report } from "../../state/notices.ts";
import type { Outline } from "../../state/outline.ts";
import { Surface } from "../Surface.tsx";
import { Arrow, type ArrowEdge } from "./Arrow.tsx";
import { type ChartBox, chartOf } from "./chart.ts";
import { graphOf, place, type Placement } from "./layout.ts";
import { StateCard, type StateCardNode } from "./StateCard.tsx";

const NODE_TYPES = { state: StateCard }, EDGE_TYPES = { arrow: Arrow };

export function MachineCanvas({ outline, scope }: { outline: Outline; scope: Part }) {
  const chart = useMemo(() => chartOf(scope), [scope]);
  const placement = usePlacement(JSON.stringify(graphOf(chart.boxes, chart.arrows)));
  const drawing = useMemo(() => placement && draw(chart, placement, outline), [chart, placement, outline]);
  return drawing && (
    <Surface
      {...drawing}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      zIndexMode="manual"
    />
  );
}

/** The graph comes as text, so that an edit which changes no size and no arrow needs no new layout. */
function usePlacement(graph: string): Placement | undefined {
  const [placement, setPlacement] = useState<Placement>();
  useEffect(() => {
    let isLatest = true;
    place(JSON.parse(graph)).then((placed) => isLatest && setPlacement(placed), report);
    return () => void (isLatest = false);
  }, [graph]);
  return placement;
}

/** What is too new to have a place is left out until it has one. */
function draw(chart: ReturnType<typeof chartOf>, placement: Placement, outline: Outline) {
  const boxes = new Map(placement.boxes);

  function nodesOf(box: ChartBox, depth: number): StateCardNode[] {
    const placed = boxes.get(box.id);
    if (!placed) return [];
    const { x, y, width, height } = placed;
    const trees = box.state?.children.filter((child) => child.role === "node") ?? [];
    const mistakes = box.state
      ? [...outline.mistakesOf(box.state), ...trees.flatMap((tree) => outline.mistakesOf(tree, true))]
      : [];
    const size = { width, height };
    return [
      {
        id: box.id,
        type: "state",
        position: { x, y },
        ...size,
        measured: size,
        zIndex: depth,
        data: { box, mistakes },
      },
      ...box.children.flatMap((child) => nodesOf(child, depth + 1)),
    ];
  }

  const nodes = chart.boxes.flatMap((box) => nodesOf(box, 0));
  const zIndex = 1 + Math.max(0, ...nodes.map((node) => node.zIndex ?? 0));
  const edges = chart.arrows.flatMap((arrow): ArrowEdge[] => {
    const { id, source, target, transition } = arrow;
    const route = placement.routes.get(id);
    if (!route || !boxes.has(source) || !boxes.has(target)) return [];
    boxes.set(transition.id, route.label);
    const data = { arrow, ...route, mistakes: outline.mistakesOf(transition, true) };
    return [{ id, type: "arrow", source, target, zIndex, data }];
  });
  return { boxes, nodes, edges };
}
