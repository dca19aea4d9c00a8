import { type KeyboardEvent, type PointerEvent, useRef, useState, type WheelEvent } from "react";
import { debug, run, useRun } from "../live.ts";
import type { Ticks } from "../views.ts";
import { AgentList, useAgentKeys } from "./AgentList.tsx";
import { Lane, type Stretch } from "./Lane.tsx";

const GROWTH_SECONDS = 15, CLOSEST_SECONDS = 2, MOST_NOTCHES = 10, WHEEL_PER_DOUBLING = 250;
const NOTCHES = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60];

/** A lane for each agent: its states through the round, and what happened to it. Dragging rewinds. */
export function Timeline() {
  const ticks = useRun((state) => state.status?.ticks);
  const happenings = useRun((state) => state.about?.match?.happenings);
  const agents = useAgentKeys();
  const [marked, setMarked] = useState<string>();
  const [zoom, setZoom] = useState(1);
  const inView = useRef<Stretch>({ start: 0, length: GROWTH_SECONDS });
  if (!ticks) return null;
  const { start, length } = inView.current = stretchInView(ticks, zoom, inView.current);
  const share = (tick: number) => (tick / ticks.per_second - start) / length;
  const happening = marked ?? happenings?.[0] ?? "";

  function scrub({ currentTarget, pointerId, clientX, type }: PointerEvent<HTMLElement>) {
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    const part = Math.max(0, Math.min((clientX - left) / width, 1));
    seek(Math.round((start + part * length) * ticks!.per_second));
  }

  function onWheel({ deltaY }: WheelEvent) {
    setZoom(Math.max(1, zoom * Math.min(2 ** (-deltaY / WHEEL_PER_DOUBLING), length / CLOSEST_SECONDS)));
  }

  return (
    <div className="timeline">
      <select
        aria-label="Also mark"
        title="What else to mark"
        value={happening}
        onChange={({ target }) => setMarked(target.value)}
      >
        {happenings?.map((kind) => <option key={kind} value={kind}>▴ {kind}</option>)}
        <option value="">no more marks</option>
      </select>
      <AgentList />
      <div
        className="track"
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-valuemin={ticks.first}
        aria-valuemax={ticks.last}
        aria-valuenow={ticks.shown}
        aria-valuetext={`${(ticks.shown / ticks.per_second).toFixed(2)} seconds`}
        onPointerDown={scrub}
        onPointerMove={scrub}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      >
        <Axis start={start} length={length} />
        {agents.map((agent) => (
          <Lane
            key={agent}
            agent={agent}
            start={start}
            length={length}
            happening={happening}
            rate={ticks.per_second}
          />
        ))}
        <div className="not-yet" style={{ translate: `${100 * Math.max(0, share(ticks.last))}%` }} />
        <div
          className="playhead"
          data-past={ticks.shown < ticks.last}
          style={{ translate: `${100 * share(ticks.shown)}%` }}
        />
      </div>
    </div>
  );
}

function Axis({ start, length }: Stretch) {
  const notch = NOTCHES.find((seconds) => length / seconds <= MOST_NOTCHES) ?? NOTCHES.at(-1)!;
  const first = Math.ceil(start / notch), count = Math.ceil((start + length) / notch) - first;
  const times = Array.from({ length: count }, (_, index) => (first + index) * notch);
  return (
    <div className="axis">
      {times.map((time) => (
        <span key={time} style={{ left: `${100 * (time - start) / length}%` }}>{time} s</span>
      ))}
    </div>
  );
}

/** It moves in jumps, so that the lanes hold still under the pointer. */
function stretchInView({ first, shown, last, per_second }: Ticks, zoom: number, before: Stretch): Stretch {
  const from = Math.floor(first / per_second / GROWTH_SECONDS) * GROWTH_SECONDS;
  const to = (Math.floor(last / per_second / GROWTH_SECONDS) + 1) * GROWTH_SECONDS;
  const length = (to - from) / zoom, now = shown / per_second;
  const staysPut = length === before.length &&
    Math.abs(before.start + length / 2 - now) <= length / 2 + 1 / per_second;
  return { start: Math.max(from, Math.min(staysPut ? before.start : now - length / 2, to - length)), length };
}

function onKeyDown(event: KeyboardEvent): void {
  const { first, shown, last, per_second } = run().status!.ticks!, stride = event.shiftKey ? per_second : 1;
  const tick = { ArrowLeft: shown - stride, ArrowRight: shown + stride, Home: first, End: last }[event.key];
  if (tick !== undefined) seek(tick);
  else if (event.key === " ") debug({ command: run().status!.is_paused ? "play" : "pause" });
  else return;
  event.preventDefault();
}

let nextTick: number | null = null, isSeeking = false;

/** Only one request is out at a time, so a fast drag makes no queue. */
async function seek(tick: number): Promise<void> {
  nextTick = tick;
  while (!isSeeking && nextTick !== null) {
    const command = { command: "seek", tick: nextTick };
    nextTick = null;
    isSeeking = true;
    await debug(command);
    isSeeking = false;
  }
}
