import { useShallow } from "zustand/react/shallow";
import { report } from "../../state/notices.ts";
import { run, useRun } from "../live.ts";
import { seatColour } from "../words.ts";

/** The keys of the agents whose decisions are kept. */
export function useAgentKeys(): number[] {
  return useRun(useShallow((state) => state.status?.agents.map(({ key }) => key) ?? []));
}

export function AgentList() {
  return (
    <div className="agent-list" role="group" aria-label="Agents">
      {useAgentKeys().map((key) => <AgentName key={key} agent={key} />)}
    </div>
  );
}

function AgentName({ agent }: { agent: number }) {
  const { name, colour, isInPlay, isFollowed } = useRun(useShallow((state) => {
    const view = state.status?.agents.find(({ key }) => key === agent);
    const colour = seatColour(state.about, view?.seat ?? -1);
    return { name: view?.name, colour, isInPlay: view?.in_play, isFollowed: state.agent === agent };
  }));
  return (
    <button
      type="button"
      title={`Follow ${name}`}
      aria-pressed={isFollowed}
      data-out={!isInPlay}
      onClick={() => run().follow(agent).catch(report)}
    >
      <i style={{ background: colour }} />
      <span className="row-label">{name}</span>
    </button>
  );
}
