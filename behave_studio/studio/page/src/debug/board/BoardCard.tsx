import type { ReactNode } from "react";
import type { BoardGeometry, Box } from "../../run/dock.ts";

export function boxOf({ tile: [left, top, width, height] }: BoardGeometry, [x, y]: readonly number[]): Box {
  return [left + x! * width, top + y! * height, width, height];
}

/** Places an element over a box of the picture, however the picture is scaled. */
export function over({ size }: BoardGeometry, box: Box) {
  const [left, top, width, height] = box.map((pixels, index) => `${100 * pixels / size[index % 2]!}%`);
  return { left, top, width, height };
}

interface Props {
  geometry: BoardGeometry;
  /** It stands above or below this box, whichever has more room. */
  beside: Box;
  title: string;
  value: string;
  children: ReactNode;
}

export function BoardCard(
  { geometry: { size }, beside: [x, y, width, height], title, value, children }: Props,
) {
  const across = 100 * (x + width / 2) / size[0];
  const edge = y + height / 2 > size[1] / 2
    ? { bottom: `${100 - 100 * y / size[1]}%` }
    : { top: `${100 * (y + height) / size[1]}%` };
  return (
    <div
      className="board-card"
      role="tooltip"
      style={{ ...edge, left: `${across}%`, translate: `${-across}%` }}
    >
      <header>
        <span>{title}</span>
        <output>{value}</output>
      </header>
      {children}
    </div>
  );
}
