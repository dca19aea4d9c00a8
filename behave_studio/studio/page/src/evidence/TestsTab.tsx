import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import { request } from "../server/connection.ts";
import { report as reportError } from "../state/notices.ts";
import { showMistake } from "../state/selection.ts";
import { baseName, openStatus, useStudio } from "../state/store.ts";
import { EditedSince } from "./EditedSince.tsx";
import { startJob, useReports } from "./jobs.ts";
import { watchTest } from "./moments.ts";
import { showLine } from "./places.ts";
import { Progress, Trouble, WorkingBadge } from "./Progress.tsx";
import { Gaps, ReachCounts, ShadingSwitch } from "./Reach.tsx";
import type { Report, TestResult } from "./records.ts";
import { showShading } from "./shading.ts";
import { counted } from "../design/words.ts";

/** `about` is a test file, or a behaviour whose tests are wanted. Null is the whole folder. */
export function runTests(about: string | null): Promise<void> {
  showShading("tests");
  return startJob("tests", { about }, (number) => request("run_tests", { number, about }));
}

export function TestsTab() {
  const report = useReports((reports) => reports.tests);
  const entry = useStudio((state) => openStatus(state)?.entry);
  const hasTests = entry?.kind === "behaviour" || entry?.kind === "test";
  return (
    <section className="evidence" aria-label="Tests">
      <header>
        {report?.status === "working" ? <Progress kind="tests" noun="test" /> : (
          <>
            {hasTests && (
              <button
                type="button"
                className="button primary"
                onClick={() => runTests(entry.file)}
              >
                {entry.kind === "test" ? "Run this file" : "Test this bot"}
              </button>
            )}
            <button type="button" className="button" onClick={() => runTests(null)}>Run all</button>
          </>
        )}
        {report && <Totals report={report} />}
        <EditedSince texts={report?.shading?.texts} />
        {!!report?.shading?.bots.length && <ShadingSwitch kind="tests" />}
      </header>
      {report
        ? <Results report={report} />
        : <p className="quiet">Tests run on the text as you have it, saved or not.</p>}
    </section>
  );
}

export function TestsBadge() {
  const report = useReports((reports) => reports.tests);
  if (report?.status === "working") return <WorkingBadge kind="tests" />;
  const bad = report ? failed(report).length + report.mistakes.length : 0;
  if (!report || !(bad || report.tests.length)) return null;
  return (
    <span className="count" data-tone={bad ? "error" : "good"}>
      {bad ? `${bad} ✕` : `${report.tests.length} ✓`}
    </span>
  );
}

function failed(report: Report): TestResult[] {
  return report.tests.filter(({ failures }) => failures.length);
}

function Totals({ report }: { report: Report }) {
  const bad = failed(report).length;
  if (!report.tests.length) return null;
  return (
    <p className="job-totals" role="status">
      <b data-tone="good">{report.tests.length - bad} passed</b>
      {bad > 0 && <b data-tone="error">{bad} failed</b>}
      {report.status === "stopped" && <span>Stopped, with {report.total! - report.done} to go</span>}
    </p>
  );
}

function Results({ report }: { report: Report }) {
  const { shading, tests, total, about, mistakes } = report;
  const open = useStudio((state) => state.file);
  const bots = shading?.bots.toSorted((a, b) => +(b.file === open) - +(a.file === open)) ?? [];
  return (
    <div className="evidence-columns">
      <div>
        {mistakes.length > 0 && <h3 className="caption">Files with mistakes were not run</h3>}
        <Trouble report={report} />
        {total === 0 && (
          <p className="quiet">
            {about ? `No test is about ${baseName(about)}.` : "This folder has no tests to run."}{" "}
            Keep one from a moment of a match, or from driving the bot by hand.
          </p>
        )}
        {[...failed(report), ...tests.filter(({ failures }) => !failures.length)].map((test) => (
          <TestRow key={`${test.file}\n${test.name}`} test={test} />
        ))}
      </div>
      {shading && bots.length > 0 && (
        <div aria-label="Coverage" role="group">
          {bots.map((bot) => (
            <div key={bot.file}>
              <h3 className="caption">Reached in {bot.name}</h3>
              <ReachCounts bot={bot} />
              {bot.gaps.length > 0 && <h3 className="caption">Never reached</h3>}
              <Gaps bot={bot} shading={shading} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

function TestRow({ test }: { test: TestResult }) {
  const { name, file, line, seeds, failedSeeds, failures } = test;
  const goTo = () => (failures[0] ? showMistake(failures[0]) : showLine(test)).catch(reportError);
  return (
    <div className="test" data-tone={failures.length ? "error" : "good"}>
      <button
        type="button"
        className="row"
        title="Watch it"
        onClick={() => watchTest(test).catch(reportError)}
      >
        <Icon name={failures.length ? "error" : "check"} />
        <span className="test-words">
          <span>
            {name}
            {seeds > 1 && <i>{failures.length ? `${failedSeeds.length} of ` : ""}{counted(seeds, "seed")}</i>}
            <span className="test-watch">Watch</span>
          </span>
          {failures.map(({ message, help }, index) => (
            <small key={index}>
              <span>
                <Prose text={message} />
              </span>
              <i>
                <Prose text={help === failures[index + 1]?.help ? "" : help} />
              </i>
            </small>
          ))}
        </span>
      </button>
      <button type="button" className="test-line" title="Go to its line" onClick={goTo}>
        {baseName(failures[0]?.file ?? file)}:{failures[0]?.line ?? line}
      </button>
    </div>
  );
}
