"""A checked test, ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from behave_studio.lab.scenarios.file_format import Stub
from behave_studio.lab.scenarios.things import FieldChanges, ScriptedThings
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Expression, Node
from behave_studio.language.source import Span
from behave_studio.match.game import Game


class ScenarioBot(NamedTuple):
    behaviour: Behaviour
    preset: str | None
    params: Mapping[str, Any]
    memory: Mapping[str, Any]


@dataclass(frozen=True)
class Expectation:
    """`verb` is its YAML key. It looks from `start` to `end`, or to the end of the test if that is None."""

    verb: str
    span: Span
    seat: int
    start: float
    end: float | None
    name: str = ""
    """The state, node, happening, memory key, query or counter."""
    wanted: Any = None
    """The memory key's value, the query's choice or ranking, the event's fields, or the counter's Bounds."""
    expression: Expression | None = None


class ScriptStep(NamedTuple):
    """What a script changes just before the decision at `time`."""

    time: float
    senses: Mapping[str, Any]
    actions: Mapping[str, Stub]
    tokens_held: Mapping[str, int]
    """By teammates."""
    shared_memory: Mapping[str, Any]
    events: tuple[tuple[str, Mapping[str, Any]], ...] = ()
    fields: FieldChanges = ()


class Script(NamedTuple):
    steps: tuple[ScriptStep, ...]
    tick: float
    things: ScriptedThings


class GamePosition(NamedTuple):
    game: Game
    position: Mapping[str, Any]
    seats: int


@dataclass(frozen=True)
class Scenario:
    name: str
    span: Span
    bots: tuple[ScenarioBot, ...]
    """By seat. The first is the one under test."""
    setting: GamePosition | Script
    duration: float
    seeds: int
    expectations: tuple[Expectation, ...]


def names_of(node: Node) -> set[str]:
    """What a test may call a node."""
    subject = node.subject if kind_of(node).is_custom else None
    return {name for name in (node.name, subject) if name}
