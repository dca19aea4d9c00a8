import { register, runCommand } from "../commands/registry.ts";
import { Icon } from "../design/Icon.tsx";
import { openStatus, studio, useStudio } from "../state/store.ts";
import { startBench } from "./driving.ts";

const isBotOpen = (state = studio()) => openStatus(state)?.entry.kind === "behaviour";

register({
  name: "run.byHand",
  label: "Drive this bot by hand, with no game",
  isAvailable: isBotOpen,
  run: () => startBench(studio().file!),
});

export function BenchButton() {
  const isOn = useStudio(isBotOpen);
  return (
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
