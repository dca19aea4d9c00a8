"""Most of what a decision reads, an earlier one read too. The history keeps one copy."""

from behave_studio.runtime.trace import Evaluation, Frame, Reading, Visit

_MOST_KNOWN = 2_000


class Sharer:
    """For the frames of one agent."""

    def __init__(self) -> None:
        self._last: Frame | None = None
        self._evaluations: dict[Evaluation, Evaluation] = {}
        self._readings: dict[tuple[Reading, type], Reading] = {}
        """With the value's type, since `True == 1.0`."""

    def slim(self, frame: Frame) -> Frame:
        """Equal to `frame` but for its maps, which are large, and can be worked out again."""
        last = self._last if self._last and self._last.behaviour is frame.behaviour else frame
        if last is frame or len(self._evaluations) + len(self._readings) > _MOST_KNOWN:
            self._evaluations.clear()
            self._readings.clear()
        self._last = frame._replace(
            visits={part: self._visit(visit) for part, visit in frame.visits.items()},
            memory=last.memory if last.memory == frame.memory else frame.memory,
            params=last.params if last.params == frame.params else frame.params,
            sketches=last.sketches if last.sketches == frame.sketches else frame.sketches,
            maps={},
        )
        return self._last

    def _visit(self, visit: Visit) -> Visit:
        if not visit.evaluations:
            return visit
        outcome, refused_by, reason, evaluations, seconds = visit
        return Visit(outcome, refused_by, reason, tuple(map(self._evaluation, evaluations)), seconds)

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
