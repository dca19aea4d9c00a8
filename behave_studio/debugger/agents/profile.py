"""How often each node and sense of one agent ran, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.agents.packed_frames import skim
from behave_studio.explain.frame import Frame, Visit
from behave_studio.explain.naming import family_of
from behave_studio.language.program import Behaviour, Node, Part, State, Transition

_GATES = ("cooldown", "when", "while", "chance", "score", "weight")


@dataclass(slots=True)
class Tally:
    runs: int = 0
    refusals: int = 0
    seconds: float = 0.0
    """For a node, less the time of the nodes below it."""


class Profile:
    """One tally for each part of the current version, however long it plays and however often it reloads."""

    def __init__(self, behaviour: Behaviour) -> None:
        self.family = family_of(behaviour)
        self.parts = {part: Tally() for part in self.family.parts}
        self._callers: dict[Part, Node | None] = {}
        self.senses: dict[str, Tally] = {}
        self.decisions = 0
        self.seconds = 0.0
        self.since = 0.0
        self._latest: Moment | None = None

    def catch_up(self, history: Sequence[Moment]) -> None:
        """Count the decisions that have come since the last call."""
        unseen = list(takewhile(lambda moment: moment is not self._latest, reversed(history)))
        if unseen and len(unseen) == len(history):
            # What was counted is no longer this history's start: it was rewound, or has outrun the count.
            self.restart(None)
        for moment in reversed(unseen):
            self._count(moment.frame)
            self._latest = moment

    def restart(self, after: Moment | None) -> None:
        self.parts = {part: Tally() for part in self.parts}
        self.senses, self.decisions, self.seconds, self._latest = {}, 0, 0.0, after

    def never_ran(self) -> list[Part]:
        """Only the outermost: what is below one of these cannot have run either."""
        idle = {part for part, tally in self.parts.items() if not tally.runs and not _is_top(part)}
        return [part for part in self.parts if part in idle and idle.isdisjoint(self.family.ancestors(part))]

    def _count(self, frame: Frame) -> None:
        if frame.behaviour is not self.family.behaviour:
            self._carry_over(frame.behaviour)
        self.since = self.since if self.decisions else frame.time
        self.decisions += 1
        for state in {*frame.states, *(state for change in frame.changes for state in change.entered)}:
            if state in self.parts:
                self.parts[state].runs += 1
        for part, visit in skim(frame.visits):
            # What a reload halted belongs to the version before.
            if part in self.parts:
                self._count_visit(part, visit)
        for name, (calls, seconds) in frame.senses.items():
            tally = self.senses.get(name) or self.senses.setdefault(name, Tally())
            tally.runs += calls
            tally.seconds += seconds

    def _count_visit(self, part: Part, visit: Visit) -> None:
        tally = self.parts[part]
        if isinstance(part, Transition):
            tally.runs += visit.outcome == "fired"
            tally.refusals += bool(visit.refused_by)
            return
        if visit.refused_by in _GATES:
            tally.refusals += 1
        elif visit.outcome != "halted" or visit.seconds:
            tally.runs += 1
        tally.seconds += visit.seconds
        if part not in self._callers:
            above = (each for each in self.family.ancestors(part) if isinstance(each, Node))
            self._callers[part] = next(above, None)
        if caller := self._callers[part]:
            self.parts[caller].seconds -= visit.seconds
        else:
            self.seconds += visit.seconds

    def _carry_over(self, behaviour: Behaviour) -> None:
        """A part that was edited starts from nothing, since its old figures are another node's."""
        kept = {_identity(part): tally for part, tally in self.parts.items()}
        self.family, self._callers = family_of(behaviour), {}
        self.parts = {part: kept.get(_identity(part)) or Tally() for part in self.family.parts}


def _identity(part: Part) -> tuple[str, str]:
    if isinstance(part, State):
        return part.path, ""
    return part.path, part.own_digest if isinstance(part, Node) else part.digest


def _is_top(part: Part) -> bool:
    return isinstance(part, State) and part.parent is None
