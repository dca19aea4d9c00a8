"""Which states, transitions, nodes and queries the tests reached. A query must have chosen something."""

from collections.abc import Iterable
from typing import NamedTuple

from behave_studio.explain.frame import Frame, Visit
from behave_studio.language.program import Behaviour, Node, Part, Query, State, Transition, parts_below


class WrittenPart(NamedTuple):
    """A part as it is written: the same for each use of a named tree, and each load of its file."""

    file: str
    line: int
    column: int
    kind: str
    label: str


class UnreachedPart(NamedTuple):
    file: str
    line: int
    kind: str
    label: str
    is_outermost: bool
    """Its parent was reached."""
    part: Part | Query


class BotCoverage(NamedTuple):
    name: str
    file: str
    counts: dict[str, tuple[int, int]]
    """(reached, total) for each kind of part."""
    gaps: list[UnreachedPart]
    parts: dict[Part, bool]
    """Whether each was reached. Of a named tree it has one use, which stands for all."""


def has_started(visit: Visit) -> bool:
    """No modifier refused the node."""
    return visit.refused_by in ("", "fault") or visit.started_earlier


class Coverage:
    def __init__(self) -> None:
        self._tested: dict[str, Behaviour] = {}
        self._reached: dict[str, set[Part | Query]] = {}

    def include(self, bot: Behaviour) -> None:
        """Report on this bot. Opponents are not included."""
        self._tested.setdefault(bot.file, bot)

    def note(self, frame: Frame) -> None:
        reached = self._reached.setdefault(frame.behaviour.file, set())
        reached.update(frame.states)  # a test that starts from saved progress has not entered them
        reached.update(state for change in frame.changes for state in (*change.left, *change.entered))
        reached.update(table.query for table in frame.queries if table.passed)
        reached.update(
            part
            for part, visit in frame.visits.items()
            if (visit.outcome == "fired" if isinstance(part, Transition) else has_started(visit))
        )

    def note_parts(self, bot: Behaviour, parts: Iterable[Part]) -> None:
        """For what was reached in another process."""
        self._reached.setdefault(bot.file, set()).update(parts)

    def bots(self) -> list[BotCoverage]:
        return [self._of(bot) for bot in self._tested.values()]

    def _of(self, bot: Behaviour) -> BotCoverage:
        reached = set(map(written_part, self._reached.get(bot.file, ())))
        has_reached_parent: dict[WrittenPart, bool] = {}
        parts: dict[WrittenPart, Part] = {}
        waiting: list[tuple[Part, bool]] = [(bot.root, True)] if bot.root else []
        while waiting:
            part, is_parent_reached = waiting.pop()
            if not isinstance(part, State) and part.disabled:
                continue
            if not isinstance(part, State) or part.parent:
                parts[written := written_part(part)] = part
                has_reached_parent[written] = has_reached_parent.get(written, False) or is_parent_reached
                is_parent_reached = written in reached
            waiting += ((below, is_parent_reached) for below in parts_below(part))
        queries = {written_part(query): query for query in bot.queries}
        has_reached_parent |= dict.fromkeys(queries, True)
        counts = {}
        for kind in ("state", "transition", "node", *(["query"] if bot.queries else [])):
            of_kind = {written for written in has_reached_parent if written.kind == kind}
            counts[kind] = len(of_kind & reached), len(of_kind)
        missed = sorted(has_reached_parent.keys() - reached)
        gaps = [
            UnreachedPart(
                each.file,
                each.line,
                each.kind,
                each.label,
                has_reached_parent[each],
                parts.get(each) or queries[each],
            )
            for each in missed
        ]
        return BotCoverage(
            bot.name, bot.file, counts, gaps, {part: each in reached for each, part in parts.items()}
        )


def written_part(part: Part | Query) -> WrittenPart:
    if isinstance(part, Query):
        kind, label = "query", part.name
    elif isinstance(part, Node):
        kind, label = "node", part.label
    elif isinstance(part, State):
        kind, label = "state", part.name
    else:
        target = f"to {part.target_name}" if part.moves else ""
        kind, label = "transition", f"{target} {part.label}".strip()
    return WrittenPart(part.span.source.path, part.span.line, part.span.column, kind, label)
