import { type CSSProperties, useRef } from "react";
import { askView, run, useView } from "../../run/live.ts";
import { notify, report } from "../../state/notices.ts";
import type { GroupView } from "../views.ts";

/** How many of each group are in each state. */
export function Crowd() {
  const groups = useView<GroupView[]>({ view: "census" }, 3);
  const seen = useRef(new Map<string, Set<string>>()).current;
  // A state keeps its row once it has had one, so that the rows stay under the pointer.
  for (const { group, states } of groups ?? []) {
    seen.set(group, new Set([...seen.get(group) ?? [], ...Object.keys(states)]));
  }
  return (
    <div className="debug-tab crowd" role="tabpanel" aria-label="Crowd">
      {groups?.map(({ group, agents, states }) => (
        <section key={group}>
          <h3>
            {group} <span className="count">{agents}</span>
          </h3>
          {[...seen.get(group)!].map((state) => (
            <button
              key={state}
              type="button"
              title="Follow the next that is in this state"
              style={{ "--share": `${100 * (states[state] ?? 0) / (agents || 1)}%` } as CSSProperties}
              onClick={() => followOne(group, state).catch(report)}
            >
              <span className="row-label">{state}</span>
              <span className="crowd-bar" />
              <output>{states[state] ?? 0}</output>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}

async function followOne(group: string, state: string): Promise<void> {
  const next = await askView<number | null>({ view: "next_agent", group, state, after: run().agent });
  if (next === null) notify(`None is in ${state} now.`);
  else await run().follow(next);
}
