import "./tree.css";
import { useMemo } from "react";
import type { Part } from "../../server/document.ts";
import type { Outline } from "../../state/outline.ts";
import { Surface } from "../Surface.tsx";
import { Branch, type BranchEdge } from "./Branch.tsx";
import { layOutTree } from "./layout.ts";
import { NodeCard, type NodeCardNode } from "./NodeCard.tsx";

const NODE_TYPES = { node: NodeCard }, EDGE_TYPES = { branch: Branch };

export function TreeCanvas({ outline, scope }: { outline: Outline; scope: Part }) {
  const drawing = useMemo(() => {
    const placed = layOutTree(scope);
    const boxes = new Map(placed.map((node) => [node.part.id, node]));
    const nodes = placed.map(({ part, x, y, width, height }): NodeCardNode => ({
      id: part.id,
      type: "node",
      position: { x, y },
      width,
      height,
      measured: { width, height },
      data: { part, mistakes: outline.mistakesOf(part, part.category === "machine") },
    }));
    const edges = placed.flatMap((to): BranchEdge[] => {
      const { part, parent } = to;
      if (!parent) return [];
      const mark = part.slot || (parent.isOrdered ? String(parent.children.indexOf(part) + 1) : "");
      const data = { from: boxes.get(parent.id)!, to, mark };
      return [{ id: `to-${part.id}`, type: "branch", source: parent.id, target: part.id, data }];
    });
    return { boxes, nodes, edges };
  }, [outline, scope]);
  return <Surface {...drawing} nodeTypes={NODE_TYPES} edgeTypes={EDGE_TYPES} />;
}
