"""Views of the whole session: the clock, the agents, notices, breakpoints and the timeline."""

from dataclasses import asdict
from typing import Any, TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import Breakpoint, PartBreakpoint
from behave_studio.debugger.session import Session


class AgentView(TypedDict):
    key: int
    name: str
    group: str
    seat: int
    in_play: bool
    activity: str


class StatusView(TypedDict):
    revision: int
    is_paused: bool
    speed: float
    why_read_only: str
    ticks: dict[str, int] | None
    """`first`, `shown`, `last` and `per_second`. None in a game's own loop."""
    agents: list[AgentView]
    """Those whose decisions are kept."""
    census: dict[str, dict[str, int]]
    """For each group of a crowd, how many are in each state."""


def status(session: Session) -> StatusView:
    ticks = None
    if past := session.history:
        ticks = {"first": past.first, "shown": past.shown, "last": past.last}
        ticks["per_second"] = past.ticks_per_second
    return {
        "revision": session.revision,
        "is_paused": session.playback.paused,
        "speed": session.playback.speed,
        "why_read_only": session.why_read_only(),
        "ticks": ticks,
        "agents": [_agent(session, agent) for agent in session.agents.followed],
        "census": {group: dict(counts) for group, counts in session.census.items()},
    }


def _agent(session: Session, agent: TracedAgent) -> AgentView:
    in_play, activity = session.is_in_play(agent), session.moment_of(agent).activity
    return AgentView(
        key=agent.key, name=agent.name, group=agent.group, seat=agent.seat, in_play=in_play, activity=activity
    )


def notices(session: Session) -> list[dict[str, Any]]:
    """The id and the fields of each `Notice`, the most urgent first."""
    return [
        {
            **vars(notice),
            "id": notice.id,
            "diagnostics": [asdict(found) for found in notice.diagnostics],
            "offer_arguments": dict(notice.offer_arguments),
        }
        for notice in session.notices
    ]


def breakpoints(session: Session) -> list[dict[str, Any]]:
    """The fields of each `Breakpoint`. A part's `target` is its path in the newest version that has it."""
    fields = ("id", "kind", "file", "target", "label", "trigger", "is_on", "hits", "lost", "place")
    return [
        {name: getattr(point, name) for name in fields} | {"triggers": list(point.triggers)}
        for point in session.breakpoints
    ]


def breakpoint_part(session: Session, breakpoint: Breakpoint) -> dict[str, Any] | None:
    """The last version that had its part, and the path in that. None if it is not on a part."""
    if not isinstance(breakpoint, PartBreakpoint):
        return None
    return {"version": session.versions.number(breakpoint.version), "path": breakpoint.target}


def stop(session: Session) -> dict[str, Any] | None:
    """While a breakpoint holds the game. `path` is None unless the breakpoint is on a part."""
    if session.stop is None:
        return None
    agent, frame, point, path = session.stop
    version = session.versions.number(frame.behaviour)
    return {"agent": agent.key, "time": frame.time, "breakpoint": point.id, "version": version, "path": path}


def lane(session: Session, agent: TracedAgent) -> dict[str, list[dict[str, Any]]]:
    """What the agent was doing from each time on, and its marks."""
    marks = session.history.marks if session.history else ()
    return {
        "spans": [{"time": time, "activity": activity} for time, activity in agent.spans],
        "marks": [mark._asdict() for mark in marks if mark.actor == agent.key],
    }


def timeline(session: Session, agent: TracedAgent) -> dict[str, list[dict[str, Any]]]:
    """Its lane, and its log up to the tick that is shown."""
    return {**lane(session, agent), "log": [line._asdict() for line in session.moment_of(agent).log]}


def log(session: Session, agent: TracedAgent) -> list[dict[str, Any]]:
    """The fields of each `LogLine` up to the tick that is shown, with its `tick` if that can be gone to."""
    past = session.history
    return [
        {**line._asdict(), "tick": past.tick_at(line.time) if past else None}
        for line in session.moment_of(agent).log
    ]
