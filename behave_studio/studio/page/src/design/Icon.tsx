/** Our own icons: strokes on a grid of 16. */

import type { Part } from "../server/document.ts";

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const FRAME =
  "M3.5 3h9A1.5 1.5 0 0 1 14 4.5v7a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5v-7A1.5 1.5 0 0 1 3.5 3";

const PATHS = {
  flow: `${ring(3.5, 8, 1.5)}M5 8h8.5M6 8c2.5 0 1.5-4.5 4.5-4.5h3M6 8c2.5 0 1.5 4.5 4.5 4.5h3`,
  "in-turn": "M2.5 4l4 4-4 4M8.5 4l4 4-4 4",
  fallback: "M5.2 5.6A2.9 2.9 0 1 1 9.3 8.2C8.4 8.6 8 9.1 8 10M8 13v.1",
  together: "M2.5 5h11M11 2.8 13.5 5 11 7.2M2.5 11h11M11 8.8l2.5 2.2-2.5 2.2",
  drawn:
    "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5.5 5.5v.1M8 8v.1M10.5 10.5v.1",
  scored: "M3.5 13V9M8 13V3M12.5 13V6.5",
  branch: "M2 8h4.5l6-5M9.5 2.7h3.3V6M6.5 8l6 5M9.5 13.3h3.3V10",
  action: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
  condition: "M8 2l6 6-6 6-6-6z",
  link:
    "M7 3.5H4.5A1.5 1.5 0 0 0 3 5v6.5A1.5 1.5 0 0 0 4.5 13H11a1.5 1.5 0 0 0 1.5-1.5V9M10 2.5h3.5V6M13.5 2.5 8 8",
  machine: `${ring(4.5, 4.5, 2.2)}${ring(11.5, 11.5, 2.2)}M9 4h1a2 2 0 0 1 2 2v1M7 12H6a2 2 0 0 1-2-2V9`,
  "built-in": `${ring(8, 8, 5.5)}${ring(8, 8, 1)}`,
  broken: `${ring(8, 8, 6)}M6.3 6.5A1.7 1.7 0 1 1 8 8.3V9M8 11.2v.1`,
  state: "M5 4h6a3 3 0 0 1 3 3v2a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3",
  initial: `${ring(3.5, 8, 1.5)}${ring(3.5, 8, 0.5)}M5 8h9M11 5l3 3-3 3`,
  final: `${ring(8, 8, 6)}${ring(8, 8, 3)}`,
  transition: "M2 8h12M10 4l4 4-4 4",
  definition: "M3.5 6h9M3.5 10h9",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  test: "M6 2h4M6.5 2v4.5L3 13a.7.7 0 0 0 .6 1h8.8a.7.7 0 0 0 .6-1L9.5 6.5V2M5 10h6",
  level: "M2.5 2.5h11v11h-11zM2.5 8h11M8 2.5v11",
  rules: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
  folder: "M2 4h4.5L8 5.5h6V13H2z",
  delete: "M3 4.5h10M6 4.5v-2h4v2M4.3 4.5l.6 9h6.2l.6-9",
  rename: "M3 13l.6-2.9 7.2-7.2 2.3 2.3-7.2 7.2zM9.3 4.4l2.3 2.3",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  override: "M8 2.5V10M5 7l3 3 3-3M3 13h10",
  play: "M5 3.2v9.6L12.5 8z",
  pause: "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z",
  stop: "M4.5 4.5h7v7h-7z",
  back: "M10 4 6 8l4 4",
  first: "M12 4 8 8l4 4M4.5 4v8",
  last: "M4 4l4 4-4 4M11.5 4v8",
  again: "M13 8a5 5 0 1 1-1.7-3.8L13 5.7M13 2.5v3.2H9.8",
  dice:
    "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5.5 5.5v.1M8 8v.1M10.5 10.5v.1",
  lock: "M4 7.5h8v6H4zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  error: `${ring(8, 8, 6)}M6 6l4 4M10 6l-4 4`,
  warning: "M8 2.5 14 13H2zM8 6.5v3M8 11.3v.1",
  check: "M3 8.5 6.5 12 13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  expand: "M9.5 2.5h4v4M13.5 2.5 9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4",
  star: "M8 2l1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z",
  wrap: "M5 2.5H2.5v11H5M11 2.5h2.5v11H11M6 6h4M6 10h4",
  disable: `${ring(8, 8, 5.5)}M4.2 11.8l7.6-7.6`,
  running: "M4 2.5 14 8 4 13.5z",
  halted: "M3.5 3.5h9v9h-9z",
  fault: "M8 3v6M8 12.5v.1",
  idle: ring(8, 8, 2.5),
  dot: ring(8, 8, 6),
  ring: ring(8, 8, 5),
  chevron: "M6 4l4 4-4 4",
  search: `${ring(7, 7, 4.5)}M10.5 10.5 14 14`,
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  sidebar: `${FRAME}M6 3v10`,
  inspector: `${FRAME}M10 3v10`,
  text: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function partIcon(part: Part): IconName {
  if (part.kind === "named_tree") return "flow";
  return part.icon ?? part.category ??
    (part.role === "node" || part.role === "item" ? "definition" : part.role);
}

export function fileIcon(kind: string): IconName {
  return kind === "behaviour" ? "flow" : kind in PATHS ? kind as IconName : "file";
}
