import "./tree.css";
import { Position } from "@xyflow/react";
import { useEffect, useMemo, useRef } from "react";
import { runCommand } from "../../commands/registry.ts";
import type { Part } from "../../server/document.ts";
import type { Outline } from "../../state/outline.ts";
import { canEnter, selectedParts } from "../../state/selection.ts";
import { studio } from "../../state/store.ts";
import type { Rect } from "../geometry.ts";
import { Surface } from "../Surface.tsx";
import { Branch, type BranchEdge } from "./Branch.tsx";
import { usePanWhileDragging } from "../usePanWhileDragging.ts";
import { aimDrag, useDrag } from "./drag/dragging.ts";
import { useFolds } from "./folds.ts";
import { heldStill, layOutTree, type PlacedNode } from "./layout.ts";
import { GapCard, NodeCard, type TreeNode } from "./NodeCard.tsx";
import { isListed } from "./places.ts";
import { TreeTools } from "./TreeTools.tsx";
import { useCanvasInput } from "./useCanvasInput.ts";

const NODE_TYPES = { node: NodeCard, gap: GapCard }, EDGE_TYPES = { branch: Branch };
/** Past this many cards, only those in sight are in the page, so that panning stays smooth. */
const MOST_DRAWN_WHOLE = 100;
/** Given beforehand, so that no card need be drawn just to be measured. A branch finds its own ends. */
const HANDLES: TreeNode["handles"] = [
  { type: "target", position: Position.Left, x: 0, y: 0 },
  { type: "source", position: Position.Right, x: 0, y: 0 },
];

export function TreeCanvas({ outline, scope }: { outline: Outline; scope: Part }) {
  const folds = useFolds();
  const last = useRef({ boxes: new Map<string, Rect>(), folds });
  const drawing = useMemo(() => {
    const above = selectedParts().slice(-1).flatMap((part) => outline.lineage(part).slice(0, -1).reverse());
    const toggled = folds === last.current.folds ? [] : folds.last ? [folds.last] : studio().selection;
    const anchors = [...toggled, ...above.map(({ id }) => id), scope.id];
    const placed = heldStill(layOutTree(outline, scope, folds.folded), last.current.boxes, anchors);
    const boxes = new Map(placed.map((node) => [node.id, node]));
    return { boxes, nodes: placed.map(nodeOf), edges: placed.flatMap((to) => branchTo(to, boxes)) };
  }, [outline, scope, folds]);
  useEffect(() => void (last.current = { boxes: drawing.boxes, folds }), [drawing, folds]);
  useCanvasInput();
  usePanWhileDragging(useDrag(({ drag }) => drag !== null), () => useDrag.getState().drag?.pointer, aimDrag);
  return (
    <Surface
      {...drawing}
      start={scope.id}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodeDoubleClick={(_, { data }) =>
        runCommand(canEnter(data.placed.part) ? "scope.enter" : "node.edit")}
      panActivationKeyCode={null}
      onlyRenderVisibleElements={drawing.nodes.length > MOST_DRAWN_WHOLE}
    >
      <TreeTools />
    </Surface>
  );
}

function nodeOf(placed: PlacedNode): TreeNode {
  const { id, gap, x, y, width, height } = placed;
  return {
    id,
    type: gap ? "gap" : "node",
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles: HANDLES,
    data: { placed },
  };
}

function branchTo(to: PlacedNode, boxes: Map<string, Rect>): BranchEdge[] {
  const { id, part, parent, gap } = to;
  if (!parent) return [];
  const number = parent.isOrdered && isListed(part) ? String(Number(part.path.at(-1)) + 1) : "";
  const mark = gap ? (gap.label === "inside" ? "" : gap.label) : part.slot || number;
  const data = { from: boxes.get(parent.id)!, to, mark };
  return [{ id: `to-${id}`, type: "branch", source: parent.id, target: id, data }];
}
