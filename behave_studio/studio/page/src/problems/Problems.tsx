import "./problems.css";
import { Icon } from "../design/Icon.tsx";
import { Prose } from "../design/Prose.tsx";
import type { Mistake } from "../server/document.ts";
import { report } from "../state/notices.ts";
import { showPane, usePreferences } from "../state/preferences.ts";
import { showMistake } from "../state/selection.ts";
import { baseName, useStudio } from "../state/store.ts";

const MOST_LISTED = 200;

/** While the pane is shut, the first problem stands beside the tab. */
export function ProblemsTab() {
  const mistakes = useStudio((state) => state.mistakes);
  const isShown = usePreferences((preferences) => preferences.shown.below);
  const worst = mistakes.find(({ severity }) => severity === "error") ?? mistakes[0];
  return (
    <>
      <button type="button" role="tab" aria-selected={isShown} onClick={() => showPane("below")}>
        Problems<span className="count" data-tone={worst?.severity ?? "good"}>{mistakes.length}</span>
      </button>
      {worst && !isShown && <Problem mistake={worst} />}
    </>
  );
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

function Problem({ mistake }: { mistake: Mistake }) {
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
