import "./problems.css";
import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Mistake } from "../server/document.ts";
import { report } from "../state/notices.ts";
import { showMistake } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";

const MOST_LISTED = 200;

const worstOf = (mistakes: Mistake[]) =>
  mistakes.find(({ severity }) => severity === "error") ?? mistakes.at(0);

export function ProblemsCount() {
  const mistakes = useStudio((state) => state.mistakes);
  return <span className="count" data-tone={worstOf(mistakes)?.severity ?? "good"}>{mistakes.length}</span>;
}

/** Stands beside the tabs while the list is not shown. */
export function WorstProblem() {
  const worst = useStudio((state) => worstOf(state.mistakes));
  return worst && <Problem mistake={worst} />;
}

export function Problems() {
  const mistakes = useStudio((state) => state.mistakes);
  return (
    <section className="problems" aria-label="Problems">
      {mistakes.slice(0, MOST_LISTED).map((mistake, index) => <Problem key={index} mistake={mistake} />)}
      {mistakes.length > MOST_LISTED && <p className="quiet">And {mistakes.length - MOST_LISTED} more.</p>}
      {!mistakes.length && <p className="quiet">There are no mistakes in this file.</p>}
    </section>
  );
}

export function Problem({ mistake }: { mistake: Mistake }) {
  return (
    <button type="button" className="row problem" onClick={() => showMistake(mistake).catch(report)}>
      <Icon name={mistake.severity} />
      <span className="row-label">
        <Prose text={mistake.message} />
        <span className="problem-help">
          <Prose text={mistake.help} />
        </span>
      </span>
      <span className="row-hint">{baseName(mistake.file)}:{mistake.line}</span>
    </button>
  );
}
