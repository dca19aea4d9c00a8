"""Which states, transitions and nodes the tests reached."""

from typing import NamedTuple

from behave_studio.language.program import Behaviour, Node, Part, State, Transition, parts_below
from behave_studio.runtime.trace.frame import Frame, Visit


class Spot(NamedTuple):
    """A part as it is written: the same for each use of a named tree, and each load of its file."""

    file: str
    line: int
    column: int
    kind: str
    label: str


class Gap(NamedTuple):
    file: str
    line: int
    kind: str
    label: str
    is_outermost: bool
    """What it lies in was reached."""


class BotCoverage(NamedTuple):
    name: str
    file: str
    counts: dict[str, tuple[int, int]]
    """(reached, total) for each kind of part."""
    gaps: list[Gap]


def has_started(visit: Visit) -> bool:
    """No modifier turned the node away."""
    return visit.refused_by in ("", "fault")


class Coverage:
    def __init__(self) -> None:
        self._tested: dict[str, Behaviour] = {}
        self._reached: dict[str, set[Part]] = {}

    def include(self, bot: Behaviour) -> None:
        """Report on this bot. A mere opponent is left out."""
        self._tested.setdefault(bot.file, bot)

    def note(self, frame: Frame) -> None:
        reached = self._reached.setdefault(frame.behaviour.file, set())
        reached.update(state for change in frame.changes for state in change.entered)
        reached.update(
            part
            for part, visit in frame.visits.items()
            if (visit.outcome == "fired" if isinstance(part, Transition) else has_started(visit))
        )

    def bots(self) -> list[BotCoverage]:
        return [self._of(bot) for bot in self._tested.values()]

    def _of(self, bot: Behaviour) -> BotCoverage:
        reached = set(map(_spot, self._reached.get(bot.file, ())))
        is_exposed: dict[Spot, bool] = {}
        waiting: list[tuple[Part, bool]] = [(bot.root, True)] if bot.root else []
        while waiting:
            part, is_parent_reached = waiting.pop()
            if not isinstance(part, State) or part.parent:
                spot = _spot(part)
                is_exposed[spot] = is_exposed.get(spot, False) or is_parent_reached
                is_parent_reached = spot in reached
            waiting += ((below, is_parent_reached) for below in parts_below(part))
        counts = {}
        for kind in ("state", "transition", "node"):
            spots = {spot for spot in is_exposed if spot.kind == kind}
            counts[kind] = len(spots & reached), len(spots)
        missed = sorted(is_exposed.keys() - reached)
        gaps = [Gap(spot.file, spot.line, spot.kind, spot.label, is_exposed[spot]) for spot in missed]
        return BotCoverage(bot.name, bot.file, counts, gaps)


def _spot(part: Part) -> Spot:
    if isinstance(part, Node):
        kind, label = "node", part.label
    elif isinstance(part, State):
        kind, label = "state", part.name
    else:
        target = "to previous" if part.to_previous else f"to {part.target.name}" if part.target else ""
        kind, label = "transition", f"{target} {part.label}".strip()
    return Spot(part.span.source.path, part.span.line, part.span.column, kind, label)
