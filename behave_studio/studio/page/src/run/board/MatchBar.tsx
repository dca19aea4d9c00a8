import { CommandButton } from "../../commands/CommandButton.tsx";
import { useRun } from "../live.ts";
import { useLiveEdits } from "../liveEdits.ts";

/** Below the board: the seed or the result, running again, and the switch for live edits. */
export function MatchBar() {
  const match = useRun((state) => state.about?.match);
  const isReplay = useRun((state) => state.about?.is_replay);
  const isOn = useLiveEdits((state) => state.isOn);
  const isGame = useRun((state) => state.about?.kind === "game");
  return (match || isGame) && (
    <div className="match-bar">
      <p>
        {match?.result && <strong role="status">{match.result}</strong>}
        <span>
          {!match ? "The game keeps its own time" : isReplay ? "A recording" : `Seed ${match.seed}`}
        </span>
      </p>
      {match?.setup && (
        <>
          <CommandButton command="run.again" label="Run again" icon="again" />
          <CommandButton command="run.reseed" label="Run with a new seed" icon="dice" />
        </>
      )}
      <label className="live-switch" title="Apply each valid edit to the match before it is saved">
        <input
          type="checkbox"
          role="switch"
          checked={isOn}
          onChange={({ target }) => useLiveEdits.setState({ isOn: target.checked })}
        />
        Live edits
      </label>
    </div>
  );
}
