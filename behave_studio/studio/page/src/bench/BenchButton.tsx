import { register, runCommand } from "../commands/registry.ts";
import { Icon } from "../design/Icon.tsx";
import { run, useRun } from "../run/live.ts";
import { openStatus, studio, useStudio } from "../state/store.ts";
import { startBench } from "./driving.ts";

const isBotOpen = (state = studio()) => openStatus(state)?.entry.kind === "behaviour";

register({
  name: "run.byHand",
  label: "Drive this bot by hand, with no game",
  isAvailable: () => isBotOpen() && !run().about?.is_joined,
  run: () => startBench(studio().file!),
});

export function BenchButton() {
  const isOn = useStudio(isBotOpen);
  const isJoined = useRun((state) => state.about?.is_joined);
  return !isJoined && (
    <button
      type="button"
      className="button bench-button"
      title="With no game: set the senses yourself, and watch it respond"
      disabled={!isOn}
      onClick={() => runCommand("run.byHand")}
    >
      <Icon name="rules" />
      By hand
    </button>
  );
}
