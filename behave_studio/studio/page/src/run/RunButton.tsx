import "./run.css";
import "./commands.tsx";
import "./panes.ts";
import { runCommand, shortcutOf } from "../commands/registry.ts";
import { Icon } from "../design/Icon.tsx";
import { useStudio } from "../state/store.ts";
import { useRun } from "./live.ts";

export function RunButton() {
  const isRunning = useRun((state) => state.isRunning);
  const hasFile = useStudio((state) => state.file !== null);
  const isJoined = useRun((state) => state.about?.is_joined);
  if (isJoined) {
    return (
      <span className="joined" title="The game runs in its own loop, and ends there">Joined to the game</span>
    );
  }
  const command = isRunning ? "run.stop" : "run.start";
  return (
    <div className="run-button" data-running={isRunning}>
      <button
        type="button"
        className="button"
        title={shortcutOf(command)}
        disabled={!hasFile && !isRunning}
        onClick={() => runCommand(command)}
      >
        <Icon name={isRunning ? "stop" : "play"} />
        {isRunning ? "Stop" : "Run"}
      </button>
      <button
        type="button"
        className="button"
        aria-label="Set up a match"
        title="Opponents, teams, level and seed"
        disabled={!hasFile}
        onClick={() => runCommand("run.setup")}
      >
        <Icon name="down" />
      </button>
    </div>
  );
}
