"""What a breakpoint is, and whether a decision trips it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakSet

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.wording import cause, place, title
from behave_studio.explain.condition_reasons import grounds, value_text
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load_expression
from behave_studio.language.program import Behaviour, Expression, Node, Part, State, Transition, walk
from behave_studio.runtime.trace.frame import Frame, Visit
from behave_studio.vocabulary import BOOLEAN

_TRIGGERS = {
    State: ("is entered", "is left"),
    Node: ("runs", "fails", "is reached"),
    Transition: ("fires",),
}


def part_at(behaviour: Behaviour, path: str | None) -> Part | None:
    parts = walk(behaviour.root) if behaviour.root and path else ()
    return next((part for part in parts if part.path == path), None)


@dataclass(eq=False)
class Breakpoint(ABC):
    file: str | None
    """It watches every agent that runs this file; with None, every agent."""
    target: str
    """A path, an expression or a memory key: nothing that belongs to one version of the file."""
    label: str
    triggers: tuple[str, ...]
    trigger: str = ""
    is_on: bool = True
    hits: int = 0
    lost: str = ""
    """Why the file as it is now has no place for it."""

    def __post_init__(self) -> None:
        self.trigger = self.triggers[0]

    def __str__(self) -> str:
        return f"{self.label} {self.trigger}"

    def next_trigger(self, by: int = 1) -> None:
        self.trigger = self.triggers[(self.triggers.index(self.trigger) + by) % len(self.triggers)]

    def obstacle(self, behaviour: Behaviour) -> str:
        """Why that version has no place for it, or nothing if it has."""
        return ""

    @abstractmethod
    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        """The reason, perhaps empty, if this decision trips it. Call it as the decision ends."""


class PartBreakpoint(Breakpoint):
    @classmethod
    def on(cls, file: str, part: Part) -> "PartBreakpoint":
        return cls(file, part.path, title(part), _TRIGGERS[type(part)])

    def obstacle(self, behaviour: Behaviour) -> str:
        part = part_at(behaviour, self.target)
        is_there = part is not None and _TRIGGERS[type(part)] == self.triggers
        return "" if is_there else "it was renamed, moved or removed"

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        if self.triggers == _TRIGGERS[State]:
            for change in frame.changes:
                states = change.entered if self.trigger == "is entered" else change.left
                if any(state.path == self.target for state in states):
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
        visits = frame.visits.items() if frame else ()
        return next((visit for part, visit in visits if part.path == self.target), None)


class FaultBreakpoint(Breakpoint):
    def __init__(self) -> None:
        super().__init__(None, "", "Any fault", ("happens",), is_on=False)

    def __str__(self) -> str:
        return "a fault"

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        fresh = (fault for fault in frame.faults if previous is None or fault not in previous.faults)
        return next((f"{place(fault.file, fault.line)} {fault.message}" for fault in fresh), None)


class MemoryBreakpoint(Breakpoint):
    def __init__(self, file: str, key: str) -> None:
        super().__init__(file, key, key, ("changes",))

    def obstacle(self, behaviour: Behaviour) -> str:
        return "" if self.target in behaviour.definitions.memory else "there is no such memory key now"

    def trips(self, agent: TracedAgent, frame: Frame, previous: Frame | None) -> str | None:
        if self.target not in frame.memory:
            return None
        now, initial = frame.memory[self.target], frame.behaviour.definitions.memory[self.target].default
        before = previous.memory.get(self.target, now) if previous else initial
        return None if before == now else f"from {value_text(before)} to {value_text(now)}"


@dataclass(eq=False)
class ExpressionBreakpoint(Breakpoint):
    _compiled: WeakKeyDictionary[Behaviour, Expression | str] = field(default_factory=WeakKeyDictionary)
    """For each version: the expression, or what is wrong with it."""
    _holds_for: WeakSet[TracedAgent] = field(default_factory=WeakSet)

    @classmethod
    def on(cls, behaviour: Behaviour, text: str) -> "ExpressionBreakpoint":
        """Raises ValueError if the text is no condition in that behaviour."""
        point = cls(behaviour.file, text, text, ("becomes true", "is true"))
        if obstacle := point.obstacle(behaviour):
            raise ValueError(obstacle)
        return point

    def obstacle(self, behaviour: Behaviour) -> str:
        compiled = self._compile(behaviour)
        return compiled if isinstance(compiled, str) else ""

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


def _doing(agent: TracedAgent) -> str:
    """A node with no condition or reason of its own is explained by where it led."""
    node = agent.latest.busiest
    return f"the decision came to `{node.label}`" if node else ""


def _why(visit: Visit | None) -> str:
    if visit is None:
        return ""
    return ", ".join(dict.fromkeys(filter(None, (visit.reason, *map(grounds, visit.evaluations)))))
