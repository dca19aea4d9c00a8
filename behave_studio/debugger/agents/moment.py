"""An immutable frame together with what led up to it: all that a view needs of one decision."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from behave_studio.debugger.wording import cause, destination, place, state_path
from behave_studio.explain.condition_reasons import value_text
from behave_studio.explain.frame import Change, Frame
from behave_studio.explain.queries import LatestTables, latest_tables
from behave_studio.explain.summary import acting_leaves
from behave_studio.language.program import Behaviour, Node, Query, State
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.scope import plain_value
from behave_studio.runtime.shortening import LONGEST_VALUE, frame_value

LOG_LENGTH = 60


class LogLine(NamedTuple):
    time: float
    kind: Literal["state", "event", "log", "fault"]
    text: str
    repeats: int = 1


_shared_line = lru_cache(maxsize=64)(LogLine)
"""Many agents hear the same event."""


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Moment:
    frame: Frame
    changed: Frame | None = None
    """The latest frame, this one included, in which a state changed."""
    entered_at: Mapping[str, float] = field(default_factory=dict)
    """For each active state, by path."""
    log: tuple[LogLine, ...] = ()
    queries: Mapping[Query, LatestTables] = field(default_factory=dict)

    @classmethod
    def before_any_decision(cls, behaviour: Behaviour) -> "Moment":
        memory, params = (
            {name: variable.default for name, variable in variables.items()}
            for variables in (behaviour.definitions.memory, behaviour.definitions.params)
        )
        return cls(Frame(behaviour, 0.0, (), {}, (), (), (), (), (), memory, params, {}, (), {}))

    @classmethod
    def as_it_stands(cls, probe: Probe) -> "Moment":
        """What can be told of a live agent with no trace of its last decision."""
        agent = probe.agent
        host = agent.behaviour.host
        memory = {name: frame_value(host, value, LONGEST_VALUE) for name, value in agent.memory.items()}
        params = {name: plain_value(value) for name, value in agent.params.items()}
        blank = cls.before_any_decision(agent.behaviour).frame
        frame = blank._replace(time=probe.time, states=probe.states(), memory=memory, params=params)
        return cls(frame, entered_at=probe.entered_at())

    def followed_by(self, frame: Frame) -> "Moment":
        entered = {state.path for change in frame.changes for state in change.entered}
        entered_at = {
            state.path: frame.time if state.path in entered else self.entered_at.get(state.path, frame.time)
            for state in frame.states
        }
        log = self.log
        for line in _log_lines(frame):
            if log and (log[-1].kind, log[-1].text) == (line.kind, line.text):
                log = (*log[:-1], line._replace(repeats=log[-1].repeats + 1))
            else:
                log = (*log[1 - LOG_LENGTH :], line)
        return Moment(
            frame,
            frame if _moves(frame) else self.changed,
            self.entered_at if entered_at == self.entered_at else entered_at,
            log,
            latest_tables(self.queries, frame),
        )

    @property
    def last_change(self) -> Change | None:
        if self.changed is None:
            return None
        moves = _moves(self.changed)
        return next((change for change in reversed(moves) if change.transition), moves[-1])

    @property
    def states(self) -> tuple[State, ...]:
        """The active states that have a name."""
        return tuple(state for state in self.frame.states if state.parent)

    @property
    def activity(self) -> str:
        """What the agent is doing: its states, such as `berserk > cool`, or else its latest action."""
        if states := self.states:
            return state_path(states)
        leaf = _acting_leaf(self.frame)
        return leaf.label if leaf else "waiting"

    @property
    def busiest(self) -> Node | None:
        """The node that acts, or else the last that was tried."""
        tried = (part for part in reversed(list(self.frame.visits)) if isinstance(part, Node))
        return _acting_leaf(self.frame) or next(tried, None)


def _moves(frame: Frame) -> list[Change]:
    return [change for change in frame.changes if change.entered or change.left]


def _log_lines(frame: Frame) -> Iterator[LogLine]:
    for event, fields in zip(frame.events, frame.event_fields, strict=True):
        values = ", ".join(f"{name}: {value_text(value)}" for name, value in fields.items())
        yield _shared_line(frame.time, "event", f"{event}  {values}".rstrip())
    for change in _moves(frame):
        yield LogLine(frame.time, "state", f"{destination(change)}: {cause(change)}")
    for _, message in frame.logs:
        yield LogLine(frame.time, "log", message)
    for fault in frame.faults:
        yield LogLine(frame.time, "fault", f"{place(fault.file, fault.line)} {fault.message}")


def _acting_leaf(frame: Frame) -> Node | None:
    """The leaf that is running, or else the last action that succeeded."""
    leaves = acting_leaves(frame)
    leaves = [leaf for leaf in leaves if frame.visits[leaf].outcome == "running"] or leaves
    return leaves[-1] if leaves else None
