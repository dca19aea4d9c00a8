import { Prose } from "../../design/Prose.tsx";
import { useRun } from "../../run/live.ts";
import { report } from "../../state/notices.ts";
import { useStudio } from "../../state/store.ts";
import { reveal } from "../canvas/placement.ts";
import { useShown } from "../canvas/shown.ts";
import { StatusSign, VERDICT_LOOKS } from "../signs.tsx";
import { useAgentView, type WhyView } from "../views.ts";

/** The decision in a few lines: what the agent does, and why not each thing that came before that. */
export function Why() {
  const why = useAgentView<WhyView>({ view: "why" }, 6);
  const name = useRun(({ status, agent }) => status?.agents.find(({ key }) => key === agent)?.name);
  const placement = useShown((shown) => shown?.placement);
  const selected = useStudio((state) => state.selection.at(-1));
  if (!why) return null;
  if (!why.lines.length) return <p className="quiet">No decision of {name} is kept for this moment.</p>;
  return (
    <div className="debug-tab why" role="tabpanel" aria-label="Why">
      <h3>
        <time>{why.time.toFixed(2)} s</time> {name} {why.headline}
      </h3>
      <div className="why-lines">
        {why.lines.map(({ part, verdict, subject, because, depth }, index) => (
          <button
            key={index}
            type="button"
            aria-current={selected !== undefined && placement?.byPath.get(part)?.id === selected}
            onClick={() => reveal(part, why.version).catch(report)}
          >
            <span className="why-subject" style={{ paddingLeft: 14 * depth }}>
              <StatusSign look={VERDICT_LOOKS[verdict]} label={verdict} />
              <span className="row-label" title={subject}>{subject}</span>
            </span>
            <span>
              <Prose text={because} />
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
