"""The round so far as the debugger keeps it, and the tick that is being looked at."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from operator import itemgetter
from typing import Any, NamedTuple

from behave_studio.debugger.agents.watched_agents import Census

KEPT_SECONDS = 300
KEPT_ACTOR_TICKS = 4_500_000
"""A picture of the board grows with its actors, so fewer are kept of a large crowd."""
KEPT_DECISIONS = 48_000
KEPT_DETAILS = 1_000_000
"""The nodes, transitions and senses in those decisions. Both are shared out between the bots."""
_KEPT_MARKS = 20_000
DEATH, FAULT, RELOAD = "death", "fault", "reload"


class Mark(NamedTuple):
    """Something that happened in the step that began at `tick`."""

    tick: int
    kind: str
    actor: int | None


class History:
    def __init__(self, ticks_per_second: int, happenings: Iterable[str]) -> None:
        self.ticks_per_second = ticks_per_second
        self.kinds = [kind for kind in happenings if kind != DEATH]
        """The game's own happenings."""
        self.last = 0
        self.cursor: int | None = None
        """The tick on screen, or None for the present."""
        self.wants_to_play_on = False
        self.marks: deque[Mark] = deque(maxlen=_KEPT_MARKS)
        self.censuses: deque[tuple[int, Census]] = deque()
        """(tick, the crowd's states then), oldest first."""
        self._snapshots: deque[Any] = deque()

    @property
    def first(self) -> int:
        return self.last + 1 - len(self._snapshots)

    @property
    def shown(self) -> int:
        return self.last if self.cursor is None else self.cursor

    def seconds(self, tick: int) -> float:
        return tick / self.ticks_per_second

    def tick_at(self, seconds: float) -> int:
        return round(seconds * self.ticks_per_second)

    def begin(self, tick: int, snapshot: Any) -> None:
        self._snapshots.clear()
        self.marks.clear()
        self.censuses.clear()
        self._snapshots.append(snapshot)
        self.last, self.cursor = tick, None

    def add(self, snapshot: Any, actors: int) -> None:
        self._snapshots.append(snapshot)
        self.last += 1
        most = min(KEPT_SECONDS * self.ticks_per_second, KEPT_ACTOR_TICKS // max(1, actors))
        while len(self._snapshots) > most + 1:
            self._snapshots.popleft()
        while len(self.censuses) > 1 and self.censuses[1][0] <= self.first:
            self.censuses.popleft()

    def census_at(self, tick: int) -> Census:
        """The latest that was taken by then."""
        count = bisect_right(self.censuses, tick, key=itemgetter(0))
        return self.censuses[count - 1][1] if count else {}

    def mark(self, kind: str, actor: int | None) -> None:
        self.marks.append(Mark(self.last, kind, actor))

    def snapshot(self, tick: int) -> Any:
        return self._snapshots[max(0, tick - self.first)]

    def seek(self, tick: int) -> None:
        """Also cancels playing on."""
        tick, self.wants_to_play_on = max(tick, self.first), False
        self.cursor = tick if tick < self.last else None

    def cut(self, tick: int) -> None:
        """Make that tick the present, and forget what came after."""
        while self.last > tick:
            self._snapshots.pop()
            self.last -= 1
        while self.marks and self.marks[-1].tick >= tick:
            self.marks.pop()
        while self.censuses and self.censuses[-1][0] > tick:
            self.censuses.pop()
        self.cursor = None
