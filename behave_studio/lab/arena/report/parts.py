"""The report's rows for a behaviour's states and nodes."""

from typing import NamedTuple

from behave_studio.explain.naming import called, has_own_name
from behave_studio.lab.arena.activity import Activity
from behave_studio.lab.scenarios.coverage import BotCoverage, Coverage
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node, Part, State, Transition, parts_below, walk


class StateRow(NamedTuple):
    name: str
    depth: int
    share: float
    """Of the time in play."""
    entries: int


class PartRow(NamedTuple):
    kind: str
    label: str
    runs: int
    failures: int
    file: str
    line: int
    is_named: bool
    is_open: bool
    """Named trees start folded, so that the outline fits a screen or two."""
    below: list["PartRow"]


def state_rows(bot: Behaviour, activity: Activity) -> list[StateRow]:
    states = [part for part in _parts(bot) if isinstance(part, State) and part.parent]
    return [
        StateRow(
            state.name,
            len(state.lineage) - 2,
            activity.state_seconds.get(state.path, 0) / (activity.seconds or 1),
            activity.runs[state.path],
        )
        for state in states
    ]


def outline(bot: Behaviour, activity: Activity) -> list[PartRow]:
    def rows(part: Part) -> list[PartRow]:
        if not isinstance(part, State) and part.disabled:
            return []
        below = [row for each in parts_below(part) for row in rows(each)]
        if isinstance(part, State):
            if part.parent is None:
                return below
            kind, label = "state", part.name
        elif isinstance(part, Transition):
            kind = "interrupt" if part.is_interrupt else "transition"
            label = f"to {called(part)} {part.label}" if part.moves else part.label
        else:
            kind, label = "node", part.label
        is_tree = isinstance(part, Node) and kind_of(part).has_body and part is not bot.root
        counts = activity.runs[part.path], activity.failures[part.path]
        place = part.span.source.path, part.span.line
        return [PartRow(kind, label, *counts, *place, has_own_name(part), not is_tree, below)]

    return rows(bot.root) if bot.root else []


def coverage_of(bot: Behaviour, activity: Activity) -> BotCoverage:
    """A part of a named tree counts as run if any use of the tree ran it. Queries are left out."""
    coverage = Coverage()
    coverage.include(bot)
    coverage.note_parts(bot, (part for part in _parts(bot) if activity.runs[part.path]))
    (found,) = coverage.bots()
    counts = {kind: count for kind, count in found.counts.items() if kind != "query" and count[1]}
    return found._replace(counts=counts, gaps=[gap for gap in found.gaps if gap.kind != "query"])


def _parts(bot: Behaviour) -> list[Part]:
    return list(walk(bot.root)) if bot.root else []
