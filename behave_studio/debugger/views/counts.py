"""Views that count: a crowd's agents by state, and one agent's runs and time by node."""

from dataclasses import asdict
from typing import Any, TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.session import Session
from behave_studio.language.program import Node


class GroupView(TypedDict):
    group: str
    seat: int
    agents: int
    states: dict[str, int]
    """How many are in each innermost state, by name. With regions, an agent is in several."""


def census(session: Session) -> list[GroupView]:
    """At the tick that is shown. Empty unless the agents are a crowd."""
    groups = session.agents.groups
    return [
        GroupView(
            group=name,
            seat=groups[name].oldest.seat,
            agents=counts.agents,
            states=dict(sorted(counts.items())),
        )
        for name, counts in session.census.items()
        if name in groups
    ]


def next_agent(
    session: Session, group: str, state: str | None = None, after: int | None = None
) -> int | None:
    """The key of the group's next member that is in that state now, going round."""
    found = session.agents.next_of(group, state, after)
    return found.key if found else None


def profile(session: Session, agent: TracedAgent) -> dict[str, Any]:
    """The fields of a `Tally` for each node that was tried, by path, and for each sense."""
    counted = session.profile_of(agent)
    tried = {part: tally for part, tally in counted.parts.items() if tally.runs or tally.refusals}
    return {
        "version": session.versions.number(counted.family.behaviour),
        "decisions": counted.decisions,
        "since": counted.since,
        "seconds": counted.seconds,
        "nodes": {part.path: asdict(tally) for part, tally in tried.items() if isinstance(part, Node)},
        "senses": {name: asdict(tally) for name, tally in counted.senses.items()},
        "never_ran": [part.path for part in counted.never_ran()],
    }
