"""Queries worked out again for a preview or with other params."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from behave_studio.debugger.past.jobs import Job, Jobs, run_to
from behave_studio.explain.queries import LatestTables
from behave_studio.language.program import Query
from behave_studio.match.recording.replay import Replay
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe

_RERUNNING = "work out the queries again"


def tables_with(
    agent: Agent, params: Mapping[str, Any], queries: Iterable[Query], time: float
) -> dict[Query, LatestTables]:
    """The queries may be of another version than the agent's. The agent is left as it was."""
    tables, own = {}, agent.behaviour.definitions.queries
    with (probe := Probe(agent)).restoring_params():
        for name, value in params.items():
            with suppress(KeyError, TypeError, ValueError):  # the agent's version may not take it
                agent.params[name] = value
        for query in queries:
            if (name := query.name) in own and list(own[name].parts) == list(query.parts):
                tables[query] = LatestTables(time, (probe.table(name)._replace(query=query),))
    return tables


class PastAgents:
    """A second match that stands at one past tick, so that a slider can be dragged with no further rerun."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._wanted: tuple[Callable[[int], Replay], int] | None = None
        self._reached: Replay | None = None

    def at(self, rerun: Callable[[int], Replay], tick: int) -> Mapping[int, Agent]:
        """Empty until a job has run the round to that tick."""

        def job() -> Job[None]:
            yield 0.0
            yield from run_to(replay := rerun(tick), tick)
            self._reached = replay

        if self._wanted != (rerun, tick):
            self._wanted, self._reached = (rerun, tick), None
            self._jobs.start(_RERUNNING, job())
        return self._reached.agents if self._reached else {}
