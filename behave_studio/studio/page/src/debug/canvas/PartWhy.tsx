import { Icon } from "../../design/Icon.tsx";
import { Prose } from "../../design/Prose.tsx";
import type { Part } from "../../server/document.ts";
import { StatusSign, VERDICT_LOOKS } from "../signs.tsx";
import { type PartDetailsView, useAgentView } from "../views.ts";
import { breakpointsOn, forcedResult, forceResult, forceState, toggleBreakpoint, useShown } from "./shown.ts";

const RESULTS = { success: "Succeed", failure: "Fail" };

/** In the inspector: why the selected part did what it did, or why not. Its height never changes. */
export function PartWhy({ part }: { part: Part }) {
  const isLive = useShown((shown) => shown?.placement.runsFile);
  const version = useShown((shown) => shown?.statuses.version);
  const path = useShown((shown) => shown?.placement.shownPath(part.id, shown.statuses));
  const calls = useShown((shown) => shown?.placement.pathsOf(part.id).length ?? 0);
  const isEdited = useShown((shown) => shown?.placement.edited.has(part.id));
  const details = useAgentView<PartDetailsView | null>(path ? { view: "part_details", path, version } : null);
  if (!isLive || !["node", "state", "transition"].includes(part.role)) return null;
  return (
    <section className="part-why" aria-label="Why">
      {!path && (
        <p className="quiet">This is not in the behaviour as it runs: it is new, or nothing calls it.</p>
      )}
      {path && (
        <div className="part-why-head">
          {details && <StatusSign look={VERDICT_LOOKS[details.verdict]} label={details.verdict} />}
          <strong>{details?.verdict}</strong>
          <Actions part={part} />
        </div>
      )}
      {details && (
        <div className="part-why-text" tabIndex={0}>
          {isEdited && <small>As it was written before your edit:</small>}
          <p>
            <Prose text={details.because} />
          </p>
          {details.read.map((line) => <code key={line}>{line}</code>)}
          {calls > 1 && <small>One of {calls} calls{details.within && `: ${details.within}`}</small>}
        </div>
      )}
    </section>
  );
}

function Actions({ part }: { part: Part }) {
  const hasBreakpoint = useShown((shown) => breakpointsOn(part, shown).length > 0);
  const forced = useShown((shown) => forcedResult(part, shown));
  return (
    <>
      <button
        type="button"
        className="chip"
        data-tone="error"
        aria-pressed={hasBreakpoint}
        title="Pause when it happens (F9)"
        onClick={() => toggleBreakpoint(part)}
      >
        <Icon name={hasBreakpoint ? "dot" : "ring"} />Break
      </button>
      {part.role === "state" && (
        <button
          type="button"
          className="chip"
          title="Move to this state now"
          onClick={() => forceState(part)}
        >
          Force
        </button>
      )}
      {part.role === "node" && Object.entries(RESULTS).map(([result, label]) => (
        <button
          key={result}
          type="button"
          className="chip"
          data-tone="link"
          aria-pressed={forced === result}
          title={forced === result ? "Release it" : `Force ${result}, until you release it`}
          onClick={() => forceResult(part, forced === result ? null : result)}
        >
          {label}
        </button>
      ))}
    </>
  );
}
