import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import { Problem } from "../problems/Problems.tsx";
import { report as reportError } from "../state/notices.ts";
import { stopJob, useReports } from "./jobs.ts";
import type { JobKind, Report } from "./records.ts";
import { capitalised, counted } from "../design/words.ts";

/** While a job works: how far it is, and the way to stop it. */
export function Progress({ kind, noun }: { kind: JobKind; noun: string }) {
  const report = useReports((reports) => reports[kind]);
  if (report?.status !== "working") return null;
  const { done, total } = report;
  return (
    <div className="job-progress">
      <button type="button" className="button" onClick={() => stopJob(kind).catch(reportError)}>Stop</button>
      <progress aria-label="Progress" max={total ?? 1} value={done || undefined} />
      <span>{total === null ? "Starting" : `${done} of ${counted(total, noun)}`}</span>
    </div>
  );
}

/** Why a job failed, and the mistakes or faults that it met. */
export function Trouble({ report: { error, mistakes } }: { report: Report }) {
  return (
    <>
      {error && (
        <p className="job-error" role="alert">
          <Icon name="error" />
          <span>
            <Prose text={capitalised(error)} />
          </span>
        </p>
      )}
      {mistakes.map((mistake, index) => <Problem key={index} mistake={mistake} />)}
    </>
  );
}

/** In the tab's label, so that work out of sight is not forgotten. */
export function WorkingBadge({ kind }: { kind: JobKind }) {
  const report = useReports((reports) => reports[kind]);
  if (report?.status !== "working") return null;
  return (
    <span className="count" data-tone="info">{Math.floor(100 * report.done / (report.total || 1))}%</span>
  );
}
