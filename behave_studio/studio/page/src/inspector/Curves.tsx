import { useEffect, useState } from "react";
import { request } from "../server/connection.ts";
import type { Curve } from "../server/requests.ts";
import { reportUnlessOffline } from "../state/notices.ts";
import type { Outline } from "../state/outline.ts";

const TOP = 16, FLOOR = 54, HEIGHT = 70;

/** The fuzzy functions in an expression, redrawn as it is typed. */
export function Curves({ expression, outline }: { expression: string; outline: Outline }) {
  const [curves, setCurves] = useState<Curve[]>([]);
  useEffect(() => {
    if (!expression.includes("(")) return setCurves((old) => old.length ? [] : old);
    let isWanted = true;
    const declared = outline.top.children.filter(({ kind }) => kind === "param");
    const params = Object.fromEntries(declared.map(({ label, detail }) => [label, detail]));
    request("curves", { expression, params }).then(
      (found) => isWanted && setCurves(found),
      reportUnlessOffline,
    );
    return () => void (isWanted = false);
  }, [expression, outline]);
  return curves.map((curve, index) => <Plot key={index} curve={curve} />);
}

function Plot({ curve: { function: name, input, points, corners, note } }: { curve: Curve }) {
  const left = points[0]![0], right = points.at(-1)![0];
  const across = (x: number) => 100 * (x - left) / (right - left || 1);
  const heights = points.map(([, y]) => y), low = Math.min(0, ...heights), high = Math.max(1, ...heights);
  const down = (y: number) => FLOOR - (y - low) / (high - low) * (FLOOR - TOP);
  const short = (y: number) => Number(y.toPrecision(2));
  const line = points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ");
  const words = corners.map(([x, y]) => `${short(y)} at ${x}`).join(", ");
  return (
    <figure className="curve">
      <svg height={HEIGHT} role="img" aria-label={`${name} of ${input}: ${words}`}>
        {[low, high].map((y) => <line key={y} x2="100%" y1={down(y)} y2={down(y)} />)}
        <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none">
          <polygon points={`0,${FLOOR} ${line} 100,${FLOOR}`} />
          <polyline points={line} />
        </svg>
        {corners.map(([x, y]) => (
          <g key={x}>
            <circle cx={`${across(x)}%`} cy={down(y)} r={3} />
            <text x={`${across(x)}%`} y={HEIGHT - 2}>{x}</text>
            {y !== 0 && y !== 1 && (
              <text className="curve-height" x={`${across(x)}%`} y={down(y) - 6}>{short(y)}</text>
            )}
          </g>
        ))}
      </svg>
      <figcaption title={input}>{input}{note && <small>{note}</small>}</figcaption>
    </figure>
  );
}
