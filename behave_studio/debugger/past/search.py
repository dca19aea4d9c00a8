"""Finds the decisions of one agent at which a state was active, a node ran or an expression held."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from behave_studio.debugger.past.jobs import Job, run_to
from behave_studio.explain.frame import Frame
from behave_studio.explain.naming import family_of
from behave_studio.language.diagnostics import BehaviourError, did_you_mean
from behave_studio.language.loader import load_expression
from behave_studio.language.program import Behaviour, Expression, Part, State
from behave_studio.match.game import Actor
from behave_studio.match.match import Observer
from behave_studio.match.recording.replay import Replay
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.vocabulary import BOOLEAN

SEARCHING = "search"
_HAS_RUN = ("running", "success", "fired")


class Stretch(NamedTuple):
    """From a decision that matches up to the next that does not, in seconds. An open one has no `end`."""

    start: float
    end: float | None


class _Target(NamedTuple):
    """What the text means in one version of the behaviour."""

    kind: Literal["state", "node", "expression"]
    parts: tuple[Part, ...] = ()
    expression: Expression | None = None


class Search:
    """Kept frames hold only what the bot read, so the past comes from a second run of the round.

    Decisions that are made later are given to `note_live`.
    """

    def __init__(self, key: int, behaviour: Behaviour, text: str) -> None:
        """Raises ValueError if the text means nothing in that behaviour."""
        self.key, self.text = key, text
        self.kind = _target_in(behaviour, text).kind
        self.fault = ""
        """The first time that the expression could not be worked out. Such a decision does not match."""
        self.changes = 0
        self._targets: WeakKeyDictionary[Behaviour, _Target | None] = WeakKeyDictionary()
        self._held_at_start: WeakKeyDictionary[Probe, bool] = WeakKeyDictionary()
        self._past: list[tuple[float, bool]] = []
        self._live: list[tuple[float, bool]] = []
        """(time, whether it matches), for each decision that differs from the one before."""

    @property
    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        for time, matches in (*self._past, *self._live):
            is_open = bool(found) and found[-1].end is None
            if matches and not is_open:
                found.append(Stretch(time, None))
            elif is_open and not matches:
                found[-1] = found[-1]._replace(end=time)
        return found

    def through_the_past(self, rerun: Callable[[int], Replay], first: int, last: int) -> Job[None]:
        yield 0.0
        replay = rerun(first)
        replay.observe(_Tracer(self, partial(self._note, self._past)))
        yield from run_to(replay, last)

    def follow(self, probe: Probe) -> None:
        """An action changes what senses say, so an expression is also tried as each decision begins."""

        def note_start() -> None:
            target = self._target(probe.agent.behaviour)
            self._held_at_start[probe] = bool(target and self._holds(probe, target))

        probe.before_deciding(note_start)

    def note_live(self, probe: Probe, frame: Frame) -> None:
        """Call it as the decision ends."""
        self._note(self._live, probe, frame)

    def _note(self, turns: list[tuple[float, bool]], probe: Probe, frame: Frame) -> None:
        matches = self._matches(probe, frame)
        if not turns or turns[-1][1] != matches:
            turns.append((frame.time, matches))
            self.changes += 1

    def _matches(self, probe: Probe, frame: Frame) -> bool:
        if (target := self._target(frame.behaviour)) is None:
            return False
        if target.expression:
            return self._held_at_start.pop(probe, False) or self._holds(probe, target)
        if target.kind == "state":
            passed_through = (state for change in frame.changes for state in change.entered)
            return any(state in target.parts for state in (*frame.states, *passed_through))
        visits = (frame.visits[part] for part in target.parts if part in frame.visits)
        return any(visit.outcome in _HAS_RUN for visit in visits)

    def _holds(self, probe: Probe, target: _Target) -> bool:
        try:
            return bool(target.expression and probe.evaluate(target.expression).value)
        except BehaviourError as error:
            self.fault = self.fault or f"at {probe.time:.2f} s, {error.diagnostics[0].message}"
            return False

    def _target(self, behaviour: Behaviour) -> _Target | None:
        if behaviour not in self._targets:
            try:
                self._targets[behaviour] = _target_in(behaviour, self.text)
            except ValueError:
                self._targets[behaviour] = None
        return self._targets[behaviour]


class _Tracer(Observer):
    def __init__(self, search: Search, note: Callable[[Probe, Frame], None]) -> None:
        self._search, self._note = search, note

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if actor.id == self._search.key:
            (probe := Probe(agent)).attach(partial(self._note, probe))
            self._search.follow(probe)


def _target_in(behaviour: Behaviour, text: str) -> _Target:
    """A state comes first. An expression comes before a node, since a condition goes by its own text."""
    family = family_of(behaviour)
    parts = family.named(text)
    if states := tuple(part for part in parts if isinstance(part, State)):
        return _Target("state", states)
    try:
        return _Target("expression", expression=load_expression(behaviour, text, BOOLEAN))
    except BehaviourError as error:
        if parts:
            return _Target("node", tuple(parts))
        first = error.diagnostics[0]
        help = did_you_mean(text, family.names()) or first.help
        raise ValueError("; ".join(filter(None, (first.message, help)))) from error
