"""A checked test, ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from behave_studio.lab.scenarios.file_format import Ending, Stub
from behave_studio.lab.scenarios.packing import Moves
from behave_studio.lab.scenarios.things import FieldChanges, ScriptedThings
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Expression, Node
from behave_studio.language.source import Span
from behave_studio.match.game import Game, World


class ScenarioBot(NamedTuple):
    behaviour: Behaviour
    preset: str | None
    params: Mapping[str, Any]
    memory: Mapping[str, Any]
    states: tuple[str, ...] = ()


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
    endings: Mapping[str, Ending] = MappingProxyType({})


class Script(NamedTuple):
    steps: tuple[ScriptStep, ...]
    tick: float
    things: ScriptedThings


class GamePosition(NamedTuple):
    game: Game
    position: Mapping[str, Any]
    seats: int
    tested_seat: int
    tested_actor: int | None
    saved: Mapping[int, Mapping[str, Any]]
    """By actor."""
    moves: dict[int, Moves]
    """By seat."""


@dataclass(frozen=True)
class Scenario:
    name: str
    span: Span
    bots: Mapping[int, ScenarioBot]
    """By seat."""
    setting: GamePosition | Script
    duration: float
    seeds: int
    expectations: tuple[Expectation, ...]

    @property
    def tested_seat(self) -> int:
        return self.setting.tested_seat if isinstance(self.setting, GamePosition) else 0


def seats_in(world: World) -> int:
    """A seat whose actors have all gone still has counters, if the game keeps any."""
    counted = len(world.counters()) if hasattr(world, "counters") else 0
    return max([counted, *(actor.seat + 1 for actor in world.actors())])


def names_of(node: Node) -> set[str]:
    """What a test may call a node."""
    subject = node.subject if kind_of(node).is_custom else None
    return {name for name in (node.name, subject) if name}
