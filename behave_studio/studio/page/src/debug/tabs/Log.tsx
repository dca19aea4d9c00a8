import { debug } from "../../run/live.ts";
import { type LogLineView, useAgentView } from "../views.ts";

const TONES = { state: "warning", event: "info", log: "built-in", fault: "error" };

/** Changes of state, events, `log` lines and faults, the newest first. */
export function Log() {
  const lines = useAgentView<LogLineView[]>({ view: "log" }, 5);
  if (!lines) return null;
  if (!lines.length) return <p className="quiet">No change of state, event or log line yet.</p>;
  return (
    <div className="debug-tab log" role="tabpanel" aria-label="Log">
      {lines.map(({ time, tick, kind, text, repeats }, index) => (
        <button
          key={index}
          type="button"
          className="row"
          data-tone={TONES[kind]}
          title={tick === null ? undefined : "Go to this moment"}
          onClick={() => tick !== null && debug({ command: "seek", tick })}
        >
          <time>{time.toFixed(2)} s</time>
          <span className="caption">{kind}</span>
          <code>{text}</code>
          {repeats > 1 && <span className="count">×{repeats}</span>}
        </button>
      )).reverse()}
    </div>
  );
}
