"""An agent's latest decision as lines of text, for `Agent.explain` and the `explain` command."""

from collections.abc import Iterator, Mapping

from behave_studio.explain.explanation import Explanation
from behave_studio.explain.frame import Frame
from behave_studio.explain.naming import called
from behave_studio.explain.queries import LatestTables, latest_tables, query_lines
from behave_studio.explain.summary import headline, summary
from behave_studio.language.diagnostics import short_path
from behave_studio.language.program import Part, Query

_WIDEST_SUBJECT = 32


class LatestDecision:
    """Also keeps each query's latest table, which may be from an earlier decision."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.frame: Frame | None = None
        self._queries: Mapping[Query, LatestTables] = {}

    def update(self, frame: Frame) -> None:
        self.frame, self._queries = frame, latest_tables(self._queries, frame)

    def lines(self, name: str, about: str | None = None) -> Iterator[str]:
        """`name` is the agent's. `about` names one state, node or query to tell of in full."""
        if (frame := self.frame) is None:
            yield f"{name} has not decided yet"
            return
        yield f"{seconds_text(frame.time)}  {name} {headline(frame)}"
        for line in _summary_lines(frame) if about is None else _lines_about(about, frame):
            yield f"  {line}"
        for line in _query_lines(self._queries, frame, about):
            yield f"  {line}"


def _query_lines(latest: Mapping[Query, LatestTables], frame: Frame, about: str | None) -> Iterator[str]:
    for query in frame.behaviour.queries:
        if query in latest and about in (None, query.name):
            yield from query_lines(latest[query], frame, in_full=about is not None)
        elif query.name == about:
            yield f"{about} has not been read"


def _summary_lines(frame: Frame) -> list[str]:
    rows = [(f"{'  ' * line.depth}{line.subject}:", line.because) for line in summary(frame)]
    width = min(max((len(subject) for subject, _ in rows), default=0), _WIDEST_SUBJECT)
    return [f"{subject:<{width}}  {because}" for subject, because in rows]


def _lines_about(name: str, frame: Frame) -> Iterator[str]:
    why = Explanation(frame)
    for part in why.family.named(name):
        yield f"{called(part)}, {_place(why, part)}"
        yield f"  {why.of(part)}"
        yield from (f"  {words}" for words in why.further_evaluations(part))


def _place(why: Explanation, part: Part) -> str:
    within = why.family.whereabouts(part)
    return f"{f'in {within}, ' if within else ''}at {short_path(part.span.source.path)}:{part.span.line}"


def seconds_text(time: float) -> str:
    return f"{time:.2f}".removesuffix("0") + " s"
