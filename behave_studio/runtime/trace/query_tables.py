"""Makes the tables of the queries that one decision reads.

A table is worked out beside the real result, and never in its place, so tracing cannot change a choice.
"""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from itertools import islice
from typing import Any, Protocol

from behave_studio.explain.frame import CandidateRow, Evaluation, QueryTable
from behave_studio.host import Host
from behave_studio.language.expressions.query_loop import NOT_A_NUMBER, Scores
from behave_studio.language.expressions.value_text import text_of
from behave_studio.language.program import Expression, Query
from behave_studio.runtime.live_query import LiveQuery
from behave_studio.runtime.run_context import RunContext, cause_of
from behave_studio.runtime.shortening import shortened
from behave_studio.spatial.grid import Place

MOST_ROWS = 24
_ROWS_FOR_REFUSED = 8
_LONGEST_LABEL = 60
_MOST_READS, _MOST_TABLES = 16, 4
"""Of one query in one decision: how many reads are looked at, and how many different tables are kept."""
_NOBODY = object()


class _Evaluator(Protocol):
    run: RunContext
    host: Host

    def evaluation(self, expression: Expression, scope: object) -> tuple[Any, Evaluation]: ...
    def aside(self, subject: object) -> AbstractContextManager[None]: ...


class QueryTables:
    def __init__(self, recorder: _Evaluator) -> None:
        self.tables: list[QueryTable] = []
        self._recorder, self._run = recorder, recorder.run
        self._reads: Counter[Query] = Counter()
        self._begun: set[LiveQuery] | None = None
        """While the outermost table is being made: the queries that it has read."""

    def note(self, live: LiveQuery) -> None:
        if self._begun is not None:
            self._add(live, self._begun)
            return
        run = self._run
        saved = run.is_gathering, run.gathered, run.list_steps
        run.is_gathering, run.gathered, self._begun = True, {}, set()
        try:
            self._add(live, self._begun)
        finally:
            run.is_gathering, run.gathered, run.list_steps = saved
            self._begun = None

    def _add(self, live: LiveQuery, begun: set[LiveQuery]) -> None:
        query = live.definition
        if live in begun or self._reads[query] >= _MOST_READS:
            return
        begun.add(live)
        self._reads[query] += 1
        place, table = len(self.tables), self._table(live)
        if table not in self.tables and sum(each.query is query for each in self.tables) < _MOST_TABLES:
            self.tables.insert(place, table)

    def _table(self, live: LiveQuery) -> QueryTable:
        query, candidates = live.definition, ()
        live.candidate.value = _NOBODY
        try:
            with self._recorder.aside(live):
                candidates = self._recorder.evaluation(query.source, live.scope)[0]
            # A short list is traced first: a sense gives its reason only the first time that it is asked.
            scores = live.scores() if len(candidates) > MOST_ROWS else None
        except Exception as error:
            culprit = live.candidate.value
            rows = [] if culprit is _NOBODY else [self._row(live, culprit)._replace(fault=cause_of(error))]
            return QueryTable(query, tuple(rows), len(candidates), 0, cause_of(error))
        rows = []
        for thing in _worth_showing(scores) if scores else candidates:
            rows.append(row := self._row(live, thing))
            if row.fault:
                return QueryTable(query, (row,), len(candidates), 0, row.fault)
        rows.sort(key=lambda row: (row.score is None, -(row.score or 0)))
        passed = len(scores.passed) if scores else sum(row.score is not None for row in rows)
        return QueryTable(query, tuple(rows), len(candidates), passed)

    def _row(self, live: LiveQuery, thing: Any) -> CandidateRow:
        query, recorder = live.definition, self._recorder
        assert query.source.type.item is not None
        label = shortened(text_of(recorder.host, thing), _LONGEST_LABEL)
        row = _placed(label, recorder.host.declaration_of(query.source.type.item).tile, thing)
        live.candidate.value = thing
        try:
            with recorder.aside((live, id(thing))):
                for condition in query.conditions:
                    holds, evaluation = recorder.evaluation(condition, live.scope)
                    if not holds:
                        return row._replace(refusal=evaluation)
                parts = tuple(recorder.evaluation(part, live.scope)[1] for part in query.parts.values())
        except Exception as error:
            return row._replace(fault=cause_of(error))
        score = 0.0
        for part in parts:  # `sum` rounds differently from the query's own loop
            score += part.value
        if math.isnan(score):
            return row._replace(fault=NOT_A_NUMBER)
        return row._replace(score=score, parts=parts)


def _worth_showing(scores: Scores) -> list[Any]:
    passed = set(map(id, scores.passed))
    refused = list(islice((thing for thing in scores.candidates if id(thing) not in passed), MOST_ROWS))
    best = scores.ranked[: MOST_ROWS - min(len(refused), _ROWS_FOR_REFUSED)]
    return [*best, *refused[: MOST_ROWS - len(best)]]


def _placed(label: str, tile: Callable[[Any], Place | None] | None, thing: Any) -> CandidateRow:
    with suppress(Exception):  # the query itself does not need the place
        if tile and thing is not None and (place := tile(thing)) is not None:
            x, y = place
            return CandidateRow(label, (int(x), int(y)), point=(float(x), float(y)))
    return CandidateRow(label, None)
