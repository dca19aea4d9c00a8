"""Saves memory in the history: frames share one copy of each value that repeats."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from behave_studio.debugger.agents.packed_timings import SECONDS, PackedSenses, PackedVisits
from behave_studio.explain.frame import Evaluation, Frame, Reading, Visit

_MOST_KNOWN = 6_000
_MOST_WAITING = 8
_NO_MAPS: Mapping[str, Any] = {}


class FrameInterner:
    """For the frames of one agent."""

    def __init__(self) -> None:
        self._last: Frame | None = None
        self._visits: dict[tuple[Any, ...], Visit] = {}
        self._evaluations: dict[Evaluation, Evaluation] = {}
        self._readings: dict[tuple[Reading, type], Reading] = {}
        """With the value's type, since `True == 1.0`."""
        self._places: dict[tuple[Any, ...], Mapping[Any, int]] = {}
        self._calls: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._waiting: deque[tuple[Frame, PackedVisits, PackedSenses]] = deque()

    def slim(self, frame: Frame) -> Frame:
        """The frame without its maps, which are large and can be worked out again."""
        last = self._last if self._last and self._last.behaviour is frame.behaviour else frame
        if last is frame:
            self.compact()
            self._forget()
        visits, senses = PackedVisits(frame.visits), PackedSenses(frame.senses)
        self._waiting.append((frame, visits, senses))
        if len(self._waiting) > _MOST_WAITING:
            self._pack_oldest()
        self._last = frame._replace(
            states=last.states if last.states == frame.states else frame.states,
            visits=visits,
            senses=senses,
            memory=last.memory if last.memory == frame.memory else frame.memory,
            params=last.params if last.params == frame.params else frame.params,
            sketches=last.sketches if last.sketches == frame.sketches else frame.sketches,
            tokens=last.tokens if last.tokens == frame.tokens else frame.tokens,
            maps=_NO_MAPS,
            queries=tuple(next((old for old in last.queries if old == new), new) for new in frame.queries),
        )
        return self._last

    def compact(self) -> None:
        """The slow half of `slim`. It changes nothing that is read, so it can wait for a quiet frame."""
        while len(self._waiting) > 1:  # the latest is on screen, and is quicker to read as it is
            self._pack_oldest()

    def _forget(self) -> None:
        for known in (self._visits, self._evaluations, self._readings, self._places, self._calls):
            known.clear()

    def _pack_oldest(self) -> None:
        if len(self._visits) + len(self._readings) + len(self._calls) > _MOST_KNOWN:
            self._forget()
        frame, packed_visits, packed_senses = self._waiting.popleft()
        visits, senses = frame.visits.values(), frame.senses.values()
        untimed, seconds = tuple(map(self._visit, visits)), [visit.seconds for visit in visits]
        packed_visits.pack(self._places_of(frame.visits), untimed, seconds)
        calls, seconds = tuple([each[0] for each in senses]), [each[1] for each in senses]
        packed_senses.pack(self._places_of(frame.senses), self._calls.setdefault(calls, calls), seconds)

    def _places_of(self, keys: Iterable[Any]) -> Mapping[Any, int]:
        if (known := self._places.get(order := tuple(keys))) is None:
            known = self._places[order] = {key: place for place, key in enumerate(order)}
        return known

    def _visit(self, new: Visit) -> Visit:
        """Without its time."""
        if (known := self._visits.get((*new[:SECONDS], 0.0, *new[SECONDS + 1 :]))) is None:
            known = new._replace(evaluations=tuple(map(self._evaluation, new.evaluations)), seconds=0.0)
            self._visits[known] = known
        return known

    def _evaluation(self, new: Evaluation) -> Evaluation:
        if (known := self._evaluations.get(new)) is None:
            known = Evaluation(new.expression, new.value, tuple(map(self._reading, new.readings)))
            self._evaluations[known] = known
        return known

    def _reading(self, new: Reading) -> Reading:
        if (known := self._readings.get((new, type(new.value)))) is None:
            known = Reading(new.text, new.value, new.reason, tuple(map(self._reading, new.parts)))
            self._readings[known, type(known.value)] = known
        return known
