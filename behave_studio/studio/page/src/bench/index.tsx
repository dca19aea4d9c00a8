/** The tab in which a bot is driven by hand, with no game. */

import "./bench.css";
import { register } from "../commands/registry.ts";
import { counted } from "../evidence/words.ts";
import { registerDockTab, showDockTab } from "../run/dock.ts";
import { useRun, useView } from "../run/live.ts";
import { openStatus, studio, useStudio } from "../state/store.ts";
import { Actions } from "./Actions.tsx";
import { moveBench, startBench } from "./driving.ts";
import { Events } from "./Events.tsx";
import { askToKeep } from "./KeepDialog.tsx";
import type { BenchControls, BenchMove, BenchView } from "./records.ts";
import { Senses } from "./Senses.tsx";

const isBotOpen = (state = studio()) => openStatus(state)?.entry.kind === "behaviour";

registerDockTab({ name: "bench", label: "By hand", order: 140, when: "always", Component: BenchTab });
register({
  name: "drive-by-hand",
  label: "Drive this bot by hand, with no game",
  isAvailable: isBotOpen,
  run: () => startBench(studio().file!),
});
useRun.subscribe((now, before) => {
  if (now.about?.kind === "bench" && before.about?.kind !== "bench") showDockTab("bench");
});

function BenchTab() {
  const isOnBench = useRun((state) => state.about?.kind === "bench");
  const view = useView<BenchView>(isOnBench ? { view: "bench" } : null, 10);
  const controls = useView<BenchControls>(isOnBench ? { view: "bench_controls" } : null, 1);
  const file = useStudio((state) => isBotOpen(state) ? state.file : null);
  const start = file && (
    <button type="button" className="button primary" onClick={() => startBench(file)}>Drive this bot</button>
  );
  if (!view || !controls) {
    return (
      <section className="evidence" aria-label="By hand">
        <header>{start || <span className="quiet">Open a bot to drive it.</span>}</header>
        <p className="quiet">
          No game runs. You set the senses, send events and finish actions, and watch the bot respond on the
          canvas. Then keep it as a test.
        </p>
      </section>
    );
  }
  return (
    <section className="evidence bench" aria-label="By hand">
      <header>
        <Clock view={view} />
        {file !== view.file && start}
        <button type="button" className="button" onClick={() => askToKeep(view.was_edited)}>
          Keep as a test
        </button>
      </header>
      <div className="evidence-columns">
        <Senses senses={controls.senses} view={view} />
        <Actions actions={controls.actions} view={view} />
        <Events events={controls.events} />
      </div>
    </section>
  );
}

function Clock({ view: { time, steps_taken: taken, steps_to_come: toCome } }: { view: BenchView }) {
  const button = (move: BenchMove, label: string, title: string, isOff = false) => (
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
  return (
    <>
      <output aria-label="Time on the bench">
        {time.toLocaleString("en", { minimumFractionDigits: 1 })} s
      </output>
      {button("tick", "Next tick", "Let it decide once more")}
      {button("second", "+1 s", "Let a second pass")}
      {button("take_back", "Take back", "Go back to just before the latest step", !taken)}
      {button(
        "play_again",
        "Play again",
        "Take the same steps from the start, with the bot as it is now",
        !time,
      )}
      {button(
        "start_over",
        "Start over",
        "Forget the steps, and start with the senses as they are now",
        !time && !toCome,
      )}
      <span className="bench-steps">{counted(taken, "step")}{toCome > 0 && `, ${toCome} to come`}</span>
    </>
  );
}
