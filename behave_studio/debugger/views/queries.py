"""The view of an agent's queries: for each, why this one and not that."""

import math
from typing import TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.session import Session
from behave_studio.debugger.values.inner_params import params_read
from behave_studio.debugger.wording import short_number
from behave_studio.explain.condition_reasons import value_text
from behave_studio.explain.frame import QueryTable
from behave_studio.explain.queries import ExplainedRow, explained_rows, query_headline, rows_left_out
from behave_studio.language.program import Behaviour
from behave_studio.spatial.grid import Place


class ScoreView(TypedDict):
    text: str
    short: str
    """Few enough characters for a tile."""
    value: float | None
    """None for an infinity, which JSON cannot hold."""


class ScorePartView(ScoreView):
    name: str
    expression: str
    read: str
    """The values that it was worked out from."""


class CandidateView(TypedDict):
    label: str
    tile: list[int] | None
    point: list[float] | None
    """The same with its fractions, for a world without tiles."""
    verdict: str
    """`chosen`, `outscored`, `refused` or `fault`."""
    because: str
    score: ScoreView | None
    parts: list[ScorePartView]


class QueryView(TypedDict):
    name: str
    description: str
    file: str
    line: int
    source: str
    part_names: list[str]
    params: list[str]
    """Those that it reads, as the view `params` names them."""
    is_fresh: bool
    """It is no decision's table, but was worked out for a preview or with params changed since."""
    can_preview: bool
    time: float | None
    """Of the last decision that read it, up to the one that is shown. None if none has."""
    reading: int
    """From 1. A query that gave different tables in one decision is listed once for each."""
    headline: str
    rows: list[CandidateView]
    more: str
    """What became of the candidates that have no row."""


def queries(session: Session, agent: TracedAgent, preview: str | None = None) -> list[QueryView]:
    """`preview` names one of its own file's to work out for the moment shown, whether or not it was read."""
    moment, views = session.moment_of(agent), []
    behaviour = moment.frame.behaviour
    fresh = session.fresh_tables(agent, preview)
    for query, file in behaviour.queries.items():
        latest = fresh.get(query) or moment.queries.get(query)
        unread = QueryView(
            name=query.name,
            description=query.description,
            file=query.span.source.path,
            line=query.span.line,
            source=query.source.text,
            part_names=list(query.parts),
            params=params_read(behaviour, file, (query.source, *query.conditions, *query.parts.values())),
            is_fresh=query in fresh,
            can_preview=file is behaviour.definitions,
            time=latest.time if latest else None,
            reading=1,
            headline="has not been read yet",
            rows=[],
            more="",
        )
        tables = enumerate(latest.tables if latest else (), 1)
        views += [_filled(unread, place, table, behaviour) for place, table in tables] or [unread]
    return views


def _filled(view: QueryView, reading: int, table: QueryTable, behaviour: Behaviour) -> QueryView:
    explained = zip(explained_rows(table, behaviour), table.rows, strict=True)
    rows = [_candidate(row, traced.point, table) for row, traced in explained]
    return {
        **view,
        "reading": reading,
        "headline": query_headline(table),
        "rows": rows,
        "more": rows_left_out(table),
    }


def _candidate(row: ExplainedRow, point: Place | None, table: QueryTable) -> CandidateView:
    return {
        "label": row.label,
        "tile": list(row.tile) if row.tile else None,
        "point": list(point) if point else None,
        "verdict": row.verdict,
        "because": row.because,
        "score": None if row.score is None else _score(row.score),
        "parts": [
            {**_score(value), "name": name, "expression": table.query.parts[name].text, "read": read}
            for name, value, read in row.parts
        ],
    }


def _score(value: float) -> ScoreView:
    return {
        "text": value_text(value),
        "short": short_number(value),
        "value": value if math.isfinite(value) else None,
    }
