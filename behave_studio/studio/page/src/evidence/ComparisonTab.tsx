import { useState, useTransition } from "react";
import { Prose } from "../design/Prose.tsx";
import { request } from "../server/connection.ts";
import { report as reportError } from "../state/notices.ts";
import { openStatus, studio, useStudio } from "../state/store.ts";
import { contestFor, useRounds } from "./contest.ts";
import { ContestChoices } from "./ContestChoices.tsx";
import { EditedSince } from "./EditedSince.tsx";
import { startJob, useReports } from "./jobs.ts";
import { watchFinding } from "./moments.ts";
import { showPlace } from "./places.ts";
import { Progress, Trouble } from "./Progress.tsx";
import type { Baseline, Finding, Report, Side } from "./records.ts";
import { Verdict } from "./Verdict.tsx";
import { capitalised, counted, signed } from "../design/words.ts";

const PAST = { win: "won", draw: "drew", loss: "lost" };

/** By default, unsaved edits are compared with the saved file, and a saved file with the committed one. */
export function compare(baseline: Baseline = openStatus()?.isUnsaved ? "saved" : "committed"): Promise<void> {
  const about = studio().file!, known = { about, total: useRounds.getState().comparison, baseline };
  return startJob(
    "comparison",
    known,
    async (number) =>
      request("compare", { number, contest: await contestFor("comparison", about), baseline }),
  );
}

export function ComparisonTab() {
  const report = useReports((reports) => reports.comparison);
  const status = useStudio(openStatus);
  const [chosen, choose] = useState<Baseline>();
  const baseline = chosen ?? (status?.isUnsaved ? "saved" : "committed");
  const isBot = status?.entry.kind === "behaviour" && !status.entry.bundledWith;
  return (
    <section className="evidence" aria-label="Is it better?">
      <header>
        {report?.status === "working" ? <Progress kind="comparison" noun="round" /> : isBot
          ? (
            <>
              <button type="button" className="button primary" onClick={() => compare(baseline)}>
                Compare
              </button>
              <label>
                with
                <select
                  className="input"
                  aria-label="The version to compare with"
                  value={baseline}
                  onChange={(event) => choose(event.target.value as Baseline)}
                >
                  <option value="saved">saved</option>
                  <option value="committed">committed</option>
                </select>
              </label>
              <ContestChoices kind="comparison" />
            </>
          )
          : <span className="quiet">Open one of this folder's bots to compare it.</span>}
        <EditedSince texts={report?.texts} />
      </header>
      {report ? <Results report={report} /> : (
        <p className="quiet">
          Both versions play the same rounds. You get a verdict, and the decisions that made the difference.
        </p>
      )}
    </section>
  );
}

function Results({ report }: { report: Report }) {
  const { findings, groups = [], changed = 0 } = report;
  const [open, setOpen] = useState("");
  const rest = changed - groups.reduce((sum, { rounds }) => sum + rounds, 0);
  return (
    <div className="evidence-columns is-even">
      <div>
        <Trouble report={report} />
        {findings
          ? <Verdict report={report} findings={findings} />
          : report.status === "stopped" && <p className="quiet">It was stopped before a round had ended.</p>}
      </div>
      {groups.length > 0 && (
        <div role="group" aria-label="Findings">
          <h3 className="caption">{counted(changed, "round")} went differently. Where they parted</h3>
          {groups.map((finding) => (
            <FindingRow
              key={finding.words}
              {...{ finding, report }}
              isOpen={open === finding.words}
              onToggle={() => setOpen(open === finding.words ? "" : finding.words)}
            />
          ))}
          {rest > 0 && <p className="quiet">And {counted(rest, "round")} in other ways.</p>}
        </div>
      )}
    </div>
  );
}

interface RowProps {
  finding: Finding;
  report: Report;
  isOpen: boolean;
  onToggle(): void;
}

function FindingRow({ finding, report, isOpen, onToggle }: RowProps) {
  const { words, rounds, outcomes, gain, place } = finding;
  const selectPart = async () => void (place && await showPlace(place, report.texts ?? {}));
  // Its round is played again first, which for a crowd takes seconds.
  const [isOpening, startOpening] = useTransition();
  const watch = (side: Side) =>
    startOpening(() => watchFinding(report, finding, side).then(selectPart).catch(reportError));

  function toggle() {
    onToggle();
    selectPart().catch(reportError);
  }

  return (
    <div className="finding" data-tone={gain > 0 ? "good" : gain < 0 ? "error" : "built-in"}>
      <div className="test">
        <button type="button" className="row" aria-expanded={isOpen} onClick={toggle}>
          <span className="count" title="The score that these rounds gained or lost">
            {signed(gain, gain % 1 ? 1 : 0)}
          </span>
          <span className="test-words">
            <span>
              <Prose text={capitalised(words)} />
            </span>
            <small>
              <i>{counted(rounds, "round")}: {outcomes}</i>
            </small>
          </span>
        </button>
        <button type="button" className="button" disabled={isOpening} onClick={() => watch("new")}>
          {isOpening ? "Opening" : "Watch"}
        </button>
      </div>
      {isOpen && finding.params.map((param) => (
        <p key={param} className="finding-param">
          <Prose text={param} />
        </p>
      ))}
      {isOpen &&
        (["old", "new"] as const).map((side) => (
          <Example
            key={side}
            {...{ finding, side }}
            name={side === "new" ? "edited" : report.baseline!}
            watch={watch}
          />
        ))}
    </div>
  );
}

/** One version's explanation of the decision, with the lines that the other lacks marked. */
function Example(
  { finding, side, name, watch }: { finding: Finding; side: Side; name: string; watch(side: Side): void },
) {
  const squeezed = (line: string) => line.trim().replace(/\s+/g, " ");
  const shared = new Set(finding[side === "old" ? "new" : "old"].explanation.map(squeezed));
  return (
    <div className="finding-example">
      <p>
        The {name} version {PAST[finding[side].outcome]}.{" "}
        <button type="button" className="test-line" onClick={() => watch(side)}>
          Watch it at {finding.seconds.toFixed(1)} s
        </button>
      </p>
      <pre>
        {finding[side].explanation.map((line, index) =>
          shared.has(squeezed(line)) ? <span key={index}>{line}</span> : <mark key={index}>{line}</mark>
        )}
      </pre>
    </div>
  );
}
