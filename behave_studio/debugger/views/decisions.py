"""Views of a behaviour and its decisions. Read `behaviour` once a version: the rest give paths in it."""

from collections.abc import Iterable
from math import isfinite
from typing import TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.session import Session
from behave_studio.debugger.versions import moved_paths, part_at, path_in
from behave_studio.debugger.wording import place, title
from behave_studio.explain.condition_reasons import grounds, value_text
from behave_studio.explain.explanation import Explanation
from behave_studio.explain.frame import Frame, Visit
from behave_studio.explain.naming import family_of
from behave_studio.explain.summary import headline, summary
from behave_studio.language.program import Behaviour, Node, State, Transition
from behave_studio.spatial.grid import Place


class PartView(TypedDict):
    path: str
    parent: str | None
    kind: str
    """A node's kind, or `state`, or `transition`."""
    title: str
    targets: list[str]
    """The paths of the states that a transition leads to."""
    is_region: bool
    file: str
    line: int


class VisitView(TypedDict):
    outcome: str
    refused_by: str
    reason: str
    evaluations: list[dict[str, str]]
    """An expression's `text`, its `value`, and the values that it `read`."""


class SketchView(TypedDict):
    kind: str
    """`route`, `target` or `explored`."""
    places: list[list[float]]
    """Tiles, or points in a world that has none."""


class DecisionView(TypedDict):
    version: int
    time: float
    states: list[str]
    last_transition: str | None
    visits: dict[str, VisitView]
    tokens: dict[str, list[str]]
    """The names of those who hold each."""
    sketches: list[SketchView]


class WhyView(TypedDict):
    version: int
    time: float
    headline: str
    lines: list[dict[str, str | int]]
    """The fields of each line of the summary, with its part as a path."""


class PartDetailsView(TypedDict):
    title: str
    within: str
    """The names above it."""
    place: str
    verdict: str
    because: str
    read: list[str]
    """Each further expression that it evaluated, with its values."""


def behaviour(session: Session, version: Behaviour) -> list[PartView]:
    """Every part, parents first."""
    index = family_of(version)
    return [
        {
            "path": part.path,
            "parent": index.parents[part].path if part in index.parents else None,
            "kind": part.kind if isinstance(part, Node) else type(part).__name__.lower(),
            "title": title(part),
            "targets": [state.path for state in part.targets] if isinstance(part, Transition) else [],
            "is_region": isinstance(part, State) and part.is_region,
            "file": part.span.source.path,
            "line": part.span.line,
        }
        for part in index.parts
    ]


def successors(session: Session, old: Behaviour, new: Behaviour) -> dict[str, str]:
    """The new path for each old one, so that a view's selection and folds can follow a reload."""
    return dict(moved_paths(old, new))


def decision(session: Session, agent: TracedAgent) -> DecisionView:
    moment = session.moment_of(agent)
    frame, change = moment.frame, moment.last_change
    return {
        "version": session.versions.number(frame.behaviour),
        "time": frame.time,
        "states": [state.path for state in frame.states],
        "last_transition": change.transition.path if change and change.transition else None,
        "visits": {part.path: _visit(visit) for part, visit in frame.visits.items()},
        "tokens": {name: list(holders) for name, holders in frame.tokens},
        "sketches": _sketches(frame),
    }


def sketches(session: Session, agent: TracedAgent) -> list[SketchView]:
    """What its actions mark on the board. An agent that is out of play marks nothing."""
    return _sketches(session.moment_of(agent).frame) if session.is_in_play(agent) else []


def _sketches(frame: Frame) -> list[SketchView]:
    return [{"kind": kind, "places": _finite(places)} for kind, places in frame.sketches]


def _finite(places: Iterable[Place]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in places if isfinite(x) and isfinite(y)]


def _visit(visit: Visit) -> VisitView:
    outcome, refused_by, reason, evaluations, *_ = visit
    read = [
        {"text": each.expression.text, "value": value_text(each.value), "read": grounds(each)}
        for each in evaluations
    ]
    return {"outcome": outcome, "refused_by": refused_by, "reason": reason, "evaluations": read}


def why(session: Session, agent: TracedAgent) -> WhyView:
    frame = session.moment_of(agent).frame
    lines = [line._asdict() | {"part": line.part.path} for line in summary(frame)]
    version = session.versions.number(frame.behaviour)
    return {"version": version, "time": frame.time, "headline": headline(frame), "lines": lines}


def why_part(session: Session, agent: TracedAgent, path: str) -> dict[str, str]:
    """Its `verdict` in the decision that is shown, and `because`."""
    frame = session.moment_of(agent).frame
    if (part := part_at(frame.behaviour, path)) is None:
        raise ValueError(f"`{frame.behaviour.name}` has nothing at `{path}`")
    return Explanation(frame).of(part)._asdict()


def part_details(
    session: Session, agent: TracedAgent, path: str, version: Behaviour | None = None
) -> PartDetailsView | None:
    """None if the decision that is shown was made by a version without it."""
    frame = session.moment_of(agent).frame
    shown = frame.behaviour
    if (part := part_at(shown, path_in(shown, version or shown, path))) is None:
        return None
    explanation = Explanation(frame)
    verdict, because = explanation.of(part)
    return {
        "title": title(part),
        "within": explanation.family.whereabouts(part),
        "place": place(part.span.source.path, part.span.line),
        "verdict": verdict,
        "because": because,
        "read": list(explanation.further_evaluations(part)),
    }
