"""An agent's clock, events, faults and cached senses. It outlasts reloads, and is the host's `Context`."""

import logging
from asyncio import Task
from collections.abc import Callable, Iterable, Mapping
from random import Random
from types import MappingProxyType
from typing import Any, Self

from behave_studio.language import limits
from behave_studio.language.diagnostics import Diagnostic, printable, short_path
from behave_studio.language.program import Behaviour, Expression, Part, Transition
from behave_studio.runtime.shortening import LONGEST_VALUE, shortened
from behave_studio.runtime.teams.state import QueuedEvent, TeamState
from behave_studio.runtime.tracer import Tracer
from behave_studio.spatial.grid import Grid, Layer, Tile
from behave_studio.spatial.maps import Ingredient, MapValues
from behave_studio.vocabulary import EvaluationError

FAULT: Any = object()
"""What `Scope.read` gives when the expression raised."""

ChangeListener = Callable[[tuple[str, ...], tuple[str, ...]], object]

_MOST_FAULTS = 1000
_log = logging.getLogger("behave_studio")


class _LayerMap:
    """A host's layer, for the functions that read a map. With nothing to spread, it is its own values."""

    __slots__ = ("_best", "_grid", "_layer")

    def __init__(self, grid: Grid, layer: Layer) -> None:
        self._grid, self._layer = grid, layer
        self._best: float | None = None

    def read(self) -> Self:
        return self

    def at(self, tile: Tile) -> float:
        return 0.0 + self._layer.get(tile, 0.0)

    def best(self) -> float:
        if self._best is None:
            self._best = MapValues(self._grid, (Ingredient("", self._layer),)).best()
        return self._best


class RunContext:
    # Most agents never set these. Past 30 attributes of its own, an object is larger and slower to read.
    restorations = 0
    list_steps = (0, 0)
    """A tick's number, and the steps spent on lists in it."""
    looped_nodes = looped_at = 0
    """How many nodes `for_each` has run, and in which tick."""
    change_listeners: tuple[ChangeListener, ...] = ()
    setup_arguments: Mapping[str, Any] = MappingProxyType({})
    """What a py_trees tree around the agent gave to `setup`."""
    strict_error: Exception | None = None
    """Raised after the tick, because raising inside it would leave states half exited."""

    def __init__(
        self, behaviour: Behaviour, body: Any, seed: int, preset: str | None, strict: bool, team: TeamState
    ) -> None:
        self.behaviour, self.body, self.preset, self.strict = behaviour, body, preset, strict
        self.team = team
        team.joined += 1
        self.name = f"{behaviour.name} {team.joined}"
        """What its teammates' explanations call it."""
        self.seed, self.random = seed, Random(seed)
        self.time = self.dt = self.state_began = 0.0
        self.ticks = 0
        self.written_before_start: set[str] = set()
        """Keys that Python wrote before the clock was known. Their `age` counts from the first tick."""
        self.senses: dict[Any, Any] = {}
        """A cache of what has been read from the host. Each action clears it."""
        self.is_gathering = False
        self.gathered: dict[object, Any] = {}
        """A cache that lasts for one read of a map or query, which may read another many times over."""
        self.inbox: list[QueuedEvent] = []
        self.emitted = 0
        """How many events it has emitted since its tick began."""
        self.team_events = 0
        """How many events the team has sent it since then."""
        self.events: list[QueuedEvent] | tuple[()] = ()
        self.handled_event: QueuedEvent | None = None
        self.recorder: Tracer | None = None
        self.is_peeking = False
        self.cancelled_tasks: set[Task[Any]] = set()
        """Those of halted `async` actions, until they have cleaned up."""
        self.faults: list[Diagnostic] = []
        self._fault_places: set[tuple[Any, ...]] = set()
        self._as_arguments: dict[str | None, dict[str, Any]] = {}

    def as_argument(self, name: str | None) -> dict[str, Any]:
        """The keywords for an action with that context parameter. Actions share them, so change a copy."""
        if name not in self._as_arguments:
            self._as_arguments[name] = {name: self} if name else {}
        return self._as_arguments[name]

    @property
    def traced(self) -> bool:
        return self.recorder is not None

    def because(self, reason: str) -> None:
        if self.recorder:
            self.recorder.reason = reason

    def sketch(self, kind: str, tiles: Iterable[Iterable[float]]) -> None:
        if self.recorder:
            self.recorder.sketch(kind, tiles)

    def event_fields(self, name: str) -> Mapping[str, Any] | None:
        """The fields of the event being handled, or else of this tick's last event of that name."""
        if self.handled_event and self.handled_event.name == name:
            return self.handled_event.fields
        return next((event.fields for event in reversed(self.events) if event.name == name), None)

    def handled_fields(self, names: tuple[str, ...]) -> Mapping[str, Any]:
        """As `event_fields`, for whichever of these events it is."""
        if self.handled_event and self.handled_event.name in names:
            return self.handled_event.fields
        return next((event.fields for event in reversed(self.events) if event.name in names), {})

    def spend_list_steps(self, count: int) -> None:
        tick, spent = self.list_steps
        spent = count + (spent if tick == self.ticks else 0)
        self.list_steps = self.ticks, spent
        if spent > limits.LIST_STEPS:
            raise EvaluationError(
                f"lists and queries are over the limit of {limits.LIST_STEPS:,} steps in one tick"
            )

    def whereabouts(self) -> tuple[Grid, Tile]:
        locate = self.behaviour.host.locate
        assert locate is not None, "maps load only for a host with a grid"
        if locate not in self.senses:
            self.senses[locate] = locate(self.body)
        found: tuple[Grid, Tile] = self.senses[locate]
        return found

    def layer(self, name: str) -> Layer:
        function = self.behaviour.host.layers[name].function
        if function not in self.senses:
            # A copy, since a game may hand over a dictionary that it goes on changing.
            self.senses[function] = dict(function(self.body))
        found: Layer = self.senses[function]
        return found

    def layer_as_map(self, name: str) -> _LayerMap:
        if (key := (_LayerMap, name)) not in self.senses:
            self.senses[key] = _LayerMap(self.whereabouts()[0], self.layer(name))
        found: _LayerMap = self.senses[key]
        return found

    def refuse(self, part: Part, key: str, reason: str = "") -> None:
        if self.recorder:
            self.recorder.refuse(part, key, reason)

    def fault(
        self, part: Part, error: Exception, expression: Expression | None = None, subject: str = ""
    ) -> None:
        span = expression.span if expression else part.span
        if expression:
            subject = expression.text
        elif not subject:
            subject = part.label if isinstance(part, Transition) else getattr(part, "subject", "")
        where = f"{short_path(span.source.path)}:{span.line}"
        if self.strict and self.strict_error is None:
            error.add_note(f"in `{subject}`, at {where}")
            self.strict_error = error
        cause = cause_of(error)
        diagnostic = Diagnostic.at(span, "fault", f"`{subject}` failed: {cause}")
        if self.recorder:
            self.recorder.fault(part, diagnostic, cause)
        # One report a place. The line matches other uses of a named tree; the path matches after an edit.
        places = {(diagnostic.file, span.line, span.column, subject), (part.path, subject)}
        if places.isdisjoint(self._fault_places) and len(self.faults) < _MOST_FAULTS:
            self.faults.append(diagnostic)
            _log.warning("%s: %s", printable(where), printable(diagnostic.message))
            self._fault_places |= places


def cause_of(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):
        return "division by zero"
    kind = "" if isinstance(error, EvaluationError) else f"{type(error).__name__}: "
    return shortened(f"{kind}{error}", LONGEST_VALUE)
