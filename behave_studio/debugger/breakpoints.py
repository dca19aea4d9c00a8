"""What a breakpoint is, and whether a decision trips it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar
from weakref import WeakKeyDictionary, WeakSet

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.versions import part_at, path_in
from behave_studio.debugger.wording import cause, place, title
from behave_studio.explain.condition_reasons import grounds, value_text
from behave_studio.explain.frame import Frame, Visit
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load_expression
from behave_studio.language.program import Behaviour, Expression, Node, Part, State, Transition
from behave_studio.vocabulary import BOOLEAN

_TRIGGERS = {
    State: ("is entered", "is left"),
    Node: ("runs", "fails", "is reached"),
    Transition: ("fires",),
}


@dataclass(eq=False)
class Breakpoint(ABC):
    kind: ClassVar[str]
    file: str | None
    """It watches every agent that runs this file; with None, every agent."""
    target: str
    """A path, an expression or a memory key."""
    label: str
    triggers: tuple[str, ...]
    trigger: str = ""
    is_on: bool = True
    hits: int = 0
    lost: str = ""
    """Why the file as it is now has no place for it."""
    place: str = ""
    """Where a part is written. The uses of one named tree share it."""
    id: int = field(default_factory=count().__next__)

    def __post_init__(self) -> None:
        self.trigger = self.triggers[0]

    def __str__(self) -> str:
        return f"{self.label} {self.trigger}"

    def move_to(self, version: Behaviour) -> None:
        """Looks for its place in a new version of its file, and sets `lost`."""
        self.lost = ""

    @abstractmethod
    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        """The reason, perhaps empty, if this decision trips it. Call it as the decision ends."""


class PartBreakpoint(Breakpoint):
    kind = "part"

    def __init__(self, version: Behaviour, part: Part) -> None:
        super().__init__(version.file, part.path, title(part), _TRIGGERS[type(part)])
        self.version, self.place = version, _written_at(part)
        """The one that `target` is a path in: the last that had the part."""

    def path_in(self, version: Behaviour) -> str | None:
        return path_in(version, self.version, self.target)

    def move_to(self, version: Behaviour) -> None:
        part = part_at(version, self.path_in(version))
        self.lost = "" if part else "it was renamed, moved or removed"
        if part:
            self.version, self.target, self.label = version, part.path, title(part)
            self.place = _written_at(part)

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        if self.triggers == _TRIGGERS[State]:
            path = self.path_in(frame.behaviour)
            for change in frame.changes:
                states = change.entered if self.trigger == "is entered" else change.left
                if any(state.path == path for state in states):
                    visit = frame.visits.get(change.transition) if change.transition else None
                    return ": ".join(filter(None, (cause(change), _why(visit))))
            return None
        visit = self._visit(frame)
        if visit is None:
            return None
        if self.trigger == "fails":
            return _why(visit) if visit.outcome == "failure" else None
        # A node that runs on from the decision before has tripped already.
        if (before := self._visit(previous)) and before.outcome == "running":
            return None
        is_wanted = self.trigger == "is reached" or visit.outcome in ("running", "success", "fired")
        return (_why(visit) or _doing(agent)) if is_wanted else None

    def _visit(self, frame: Frame | None) -> Visit | None:
        path, visits = (self.path_in(frame.behaviour), frame.visits) if frame else (None, {})
        return next((visit for part, visit in visits.items() if part.path == path), None)


class FaultBreakpoint(Breakpoint):
    kind = "fault"

    def __init__(self) -> None:
        super().__init__(None, "", "Any fault", ("happens",), is_on=False)

    def __str__(self) -> str:
        return "a fault"

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        fresh = (fault for fault in frame.faults if previous is None or fault not in previous.faults)
        return next((f"{place(fault.file, fault.line)} {fault.message}" for fault in fresh), None)


class MemoryBreakpoint(Breakpoint):
    kind = "memory"

    def __init__(self, file: str, key: str) -> None:
        super().__init__(file, key, key, ("changes",))

    def move_to(self, version: Behaviour) -> None:
        self.lost = "" if self.target in version.definitions.memory else "there is no such memory key now"

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        if self.target not in frame.memory:
            return None
        now, initial = frame.memory[self.target], frame.behaviour.definitions.memory[self.target].default
        before = previous.memory.get(self.target, now) if previous else initial
        return None if before == now else f"from {value_text(before)} to {value_text(now)}"


@dataclass(eq=False)
class ExpressionBreakpoint(Breakpoint):
    kind = "expression"
    _compiled: WeakKeyDictionary[Behaviour, Expression | str] = field(default_factory=WeakKeyDictionary)
    """For each version: the expression, or what is wrong with it."""
    _holds_for: WeakSet[TracedAgent] = field(default_factory=WeakSet)

    @classmethod
    def on(cls, behaviour: Behaviour, text: str) -> "ExpressionBreakpoint":
        """Raises ValueError if the text is no condition in that behaviour."""
        point = cls(behaviour.file, text, text, ("becomes true", "is true"))
        point.move_to(behaviour)
        if point.lost:
            raise ValueError(point.lost)
        return point

    def move_to(self, version: Behaviour) -> None:
        compiled = self._compile(version)
        self.lost = compiled if isinstance(compiled, str) else ""

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        if isinstance(expression := self._compile(frame.behaviour), str):
            return None
        try:
            evaluation = agent.probe.evaluate(expression)
            reason = grounds(evaluation) if evaluation.value else None
        except BehaviourError as error:
            reason = error.diagnostics[0].message
        if reason is None:
            self._holds_for.discard(agent)
        elif agent in self._holds_for and self.trigger == "becomes true":
            return None
        else:
            self._holds_for.add(agent)
        return reason

    def _compile(self, behaviour: Behaviour) -> Expression | str:
        if behaviour not in self._compiled:
            try:
                self._compiled[behaviour] = load_expression(behaviour, self.target, BOOLEAN)
            except BehaviourError as error:
                first = error.diagnostics[0]
                self._compiled[behaviour] = "; ".join(filter(None, (first.message, first.help)))
        return self._compiled[behaviour]


class Breakpoints:
    """In the order that they were set. They outlast reloads and rounds."""

    def __init__(self) -> None:
        faults = FaultBreakpoint()
        self.by_id: dict[int, Breakpoint] = {faults.id: faults}

    def __iter__(self) -> Iterator[Breakpoint]:
        return iter(self.by_id.values())

    def add(self, point: Breakpoint, playing: Behaviour) -> None:
        point.move_to(playing)
        self.by_id[point.id] = point

    def forget_hits(self) -> None:
        for point in self:
            point.hits = 0

    def find(self, kind: type[Breakpoint], file: str, target: str) -> Breakpoint | None:
        own = (point for point in self if isinstance(point, kind))
        return next((point for point in own if (point.file, point.target) == (file, target)), None)

    def on_part(self, version: Behaviour, path: str) -> Breakpoint | None:
        own = (point for point in self if isinstance(point, PartBreakpoint) and point.file == version.file)
        return next((point for point in own if point.path_in(version) == path), None)

    def toggle_parts(self, version: Behaviour, parts: Collection[Part]) -> None:
        """Removes those on these parts. If there are none, sets one on each."""
        points = [point for part in parts if (point := self.on_part(version, part.path))]
        for point in points:
            del self.by_id[point.id]
        for part in () if points else parts:
            self.add(PartBreakpoint(version, part), version)

    def watched_files(self) -> set[str | None]:
        """Those with a breakpoint that can trip. None stands for every file."""
        return {point.file for point in self if point.is_on and not point.lost}


def _written_at(part: Part) -> str:
    return f"{place(part.span.source.path, part.span.line)}:{part.span.column}"


def _doing(agent: TracedAgent) -> str:
    """The reason given for a node that has no condition or reason of its own."""
    node = agent.latest.busiest
    return f"the decision came to `{node.label}`" if node else ""


def _why(visit: Visit | None) -> str:
    if visit is None:
        return ""
    return ", ".join(dict.fromkeys(filter(None, (visit.reason, *map(grounds, visit.evaluations)))))
