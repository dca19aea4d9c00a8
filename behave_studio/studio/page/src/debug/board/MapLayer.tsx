import { type PointerEvent, useEffect, useRef, useState } from "react";
import type { BoardGeometry } from "../../run/dock.ts";
import { type MapTilesView, type MapView, type TileView, useAgentView } from "../views.ts";
import { BoardCard, boxOf, over } from "./BoardCard.tsx";
import { useChosenMap, useTiles } from "./choice.ts";

/** On the screen, in CSS pixels. */
const SMALLEST_NUMBERED_TILE = 18;

/** A map as colour over the board, with a value in each tile, and the breakdown of the one under the pointer. */
export function MapLayer(geometry: BoardGeometry) {
  const map = useChosenMap();
  return map && <Heat map={map} geometry={geometry} />;
}

function Heat({ map, geometry }: { map: MapView; geometry: BoardGeometry }) {
  const tiles = useTiles(map), canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<[number, number] | null>(null);
  useEffect(() => paint(canvas.current!, geometry, tiles), [tiles, ...geometry.size, ...geometry.tile]);

  function point({ currentTarget, clientX, clientY }: PointerEvent) {
    const frame = currentTarget.getBoundingClientRect(), [left, top, width, height] = geometry.tile;
    const scale = geometry.size[0] / frame.width;
    const x = Math.floor(((clientX - frame.left) * scale - left) / width);
    const y = Math.floor(((clientY - frame.top) * scale - top) / height);
    if (x !== pointed?.[0] || y !== pointed[1]) setPointed([x, y]);
  }

  return (
    <>
      <canvas
        ref={canvas}
        className="heat"
        role="img"
        aria-label={`The map ${map.name}`}
        onPointerMove={point}
        onPointerLeave={() => setPointed(null)}
      />
      {pointed && <Breakdown map={map} tile={pointed} geometry={geometry} />}
    </>
  );
}

function Breakdown(
  { map: { name, is_layer }, tile: [x, y], geometry }: {
    map: MapView;
    tile: [number, number];
    geometry: BoardGeometry;
  },
) {
  const view = useAgentView<TileView | null>({ view: "map_tile", name, is_layer, x, y });
  const last = useRef({ x, y, view }), box = boxOf(geometry, [x, y]);
  // The last tile's card stays until this one's has come, so that it does not blink.
  if (view !== undefined) last.current = { x, y, view };
  const shown = last.current;
  return (
    <>
      <div className="pointed-tile" style={over(geometry, box)} />
      {shown.view && (
        <BoardCard
          geometry={geometry}
          beside={box}
          title={`${name} at ${shown.x}, ${shown.y}`}
          value={shown.view.value}
        >
          {shown.view.parts.map(({ name, adds }, index) => (
            <p key={index} data-faint={adds === "0"}>
              <span>{name}</span>
              <output>{adds}</output>
            </p>
          ))}
        </BoardCard>
      )}
    </>
  );
}

/** Each side of zero has its own scale, so that one great danger does not wash out small rewards. */
function paint(canvas: HTMLCanvasElement, geometry: BoardGeometry, view: MapTilesView | undefined): void {
  const sharpness = 2, [width, height] = geometry.size, side = geometry.tile[2];
  Object.assign(canvas, { width: width * sharpness, height: height * sharpness });
  if (!view) return;
  const pen = canvas.getContext("2d")!, style = getComputedStyle(canvas);
  const [above, below, ink, paper] = ["--heat-above", "--heat-below", "--on-board", "--under-board"]
    .map((token) => style.getPropertyValue(token)) as [string, string, string, string];
  const isNumbered = side * canvas.clientWidth / width >= SMALLEST_NUMBERED_TILE;
  pen.scale(sharpness, sharpness);
  Object.assign(pen, {
    font: `700 ${side * 0.4}px ${style.fontFamily}`,
    textAlign: "center",
    lineJoin: "round",
  });
  view.tiles.forEach(([x, y, value], index) => {
    const [left, top, across, down] = boxOf(geometry, [x, y]), text = view.texts[index]!;
    const share = value / (value > 0 ? view.high : view.low) || 0;
    const colour = value > 0 ? above : below;
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, globalAlpha: 0.12 + 0.45 * share });
    pen.fillRect(left, top, across, down);
    if (!isNumbered) return;
    Object.assign(pen, { globalAlpha: 0.35 + 0.6 * share, lineWidth: side / 14 });
    pen.strokeRect(left + side / 14, top + side / 14, across - side / 7, down - side / 7);
    if (text === "0") return;
    Object.assign(pen, { globalAlpha: 1, lineWidth: side / 8, strokeStyle: paper, fillStyle: ink });
    for (const draw of [pen.strokeText, pen.fillText]) {
      draw.call(pen, text, left + across / 2, top + down * 0.84, across * 0.92);
    }
  });
}
