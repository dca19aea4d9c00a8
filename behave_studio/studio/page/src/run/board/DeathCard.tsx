import { useEffect } from "react";
import { runCommand } from "../../commands/registry.ts";
import { debug, useRun, useView } from "../live.ts";
import type { DeathView } from "../views.ts";
import { sentence } from "../words.ts";

/** As in `debugger/past/deaths.py`. */
const SECONDS_JUDGED = 10;

/** What killed the followed agent. It shows in that one's last seconds, and after them. */
export function DeathCard() {
  const agent = useRun(({ agent, about, status }) => {
    const time = about?.deaths[agent ?? -1], ticks = status?.ticks;
    return time !== undefined && ticks && ticks.shown / ticks.per_second >= time - SECONDS_JUDGED
      ? agent
      : null;
  });
  const name = useRun(({ status }) => status?.agents.find(({ key }) => key === agent)?.name);
  const death = useView<DeathView | null>(agent === null ? null : { view: "death", agent }, 10);
  useEffect(() => void (death && debug({ command: "explain_death", agent })), [agent, death?.time]);
  return death && (
    <section className="death-card" aria-label="Death">
      <h3>{name} died at {death.time.toFixed(1)} s</h3>
      <p>{sentence(death.words)}</p>
      {death.choice && <p className="death-choice">{death.choice}</p>}
      <footer>
        {death.progress !== null && (
          <progress aria-label="Looking for its last chance" value={death.progress} />
        )}
        {death.last_chance !== null && (
          <button
            type="button"
            className="button"
            onClick={() => debug({ command: "to_last_chance", agent })}
          >
            Go to its last chance
          </button>
        )}
        {death.progress === null && (
          <button
            type="button"
            className="button"
            onClick={() => runCommand("time.keep")}
          >
            Keep as a test
          </button>
        )}
      </footer>
    </section>
  );
}
