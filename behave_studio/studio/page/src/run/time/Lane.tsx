import { memo } from "react";
import { Icon, type IconName } from "../../design/Icon.tsx";
import { useRun, useView } from "../live.ts";
import type { LaneView } from "../views.ts";
import { innermost } from "../words.ts";
import { useSearch } from "./RoundSearch.tsx";

/** In seconds. */
export interface Stretch {
  start: number;
  length: number;
}

interface Props extends Stretch {
  agent: number;
  /** Which of the game's own happenings is marked, for the agent that is followed. */
  happening: string;
  /** Ticks a second. */
  rate: number;
}

/** Shares of the lane. */
const NARROWEST_SPAN = 1 / 500, NARROWEST_NAMED = 1 / 30;
const GOLDEN_ANGLE = 137.5, FIRST_HUE = 255;
const SIGNS: Record<string, IconName> = { death: "close", fault: "warning", reload: "again" };
const hues = new Map<string, number>();

/** Each new activity is far round the colour wheel from the last. */
function hueOf(activity: string): number {
  if (!hues.has(activity)) hues.set(activity, (FIRST_HUE + hues.size * GOLDEN_ANGLE) % 360);
  return hues.get(activity)!;
}

/** One that is too narrow to see joins the one before it. */
function spansToDraw(spans: LaneView["spans"], share: (time: number) => number, end: number) {
  const drawn: (LaneView["spans"][number] & { left: number; right: number })[] = [];
  for (const span of spans.toReversed()) {
    const later = drawn.at(-1), left = share(span.time), right = later?.left ?? end;
    if (later?.activity === span.activity) later.left = left;
    else if (right - left >= NARROWEST_SPAN) drawn.push({ ...span, left, right });
  }
  return drawn;
}

export const Lane = memo(function Lane({ agent, start, length, happening, rate }: Props) {
  const lane = useView<LaneView>({ view: "lane", agent }, 4);
  const diedAt = useRun((state) => state.about?.deaths[agent]);
  const isFollowed = useRun((state) => state.agent === agent);
  const search = useSearch();
  const share = (time: number) => Math.max(0, Math.min((time - start) / length, 1));
  const place = (left: number, right: number) => ({
    left: `${100 * left}%`,
    width: `${100 * (right - left)}%`,
  });

  const marks = (lane?.marks ?? []).filter(({ tick, kind }) =>
    (kind in SIGNS || (kind === happening && isFollowed)) && tick / rate >= start &&
    tick / rate <= start + length
  );
  // A fault may come on every tick, so of those that would lie on one another only one is drawn.
  const apart = new Map(
    marks.map((mark) => [`${mark.kind} ${Math.round(share(mark.tick / rate) * 200)}`, mark]),
  );
  return (
    <div className="lane" data-followed={isFollowed}>
      {spansToDraw(lane?.spans ?? [], share, share(diedAt ?? Infinity)).map((
        { time, activity, left, right },
      ) => (
        <span
          key={time}
          title={activity}
          style={{ ...place(left, right), "--hue": hueOf(activity) } as object}
        >
          {right - left > NARROWEST_NAMED && innermost(activity)}
        </span>
      ))}
      {search?.agent === agent &&
        search.matches.map((match) => (
          <mark key={match.start} style={place(share(match.start), share(match.end))} />
        ))}
      {[...apart].map(([key, { tick, kind }]) => (
        <b
          key={key}
          data-mark={kind in SIGNS ? kind : "happening"}
          title={kind}
          style={{ left: `${100 * share(tick / rate)}%` }}
        >
          {SIGNS[kind] && <Icon name={SIGNS[kind]} />}
        </b>
      ))}
    </div>
  );
});
