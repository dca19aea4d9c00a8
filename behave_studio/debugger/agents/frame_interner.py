"""Saves memory in the history: frames share one copy of each value that repeats."""

from collections import deque

from behave_studio.explain.frame import Evaluation, Frame, Reading, Visit
from behave_studio.language.program import Part

_MOST_KNOWN = 2_000
_MOST_WAITING = 8


class FrameInterner:
    """For the frames of one agent."""

    def __init__(self) -> None:
        self._last: Frame | None = None
        self._evaluations: dict[Evaluation, Evaluation] = {}
        self._readings: dict[tuple[Reading, type], Reading] = {}
        """With the value's type, since `True == 1.0`."""
        self._waiting: deque[dict[Part, Visit]] = deque()

    def slim(self, frame: Frame) -> Frame:
        """The frame without its maps, which are large and can be worked out again."""
        last = self._last if self._last and self._last.behaviour is frame.behaviour else frame
        if last is frame:
            self.compact()
            self._forget()
        self._waiting.append(visits := dict(frame.visits))
        if len(self._waiting) > _MOST_WAITING:
            self._share(self._waiting.popleft())
        self._last = frame._replace(
            visits=visits,
            memory=last.memory if last.memory == frame.memory else frame.memory,
            params=last.params if last.params == frame.params else frame.params,
            sketches=last.sketches if last.sketches == frame.sketches else frame.sketches,
            tokens=last.tokens if last.tokens == frame.tokens else frame.tokens,
            maps={},
            queries=tuple(next((old for old in last.queries if old == new), new) for new in frame.queries),
        )
        return self._last

    def compact(self) -> None:
        """The slow half of `slim`. It swaps values for equal ones, so it can wait for a quiet frame."""
        while self._waiting:
            self._share(self._waiting.popleft())

    def _forget(self) -> None:
        self._evaluations.clear()
        self._readings.clear()

    def _share(self, visits: dict[Part, Visit]) -> None:
        if len(self._evaluations) + len(self._readings) > _MOST_KNOWN:
            self._forget()
        for part, (outcome, refused_by, reason, evaluations, seconds, started_earlier) in visits.items():
            if evaluations:
                shared = tuple(map(self._evaluation, evaluations))
                visits[part] = Visit(outcome, refused_by, reason, shared, seconds, started_earlier)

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
