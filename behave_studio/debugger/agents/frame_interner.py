"""Saves memory in the history: frames share each value that repeats, and the rest is packed."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from behave_studio.debugger.agents.packed_frames import EvaluationBlock, PackedSenses, PackedVisits
from behave_studio.explain.frame import Evaluation, Frame, Reading

_MOST_KNOWN = 2_000
_FRAMES_A_BLOCK = 24
_MOST_WAITING = 8
_NO_MAPS: Mapping[str, Any] = {}


@lru_cache(maxsize=64, typed=True)
def _shared_fields(**fields: Any) -> Mapping[str, Any]:
    """Many agents hear the same event."""
    return fields


class FrameInterner:
    """For the frames of one agent."""

    def __init__(self) -> None:
        self._last: Frame | None = None
        self._block = EvaluationBlock()
        self._evaluations: dict[Evaluation, Evaluation] = {}
        self._readings: dict[tuple[Reading, type], Reading] = {}
        """With the value's type, since `True == 1.0`."""
        self._places: dict[tuple[Any, ...], Mapping[Any, int]] = {}
        self._tuples: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        self._waiting: deque[tuple[Frame, PackedVisits, PackedSenses]] = deque()

    def slim(self, frame: Frame) -> Frame:
        """The frame without its maps, which are large and can be worked out again."""
        last = self._last if self._last and self._last.behaviour is frame.behaviour else frame
        if last is frame:  # so as not to keep an old version's parts
            self._places.clear()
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
            event_fields=tuple([_shared_fields(**fields) for fields in frame.event_fields]),
            maps=_NO_MAPS,
            queries=tuple(next((old for old in last.queries if old == new), new) for new in frame.queries),
        )
        return self._last

    def compact(self) -> None:
        """The slow half of `slim`. It changes nothing that is read, so it can wait for a quiet frame."""
        while len(self._waiting) > 1:  # the latest is on screen, and is quicker to read as it is
            self._pack_oldest()

    def _pack_oldest(self) -> None:
        frame, packed_visits, packed_senses = self._waiting.popleft()
        visits, senses = frame.visits.values(), frame.senses.values()
        outlines = [(each.outcome, each.refused_by, each.reason, each.started_earlier) for each in visits]
        seconds = [each.seconds for each in visits]
        packed_visits.pack(self._places_of(frame.visits), self._shared(map(self._shared, outlines)), seconds)
        evaluations = tuple([tuple(map(self._evaluation, each.evaluations)) for each in visits])
        packed_visits.keep_evaluations(self._block, evaluations)
        calls = self._shared([each[0] for each in senses])
        packed_senses.pack(self._places_of(frame.senses), calls, [each[1] for each in senses])
        if len(self._block.frames) == _FRAMES_A_BLOCK:
            self._close_block()

    def _close_block(self) -> None:
        self._block.compress()
        self._block = EvaluationBlock()
        self._evaluations.clear()
        self._readings.clear()
        if len(self._tuples) + len(self._places) > _MOST_KNOWN:
            self._tuples.clear()
            self._places.clear()

    def _shared(self, values: Iterable[Any]) -> tuple[Any, ...]:
        return self._tuples.setdefault(new := tuple(values), new)

    def _places_of(self, keys: Iterable[Any]) -> Mapping[Any, int]:
        if (known := self._places.get(order := tuple(keys))) is None:
            known = self._places[order] = {key: place for place, key in enumerate(order)}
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
