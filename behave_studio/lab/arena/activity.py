"""What one seat's agents did with their time: the states that they were in, and the nodes that ran."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial

from behave_studio.explain.frame import Frame
from behave_studio.lab.scenarios.coverage import has_started
from behave_studio.language.program import Transition
from behave_studio.match.game import Actor, Result
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe


@dataclass
class Activity:
    """Parts are known by their paths. All is summed over the seat's agents."""

    decisions: int = 0
    seconds: float = 0.0
    state_seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    runs: Counter[str] = field(default_factory=Counter)
    """The decisions in which a node ran, and the times that a transition fired or a state was entered."""
    failures: Counter[str] = field(default_factory=Counter)
    """Those of a node's runs that failed."""

    def add(self, other: "Activity") -> None:
        self.decisions += other.decisions
        self.seconds += other.seconds
        for path, seconds in other.state_seconds.items():
            self.state_seconds[path] += seconds
        self.runs.update(other.runs)
        self.failures.update(other.failures)


class ActivityTracer(Observer):
    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._seat = match, seat
        self._latest: dict[int, Frame] = {}
        self.activity = Activity()

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if actor.seat == self._seat:
            Probe(agent).attach(partial(self._note, actor.id))

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        self._count_time(actor.id)

    def round_ended(self, result: Result) -> None:
        for actor in list(self._latest):
            self._count_time(actor)

    def _note(self, actor: int, frame: Frame) -> None:
        self._count_time(actor)
        self._latest[actor] = frame
        runs, failures = self.activity.runs, self.activity.failures
        self.activity.decisions += 1
        for change in frame.changes:
            runs.update(state.path for state in change.entered)
        for part, visit in frame.visits.items():
            if isinstance(part, Transition):
                runs[part.path] += visit.outcome == "fired"
            elif visit.outcome != "halted" and has_started(visit):
                runs[part.path] += 1
                failures[part.path] += visit.outcome == "failure"

    def _count_time(self, actor: int) -> None:
        """Since its latest decision."""
        if (frame := self._latest.pop(actor, None)) is not None:
            seconds = self._match.time - frame.time
            self.activity.seconds += seconds
            for state in frame.states:
                self.activity.state_seconds[state.path] += seconds
