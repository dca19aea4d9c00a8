"""Why a query chose this one and not that: its table in words."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from behave_studio.explain.condition_reasons import deciding_facts, grounds, value_text
from behave_studio.explain.frame import CandidateRow, Frame, QueryTable
from behave_studio.language.program import Behaviour, Query
from behave_studio.spatial.grid import Tile

_WIDEST_CELL = 24


class LatestTables(NamedTuple):
    """A query's tables in the last decision that read it."""

    time: float
    tables: tuple[QueryTable, ...]


class ExplainedPart(NamedTuple):
    name: str
    value: float
    read: str
    """The values that it was worked out from."""


class ExplainedRow(NamedTuple):
    label: str
    tile: Tile | None
    verdict: Literal["chosen", "outscored", "refused", "fault"]
    score: float | None
    parts: tuple[ExplainedPart, ...]
    because: str


def latest_tables(before: Mapping[Query, LatestTables], frame: Frame) -> Mapping[Query, LatestTables]:
    """A running action keeps what it was given, so its query may not have been read for a while."""
    if not (before or frame.queries):
        return before
    latest = {query: found for query, found in before.items() if query in frame.behaviour.queries}
    for query in dict.fromkeys(table.query for table in frame.queries):
        latest[query] = LatestTables(frame.time, tuple(each for each in frame.queries if each.query is query))
    return latest


def query_headline(table: QueryTable) -> str:
    """What follows the query's name, such as `chooses ann: 2 of 3 pass`."""
    if table.fault:
        return f"has a fault: {table.fault}"
    if not table.candidates:
        return f"is none: {table.query.source.text} is empty"
    choice = f"chooses {table.rows[0].label}" if table.passed else "is none"
    return f"{choice}: {table.passed:,} of {table.candidates:,} pass"


def rows_left_out(table: QueryTable) -> str:
    """Such as `and 976 more: 500 scored no higher, 476 refused`. Empty if every candidate has a row."""
    more = table.candidates - len(table.rows)
    if not more or table.fault:
        return ""
    lower = table.passed - sum(row.score is not None for row in table.rows)
    kinds = {"scored no higher": lower, "refused": more - lower}
    return f"and {more:,} more: " + ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)


def explained_rows(table: QueryTable, behaviour: Behaviour) -> list[ExplainedRow]:
    terms, rows = behaviour.queries[table.query].terms, []
    for place, row in enumerate(table.rows):
        named = zip(table.query.parts, row.parts, strict=False)
        parts = tuple(ExplainedPart(name, part.value, grounds(part)) for name, part in named)
        explained = ExplainedRow(row.label, row.tile, "fault", row.score, parts, row.fault)
        if row.fault:
            explained = explained._replace(score=None, parts=())
        elif row.refusal:
            explained = explained._replace(verdict="refused", because=deciding_facts(row.refusal, terms))
        elif place:
            explained = explained._replace(verdict="outscored", because=_behind(table, row, table.rows[0]))
        else:
            explained = explained._replace(verdict="chosen", because=_ahead(table))
        rows.append(explained)
    return rows


def _ahead(table: QueryTable) -> str:
    if table.passed == 1:
        return "the only one that passes"
    winner, second = table.rows[:2]
    gap = _gap(table, winner, second)
    return f"ahead by {gap}" if gap else f"ties with {second.label}, and comes first"


def _behind(table: QueryTable, row: CandidateRow, winner: CandidateRow) -> str:
    gap = _gap(table, winner, row)
    return f"behind by {gap}" if gap else f"ties with {winner.label}, which comes first"


def _gap(table: QueryTable, higher: CandidateRow, lower: CandidateRow) -> str:
    """With the part that adds most to it. Empty for a tie."""
    assert higher.score is not None
    assert lower.score is not None
    if higher.score == lower.score:
        return ""
    size = f"{gap:.1g}" if (gap := higher.score - lower.score) < 0.01 else value_text(gap)
    if len(table.query.parts) < 2:
        return size
    pairs = zip(table.query.parts, higher.parts, lower.parts, strict=True)
    gains = {name: high.value - low.value for name, high, low in pairs if high.value > low.value}
    return f"{size}, {'most ' * (len(gains) > 1)}on {max(gains, key=gains.__getitem__)}"


def table_lines(table: QueryTable, behaviour: Behaviour, in_full: bool = False) -> Iterator[str]:
    """The table as plain text, without its headline. `in_full` adds the values behind each part."""
    rows, names = explained_rows(table, behaviour), list(table.query.parts)
    # A lone part would only repeat the score.
    columns = ["score", *(names if len(names) > 1 else ())] if table.passed else []
    heading, cells = [_cut(each) for each in (table.query.candidate, *columns)], []
    for row in rows:
        numbers = () if row.score is None else (row.score, *(part.value for part in row.parts))
        cells.append([_cut(row.label), *map(value_text, numbers[: len(columns)])])
    widths = [
        max(len(line[at]) for line in (heading, *cells) if at < len(line)) for at in range(len(heading))
    ]

    def aligned(line: list[str]) -> str:
        return "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])

    if columns:
        yield f"  {aligned(heading)}"
    for row, line in zip(rows, cells, strict=True):
        verdict = f"{row.verdict}: " if row.score is None else ""
        yield f"{'>' if row.verdict == 'chosen' else ' '} {aligned(line)}  {verdict}{row.because}"
        yield from (f"      {part.name}: {part.read}" for part in row.parts if in_full and part.read)
    if more := rows_left_out(table):
        yield f"  {more}"


def query_lines(latest: LatestTables, frame: Frame, in_full: bool = False) -> Iterator[str]:
    """Each table under its headline."""
    for place, table in enumerate(latest.tables):
        when = "" if latest.time == frame.time else f"at {latest.time:.2f} s, "
        yield f"{'then ' if place else when}{table.query.name} {query_headline(table)}"
        yield from (f"  {line}" for line in table_lines(table, frame.behaviour, in_full))


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."
