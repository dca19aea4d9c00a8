import "./time.css";
import { CommandButton } from "../../commands/CommandButton.tsx";
import { runCommand, shortcutOf } from "../../commands/registry.ts";
import { canPlayOn } from "../commands.tsx";
import { debug, useRun } from "../live.ts";
import { AgentList } from "./AgentList.tsx";
import { RoundSearch } from "./RoundSearch.tsx";
import { Timeline } from "./Timeline.tsx";

/** As in `debugger/clock/playback.py`. */
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** The transport, and below it the timeline. A run that keeps no past has only the list of its agents. */
export function TimePane() {
  const number = useRun((state) => state.number);
  // The bench has its own clock, and only one agent.
  const hasStatus = useRun((state) => state.status !== undefined && state.about?.kind !== "bench");
  const hasPast = useRun((state) => Boolean(state.status?.ticks));
  return hasStatus && (
    <section key={number} className="time-pane" aria-label="Time">
      <Transport hasPast={hasPast} />
      {hasPast ? <Timeline /> : <AgentList />}
    </section>
  );
}

function Transport({ hasPast }: { hasPast: boolean }) {
  const isPaused = useRun((state) => state.status?.is_paused);
  const speed = useRun((state) => state.status?.speed);
  return (
    <div className="transport" role="toolbar" aria-label="Transport">
      {hasPast && <CommandButton command="time.previousDecision" label="Back one decision" icon="first" />}
      {hasPast && <CommandButton command="time.previousTick" label="Back one tick" icon="back" />}
      <CommandButton
        command="time.pause"
        label={isPaused ? "Play" : "Pause"}
        icon={isPaused ? "play" : "pause"}
      />
      <CommandButton command="time.nextTick" label="Step one tick" icon="chevron" />
      <CommandButton command="time.nextDecision" label="Step one decision" icon="last" />
      {hasPast && (
        <>
          <select
            aria-label="Speed"
            value={speed}
            onChange={({ target }) => debug({ command: "set_speed", speed: Number(target.value) })}
          >
            {SPEEDS.map((each) => <option key={each} value={each}>{each}×</option>)}
          </select>
          <Clock />
          <PlayOn />
          <RoundSearch />
          <CommandButton command="time.keep" label="Keep this moment as a test" icon="test" />
        </>
      )}
    </div>
  );
}

function Clock() {
  const ticks = useRun((state) => state.status?.ticks);
  return ticks && (
    <time data-past={ticks.shown < ticks.last}>{(ticks.shown / ticks.per_second).toFixed(2)} s</time>
  );
}

function PlayOn() {
  const isOffered = useRun(canPlayOn);
  const isRewound = useRun(({ status }) => status?.ticks?.shown !== status?.ticks?.last);
  const progress = useRun((state) => state.about?.match?.playing_on ?? null);
  if (progress !== null) {
    return <progress aria-label="Running the round again to this moment" value={progress} />;
  }
  return (
    <>
      {isOffered && (
        <button
          type="button"
          className="button primary"
          title={`Make this moment the present, with the bots as they are now  ${shortcutOf("time.playOn")}`}
          onClick={() => runCommand("time.playOn")}
        >
          Play on from here
        </button>
      )}
      {isRewound && (
        <button type="button" className="button" onClick={() => runCommand("time.now")}>Now</button>
      )}
    </>
  );
}
