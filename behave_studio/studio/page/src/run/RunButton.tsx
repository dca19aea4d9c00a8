import { report } from "../state/notices.ts";
import { useRun } from "./live.ts";
import { runOpenBot, stopRun } from "./starting.ts";

export function RunButton() {
  const isRunning = useRun((state) => state.isRunning);
  return (
    <button
      type="button"
      className="button"
      onClick={() => (isRunning ? stopRun : runOpenBot)().catch(report)}
    >
      {isRunning ? "Stop" : "Run"}
    </button>
  );
}
