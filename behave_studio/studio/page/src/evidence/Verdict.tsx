import { baseName } from "../state/store.ts";
import type { FigureChange, Findings, Report } from "./records.ts";
import { capitalised, counted, percent, signed } from "../design/words.ts";

const TONES = { better: "good", worse: "error", unclear: "warning", identical: "built-in" };
/** The least that the scale shows on either side of no change. */
const NARROWEST = 0.1;

export function Verdict({ report, findings }: { report: Report; findings: Findings }) {
  const { verdict, score, rounds, moreRounds, counters, deaths } = findings;
  const [before, after] = report.records!;
  const isEarly = report.status === "working";
  return (
    <div className="verdict" data-tone={isEarly ? "built-in" : TONES[verdict]}>
      <p role="status">
        <strong>{capitalised(verdict)}{isEarly && " so far"}</strong>
        {verdict === "identical"
          ? "Every round went the very same way, so your edit never came into play."
          : `Its score went from ${percent(score.old)} to ${percent(score.new)}.`}
      </p>
      {verdict !== "identical" && <Interval score={score} />}
      <p className="quiet">
        {report.status === "stopped" && "Stopped after "}
        {counted(rounds, "round")} each of {baseName(report.about!)}. Won-drew-lost: {before} as{" "}
        {report.baseline}, {after} as edited. A win scores 1, and a draw a half.
        {moreRounds && !isEarly &&
          ` It would take about ${
            counted(moreRounds[0], "more round")
          } to tell a change of ${+(100 * moreRounds[1]).toFixed(1)} points from luck.`}
      </p>
      {verdict !== "identical" && (
        <Figures
          figures={[...counters, ...deaths.map((each) => ({ ...each, name: `deaths: ${each.name}` }))]}
        />
      )}
    </div>
  );
}

/** The change in score and its interval, on a scale whose middle is no change. */
function Interval({ score: { old, new: now, interval } }: { score: FigureChange }) {
  const points = (change: number) => signed(100 * change);
  if (!interval) return <p className="quiet">It takes four rounds to give an interval.</p>;
  const reach = 1.1 * Math.max(NARROWEST, ...interval.map(Math.abs));
  const along = (change: number) => `${50 + 50 * change / reach}%`;
  return (
    <figure className="interval">
      <div aria-hidden="true">
        <i style={{ left: along(interval[0]), right: along(-interval[1]) }} />
        <b style={{ left: along(now - old) }} />
      </div>
      <figcaption>
        <span>worse</span>
        <b>{points(now - old)} points, 95% interval {points(interval[0])} to {points(interval[1])}</b>
        <span>better</span>
      </figcaption>
    </figure>
  );
}

function Figures({ figures }: { figures: FigureChange[] }) {
  return figures.length > 0 && (
    <table className="figures">
      <thead>
        <tr>
          {["Mean for a round", "Before", "After", "95% interval", ""].map((each) => (
            <th key={each}>{each}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {figures.map(({ name, old, new: now, interval, isClear }) => (
          <tr key={name} data-clear={isClear}>
            <th scope="row">{name}</th>
            <td>{old.toFixed(2)}</td>
            <td>{now.toFixed(2)}</td>
            <td>{interval?.map((each) => signed(each, 2)).join(" to ")}</td>
            <td>{isClear && (now > old ? "up" : "down")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
