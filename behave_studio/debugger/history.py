"""The round so far as the debugger keeps it, and the tick that is being looked at."""

from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

KEPT_SECONDS = 300
KEPT_DECISIONS = 48_000
"""Shared out between the bots."""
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
        """The game's own happenings. The timeline marks the first."""
        self.last = 0
        self.cursor: int | None = None
        """The tick on screen, or None for the present."""
        self.wants_to_play_on = False
        self.marks: deque[Mark] = deque(maxlen=_KEPT_MARKS)
        self._snapshots: deque[Any] = deque(maxlen=KEPT_SECONDS * ticks_per_second + 1)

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
        self._snapshots.append(snapshot)
        self.last, self.cursor = tick, None

    def add(self, snapshot: Any) -> None:
        self._snapshots.append(snapshot)
        self.last += 1

    def mark(self, kind: str, actor: int | None) -> None:
        self.marks.append(Mark(self.last, kind, actor))

    def snapshot(self, tick: int) -> Any:
        return self._snapshots[max(0, tick - self.first)]

    def seek(self, tick: int) -> None:
        """Moving away calls off a wish to play on."""
        tick, self.wants_to_play_on = max(tick, self.first), False
        self.cursor = tick if tick < self.last else None

    def cut(self, tick: int) -> None:
        """Make that tick the present, and forget what came after."""
        while self.last > tick:
            self._snapshots.pop()
            self.last -= 1
        while self.marks and self.marks[-1].tick >= tick:
            self.marks.pop()
        self.cursor = None

    def next_kind(self) -> None:
        self.kinds = self.kinds[1:] + self.kinds[:1]
