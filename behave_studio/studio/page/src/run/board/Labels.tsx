import type { BoardGeometry, Box } from "../dock.ts";
import { useRun } from "../live.ts";
import { usePicture } from "../subscriptions.ts";
import { innermost, seatColour } from "../words.ts";

/** What each agent is doing, over its head. Labels would hide a crowd, so there only the followed one has one. */
export function Labels({ size: [width, height] }: BoardGeometry) {
  const actors = usePicture((picture) => picture.actors);
  const { status, about, agent: followed } = useRun();
  const agents = status?.agents.filter(({ key }) => key === followed || !about?.is_crowd) ?? [];
  // Of two that stand together, the followed one or else the first has its label above, and the other below.
  const yields = (key: number, [left, top, across]: Box) =>
    key !== followed && agents.some((other) => {
      const box = (other.key === followed || other.key < key) && actors[other.key];
      return box && Math.abs(box[0] - left) < 2 * across && Math.abs(box[1] - top) < across / 2;
    });
  return agents.map(({ key, name, seat, activity }) => {
    if (!actors[key]) return null;
    const [left, top, across, down] = actors[key], x = (left + across / 2) / width;
    // A transform moves it with no layout or painting.
    const transform = `translate(${100 * x}cqw, ${100 * (top + down / 2) / height}cqh)`;
    return (
      <div
        key={key}
        className="board-agent"
        data-agent={name}
        data-followed={key === followed}
        data-below={top < 0.05 * height || yields(key, actors[key])}
        data-ringed={about?.is_crowd}
        style={{ transform, width: `${100 * across / width}%`, height: `${100 * down / height}%` }}
      >
        {activity && (
          // It slides sideways near an edge, so as to stay on the board.
          <span
            style={{
              borderColor: seatColour(about, seat),
              translate: `${x < 0.15 ? -25 : x > 0.85 ? -75 : -50}%`,
            }}
          >
            {innermost(activity)}
          </span>
        )}
      </div>
    );
  });
}
