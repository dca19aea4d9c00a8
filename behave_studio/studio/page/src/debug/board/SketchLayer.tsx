import type { BoardGeometry } from "../../run/dock.ts";
import { type SketchView, useAgentView } from "../views.ts";
import { boxOf } from "./BoardCard.tsx";
import { useBoardChoice } from "./choice.ts";

/** The route, target and explored tiles that the followed agent's actions sketched. */
export function SketchLayer(geometry: BoardGeometry) {
  const isShown = useBoardChoice((choice) => choice.showsSketches);
  const sketches = useAgentView<SketchView[]>(isShown ? { view: "sketches" } : null, 15) ?? [];
  const side = geometry.tile[2], path = sketches.map((sketch) => pathOf(sketch, geometry)).join("");
  return path && (
    <svg className="sketches" viewBox={`0 0 ${geometry.size.join(" ")}`} aria-hidden="true">
      <path d={path} strokeWidth={side / 14 + 2.5} />
      <path d={path} strokeWidth={side / 14 + 0.5} />
    </svg>
  );
}

function pathOf({ kind, places }: SketchView, geometry: BoardGeometry): string {
  const side = geometry.tile[2];
  const centres = places.map((place) => boxOf(geometry, place)).map(([x, y, w, h]) =>
    [x + w / 2, y + h / 2] as const
  );
  const ring = (x: number, y: number, r: number) =>
    `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  if (kind === "target") return centres.map(([x, y]) => ring(x, y, side * 0.42)).join("");
  if (kind === "explored") {
    return centres.map(([x, y]) => `M${x - side * 0.32} ${y - side * 0.32}h.01`).join("");
  }
  const [first, second] = centres;
  if (kind !== "route" || !first || !second) return "";
  // It starts halfway to the second place, clear of the walker's face.
  return `M${(first[0] + second[0]) / 2} ${(first[1] + second[1]) / 2}L${centres.slice(1).join(" ")}`;
}
