import { report } from "../state/notices.ts";
import { useRun } from "./live.ts";
import { runOpenFile, stopRun } from "./starting.ts";

export function RunButton() {
  const isRunning = useRun((state) => state.isRunning);
  return (
    <button
      type="button"
      className="button"
      onClick={() => (isRunning ? stopRun : runOpenFile)().catch(report)}
    >
      {isRunning ? "Stop" : "Run"}
    </button>
  );
}
