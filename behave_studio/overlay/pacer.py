"""Puts off work that can wait, such as redrawing a panel, while a frame is short of time."""

from collections.abc import Hashable
from math import inf
from time import perf_counter

_BUSY_AFTER = 0.009
"""Later than this in a frame of 1/60 s, one more job and the flip might not fit."""
_PATIENCE = 0.05
_STALLED = 0.1


class Pacer:
    """It allows everything, unless a loop that knows when its frames start calls `begin`."""

    def __init__(self) -> None:
        self._deadline = inf
        self._now = 0.0
        self._waiting_since: dict[Hashable, float] = {}
        self._overdue: Hashable = None

    def begin(self, seconds: float) -> None:
        """A frame starts, `seconds` of play after the last. Nothing waits while paused or stalled."""
        self._now += seconds
        self._deadline = perf_counter() + _BUSY_AFTER if 0 < seconds < _STALLED else inf
        # The oldest waiting job runs anyway, one a frame, so that a busy machine starves none.
        self._overdue = None
        for job, since in self._waiting_since.items():
            if self._now - since >= _PATIENCE:
                self._overdue = job
                del self._waiting_since[job]
            break

    def give_way(self) -> None:
        """Another thread needs this frame's spare time."""
        if self._deadline < inf:
            self._deadline = -inf

    @property
    def has_time(self) -> bool:
        return perf_counter() < self._deadline

    def allows(self, job: Hashable) -> bool:
        """Whether to do it now. If not, ask again in the next frame."""
        if self.has_time or job == self._overdue:
            self._waiting_since.pop(job, None)
            return True
        self._waiting_since.setdefault(job, self._now)
        return False
