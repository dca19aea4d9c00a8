import { request } from "../server/connection.ts";
import { openStatus, studio, useStudio } from "../state/store.ts";
import { contestFor, useRounds } from "./contest.ts";
import { ContestChoices } from "./ContestChoices.tsx";
import { EditedSince } from "./EditedSince.tsx";
import { startJob, useReports } from "./jobs.ts";
import { Progress, Trouble } from "./Progress.tsx";
import { Gaps, ReachCounts, ShadingSwitch } from "./Reach.tsx";
import type { Report } from "./records.ts";
import { showShading } from "./shading.ts";
import { counted } from "../design/words.ts";

export function measureUsage(): Promise<void> {
  const about = studio().file!, known = { about, total: useRounds.getState().usage };
  showShading("usage");
  return startJob(
    "usage",
    known,
    async (number) => request("measure_usage", { number, contest: await contestFor("usage", about) }),
  );
}

export function UsageTab() {
  const report = useReports((reports) => reports.usage);
  const isBot = useStudio((state) => openStatus(state)?.entry.kind === "behaviour");
  return (
    <section className="evidence" aria-label="Usage">
      <header>
        {report?.status === "working" ? <Progress kind="usage" noun="round" /> : isBot
          ? (
            <>
              <button type="button" className="button primary" onClick={measureUsage}>Measure</button>
              <ContestChoices kind="usage" />
            </>
          )
          : <span className="quiet">Open a bot to measure it.</span>}
        <EditedSince texts={report?.shading?.texts} />
        {report?.shading && <ShadingSwitch kind="usage" />}
      </header>
      {report ? <Results report={report} /> : (
        <p className="quiet">
          The bot plays rounds unseen. The canvas then shows how much each part was used, and which never ran.
        </p>
      )}
    </section>
  );
}

function Results({ report }: { report: Report }) {
  const { shading, done, records } = report, bot = shading?.bots[0];
  return (
    <div className="evidence-columns is-even">
      <div>
        <Trouble report={report} />
        {bot && (
          <>
            <h3 className="caption">Used by {bot.name} in {counted(done, "round")}</h3>
            <ReachCounts bot={bot} />
            <p className="quiet">
              Won-drew-lost:{" "}
              {records![0]}. On the canvas, a state shows its share of the time, a node its share of the
              decisions, and a transition how often it fired.
            </p>
          </>
        )}
      </div>
      {bot && (
        <div role="group" aria-label="Never ran">
          <h3 className="caption">Never ran</h3>
          <Gaps bot={bot} shading={shading} />
          {!bot.gaps.length && <p className="quiet">Every part ran at least once.</p>}
        </div>
      )}
    </div>
  );
}
