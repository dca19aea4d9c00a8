"""The immutable record of one decision: what the agent read, did and held."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour, Expression, Node, Part, Query, State, Transition
from behave_studio.spatial.grid import Place, Tile
from behave_studio.spatial.maps import MapValues

Outcome = Literal["success", "failure", "running", "halted", "fired", "refused", "blocked"]
"""The last three are for transitions. "blocked": an interrupt or the livelock rule kept it from firing."""


class Reading(NamedTuple):
    """A name or call that an expression read. A term lists what it read in turn."""

    text: str
    value: Any
    """A float, bool, str or None. Maps and host objects are kept as their text."""
    reason: str = ""
    parts: tuple["Reading", ...] = ()


class Evaluation(NamedTuple):
    expression: Expression
    value: Any
    readings: tuple[Reading, ...]


class Visit(NamedTuple):
    """What became of one node or transition. A part with no visit was not reached."""

    outcome: Outcome
    refused_by: str = ""
    """The YAML key that stopped it, such as when, cooldown, score or after; or "fault"; or "forced"."""
    reason: str = ""
    """The runtime's or the action's own words."""
    evaluations: tuple[Evaluation, ...] = ()
    seconds: float = 0.0
    """Time spent, children included, by the clock given to `Probe.attach`."""
    started_earlier: bool = False
    """A node can be ticked twice in a decision, as under `for_each`. The rest is about the last time."""


class Change(NamedTuple):
    """A change of state. `transition` is None when a machine starts, ends, is forced or is reloaded."""

    transition: Transition | None
    left: tuple[State, ...]
    entered: tuple[State, ...]


class Sketch(NamedTuple):
    kind: str
    tiles: tuple[Place, ...]


class CandidateRow(NamedTuple):
    """One row of a query's table. It has a `score`, a `refusal` or a `fault`."""

    label: str
    tile: Tile | None
    score: float | None = None
    parts: tuple[Evaluation, ...] = ()
    refusal: Evaluation | None = None
    """The first condition that did not hold."""
    fault: str = ""
    point: Place | None = None
    """Its `tile` as the host gave it, with the fractions."""


class QueryTable(NamedTuple):
    """One working out of a query. Of a long list it has rows for the best, and for the first refused."""

    query: Query
    rows: tuple[CandidateRow, ...]
    """Those that passed, best first, then the rest in the order of the list."""
    candidates: int
    passed: int
    fault: str = ""


class TeamEvent(NamedTuple):
    name: str
    fields: Mapping[str, Any]


class Frame(NamedTuple):
    behaviour: Behaviour
    time: float
    states: tuple[State, ...]
    """Active after the decision, outermost first."""
    visits: Mapping[Part, Visit]
    """In the order they began."""
    changes: tuple[Change, ...]
    cycle: tuple[Transition, ...]
    """The transitions of a loop that the livelock rule cut short."""
    events: tuple[str, ...]
    logs: tuple[tuple[Node, str], ...]
    faults: tuple[Diagnostic, ...]
    memory: Mapping[str, Any]
    params: Mapping[str, Any]
    maps: Mapping[str, MapValues]
    """Those that this decision read."""
    sketches: tuple[Sketch, ...]
    """None of an action that failed."""
    senses: Mapping[str, tuple[int, float]]
    """For each sense that was called: how often, and the seconds spent."""
    event_fields: tuple[Mapping[str, Any], ...] = ()
    """One for each of `events`."""
    queries: tuple[QueryTable, ...] = ()
    """In the order first read. A query that gave different tables in this decision has several."""
    told_team: tuple[TeamEvent, ...] = ()
    """What it emitted with `to: team`."""
    tokens: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each of its tokens, with the names of the members that hold one after the decision."""
