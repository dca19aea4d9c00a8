import "./bench.css";
import { CommandButton } from "../commands/CommandButton.tsx";
import { counted } from "../design/words.ts";
import { useRun, useView } from "../run/live.ts";
import { RunningActions, UsualResults } from "./Actions.tsx";
import { moveBench } from "./driving.ts";
import { Events } from "./Events.tsx";
import { askToKeep } from "./KeepDialog.tsx";
import type { BenchControls, BenchMove, BenchView } from "./records.ts";
import { Senses } from "./Senses.tsx";

/** It stands where a match has its board: here the designer is the game. */
export function BenchPanel() {
  const view = useView<BenchView>({ view: "bench" }, 10);
  const controls = useView<BenchControls>({ view: "bench_controls" }, 1);
  return (
    <section className="evidence bench" aria-label="By hand">
      {view && controls && (
        <>
          <header>
            <Clock view={view} />
            <Steps view={view} />
          </header>
          <div className="bench-controls">
            <RunningActions actions={controls.actions} view={view} />
            <Senses senses={controls.senses} view={view} />
            <Events events={controls.events} />
            <UsualResults actions={controls.actions} view={view} />
          </div>
        </>
      )}
    </section>
  );
}

function Clock({ view }: { view: BenchView }) {
  const isPaused = useRun((state) => state.status?.is_paused);
  return (
    <div>
      <CommandButton
        command="time.pause"
        label={isPaused ? "Play" : "Pause"}
        icon={isPaused ? "play" : "pause"}
      />
      <CommandButton command="time.nextTick" label="Step one tick" icon="chevron" />
      <MoveButton move="second" label="+1 s" title="Let a second pass" />
      <time>{view.time.toLocaleString("en", { minimumFractionDigits: 1 })} s</time>
      <button type="button" className="button primary" onClick={() => askToKeep(view.was_edited)}>
        Keep as a test
      </button>
    </div>
  );
}

function Steps({ view: { time, steps_taken: taken, steps_to_come: toCome } }: { view: BenchView }) {
  return (
    <div>
      <MoveButton
        move="take_back"
        label="Take back"
        title="Go back to just before the latest step"
        isOff={!taken}
      />
      <MoveButton
        move="play_again"
        label="Play again"
        title="Take the same steps from the start, with the bot as it is now"
        isOff={!time}
      />
      <MoveButton
        move="start_over"
        label="Start over"
        title="Forget the steps, and start with the senses as they are now"
        isOff={!time && !toCome}
      />
      <span className="bench-steps">{toCome ? `${toCome} to come` : counted(taken, "step")}</span>
    </div>
  );
}

function MoveButton(
  { move, label, title, isOff }: { move: BenchMove; label: string; title: string; isOff?: boolean },
) {
  return (
    <button
      type="button"
      className="button"
      title={title}
      disabled={isOff}
      onClick={() => moveBench(move)}
    >
      {label}
    </button>
  );
}
