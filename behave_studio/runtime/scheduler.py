"""Says which of a crowd's agents decide on each frame."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from numbers import Real
from typing import Any, Generic, TypeVar, cast

from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.runtime.saved_turns import read_turns

K = TypeVar("K", bound=Hashable)

# Any run of multiples of this, modulo 1, is spread evenly, however many there turn out to be.
_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2
_PAUSE_SECONDS = 1.0
_PAUSE_FRAMES = 10


@dataclass(slots=True)
class _Member(Generic[K]):
    key: K
    period: float
    priority: float
    phase: float
    """Where in its period it decides, from 0 to 1."""
    due_at: float
    stretch: float = 1.0
    """How many times longer its distance makes its period."""
    tag: float | None = None
    """Its place in the queue, while it is due and waits for the budget."""
    ticket: int = -1
    """Identifies its current heap entry. Older entries are dropped when they reach the top."""


_Heap = list[tuple[float, int, _Member[K]]]


class Scheduler(Generic[K]):
    """Spreads decisions over frames, by rate, priority and distance, within `budget` decisions a frame.

    Those that are due queue fairly (self-clocked fair queueing): each joins 1 / priority behind the last
    one served. Woken agents have a second queue, and the two take turns. So among n agents, one that is
    due decides within 2 * (n + total priority / its priority) / budget frames, rounded up.
    """

    def __init__(
        self,
        budget: int | None = None,
        *,
        distance: Callable[[K], float] | None = None,
        near: float = 0,
        far: float = math.inf,
        slowest: float = 0.25,
    ) -> None:
        if budget is not None and not (isinstance(budget, int) and budget >= 1):
            raise ValueError(f"`budget` must be a whole number of decisions from 1, or None, not {budget!r}")
        if distance is not None and not callable(distance):
            raise ValueError(f"`distance` must be a function of a key, not {distance!r}")
        if not (_is_finite(near) and (_is_finite(far) or far == math.inf) and 0 <= near <= far):
            raise ValueError(f"`near` and `far` must be numbers, 0 <= near <= far, not {near!r} and {far!r}")
        if not (_is_finite(slowest) and 0 < slowest <= 1):
            raise ValueError(f"`slowest` must be a share of the rate, above 0 and up to 1, not {slowest!r}")
        self._budget = math.inf if budget is None else budget
        self._distance, self._near, self._far, self._slowest = distance, near, far, slowest
        self._members: dict[K, _Member[K]] = {}
        self._not_due: _Heap[K] = []
        self._queue: _Heap[K] = []
        self._woken: OrderedDict[K, _Member[K]] = OrderedDict()
        self._woken_go_next = True
        self._served_tag = 0.0
        self._tickets = self._arrivals = 0
        self._clock = _FrameClock()

    def add(self, key: K, *, rate: float = 10, priority: float = 1) -> None:
        """Have `key` decide `rate` times a game second. Adding it again changes its rate and priority."""
        for name, value in (("rate", rate), ("priority", priority)):
            if not (_is_finite(value) and value > 0):
                raise ValueError(f"`{name}` must be a finite number above 0, not {value!r}")
        period, time = 1 / rate, self._clock.time
        member = self._members.get(key)
        if member is None:
            phase = self._arrivals * _GOLDEN_RATIO % 1
            self._arrivals += 1
            member = self._members[key] = _Member(key, period, priority, phase, time + phase * period)
            self._wait(member)
            return
        # It keeps its progress toward the next decision, so that constant changes cannot starve it.
        member.due_at = time + (member.due_at - time) * (period / member.period)
        member.period, member.priority = period, priority
        if member.tag is None:
            self._wait(member)
        else:
            self._enqueue(member, min(member.tag, self._served_tag + 1 / priority))

    def remove(self, key: K) -> None:
        """Forget `key`. Lists that `due` has already given stay as they are."""
        self._member(key).ticket = -1
        del self._members[key]
        self._woken.pop(key, None)

    def wake(self, key: K) -> None:
        """Have `key` decide as soon as the budget allows. Its regular decisions keep their times."""
        self._woken[key] = self._member(key)

    def due(self, now: float) -> list[K]:
        """Those that decide on this frame, each once. Call it once a frame, with the game's seconds."""
        self._clock.advance(now)
        self._queue_those_due()
        chosen: list[K] = []
        while len(chosen) < self._budget and (member := self._choose()):
            if member.tag is not None:
                self._reschedule(member)
            self._woken.pop(member.key, None)
            chosen.append(member.key)
        return chosen

    def save(self) -> dict[str, Any]:
        """Everyone's turns, as JSON data. Raises ValueError unless each key is a whole number or text."""
        if odd := [key for key in self._members if not isinstance(key, int | str)]:
            raise ValueError(f"only keys that are whole numbers or text can be saved, not {odd[0]!r}")
        members, clock = sorted(self._members.values(), key=lambda member: member.ticket), self._clock
        return {
            "format": 1,
            "members": [[m.key, m.period, m.priority, m.phase, m.due_at, m.stretch, m.tag] for m in members],
            "woken": list(self._woken),
            "woken_go_next": self._woken_go_next,
            "served_tag": self._served_tag,
            "arrivals": self._arrivals,
            "now": clock.now,
            "origin": clock.origin,
            "frame": clock.frame if math.isfinite(clock.frame) else None,
        }

    def restore(self, data: Any) -> None:
        """Replace its keys, turns and clock with those of `save`. A ValueError leaves it as it was."""
        saved = read_turns(data)
        self._members = {cast(K, each.key): _Member(cast(K, each.key), *each[1:]) for each in saved.members}
        self._not_due, self._queue = [], []
        for member in self._members.values():
            if member.tag is None:
                self._wait(member)
            else:
                self._push(self._queue, member.tag, member)
        woken = cast(list[K], saved.woken)
        self._woken = OrderedDict((key, self._members[key]) for key in woken if key in self._members)
        self._woken_go_next, self._served_tag = saved.woken_go_next, saved.served_tag
        self._arrivals = saved.arrivals
        self._clock = _FrameClock(saved.now, saved.origin, saved.frame or math.inf)

    def _member(self, key: K) -> _Member[K]:
        if key not in self._members:
            raise KeyError(f"{key!r} is not in the scheduler: it was never added, or has been removed")
        return self._members[key]

    def _queue_those_due(self) -> None:
        if not self._queue:
            self._served_tag = 0.0
        horizon = self._clock.time + TOLERANCE
        while (member := _first(self._not_due)) and member.due_at <= horizon:
            self._enqueue(member, self._served_tag + 1 / member.priority)

    def _choose(self) -> _Member[K] | None:
        first = _first(self._queue)
        if self._woken and (self._woken_go_next or first is None):
            self._woken_go_next = False
            return next(iter(self._woken.values()))
        if first:
            self._woken_go_next = True
            self._served_tag = self._queue[0][0]
        return first

    def _reschedule(self, member: _Member[K]) -> None:
        stretch = self._stretch(member.key)
        # A new stretch comes in by phase, so that a crowd that slows together spreads over its longer period.
        due_at = member.due_at + member.period * (member.stretch + member.phase * (stretch - member.stretch))
        horizon = self._clock.time + TOLERANCE
        if due_at <= horizon:  # Missed decisions are dropped, and the phase is kept.
            period = member.period * stretch
            due_at = horizon + period - (horizon - due_at) % period
        member.due_at, member.stretch = due_at, stretch
        self._wait(member)

    def _stretch(self, key: K) -> float:
        if self._distance is None:
            return 1.0
        distance = self._distance(key)
        if distance <= self._near:
            return 1.0
        if distance >= self._far:
            return 1 / self._slowest
        if math.isnan(distance):
            raise ValueError(f"`distance` must give a number, but gave nan for {key!r}")
        return 1 / (1 - (1 - self._slowest) * (distance - self._near) / (self._far - self._near))

    def _wait(self, member: _Member[K]) -> None:
        member.tag = None
        self._push(self._not_due, member.due_at, member)

    def _enqueue(self, member: _Member[K], tag: float) -> None:
        if tag != member.tag:
            member.tag = tag
            self._push(self._queue, tag, member)

    def _push(self, heap: _Heap[K], rank: float, member: _Member[K]) -> None:
        member.ticket = self._tickets = self._tickets + 1
        heappush(heap, (rank, member.ticket, member))
        if len(heap) > 2 * len(self._members):
            heap[:] = [entry for entry in heap if entry[1] == entry[2].ticket]
            heapify(heap)


class _FrameClock:
    """Game seconds since the first frame. A pause counts as one frame, or all would fall due at once."""

    def __init__(self, now: float | None = None, origin: float = 0.0, frame: float = math.inf) -> None:
        self.now, self.origin, self.frame = now, origin, frame
        self.time = 0.0 if now is None else now - origin

    def advance(self, now: float) -> None:
        if not _is_finite(now):
            raise ValueError(f"`now` must be a finite number of game seconds, not {now!r}")
        if self.now is None:
            self.now = self.origin = now
        gap = now - self.now
        if gap < -TOLERANCE:
            raise ValueError(f"`now` must never decrease, but it went from {self.now} to {now}")
        if gap > TOLERANCE:
            if gap > max(_PAUSE_SECONDS, _PAUSE_FRAMES * self.frame):
                self.origin += gap - self.frame
            self.now, self.frame, self.time = now, gap, now - self.origin


def _first(heap: _Heap[K]) -> _Member[K] | None:
    while heap:
        _, ticket, member = heap[0]
        if ticket == member.ticket:
            return member
        heappop(heap)
    return None


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
