"""A frame's visits and senses in little memory. They read the same before and after they are packed."""

from abc import abstractmethod
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from behave_studio.explain.frame import Evaluation, Visit
from behave_studio.language.program import Part
from behave_studio.runtime.copying.generators import NotCopyableError
from behave_studio.runtime.copying.pickling import Pickled, pickled

Key = TypeVar("Key")
Value = TypeVar("Value")
FrameEvaluations = tuple[tuple[Evaluation, ...], ...]
"""Those of each visit."""


class EvaluationBlock:
    """The evaluations of some frames in a row. They are most of a history, and compress well."""

    def __init__(self) -> None:
        self.frames: list[FrameEvaluations] = []
        self._compressed: Pickled | None = None

    def compress(self) -> None:
        with suppress(NotCopyableError):  # a host's own subclass of `float` or `str`
            self._compressed, self.frames = pickled(self.frames), []

    def read(self, number: int) -> FrameEvaluations:
        return (_opened(self._compressed) if self._compressed else self.frames)[number]


@lru_cache(maxsize=16)
def _opened(compressed: Pickled) -> list[FrameEvaluations]:
    frames: list[FrameEvaluations] = compressed.copy()
    return frames


class _Packed(Mapping[Key, Value]):
    __slots__ = ("_entries", "_seconds", "_untimed")

    def __init__(self, entries: Mapping[Key, Value]) -> None:
        self._entries: Mapping[Key, Any] = entries
        """Once packed, each key's place in the other two."""
        self._untimed: tuple[Any, ...] = ()

    def pack(self, places: Mapping[Key, int], untimed: tuple[Any, ...], seconds: Iterable[float]) -> None:
        """Other frames may share the first two. Times keep seven digits."""
        self._entries, self._untimed, self._seconds = places, untimed, array("f", seconds)

    @abstractmethod
    def _unpacked(self, place: int) -> Value: ...

    def __getitem__(self, key: Key) -> Value:
        value: Value = self._unpacked(self._entries[key]) if self._untimed else self._entries[key]
        return value

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[Key]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class PackedSenses(_Packed[str, tuple[int, float]]):
    __slots__ = ()

    def _unpacked(self, place: int) -> tuple[int, float]:
        return self._untimed[place], self._seconds[place]


class PackedVisits(_Packed[Part, Visit]):
    __slots__ = ("_block", "_number")

    def keep_evaluations(self, block: EvaluationBlock, evaluations: FrameEvaluations) -> None:
        self._block, self._number = block, len(block.frames)
        block.frames.append(evaluations)

    def _unpacked(self, place: int) -> Visit:
        return self._visit(place, self._block.read(self._number)[place])

    def _visit(self, place: int, evaluations: tuple[Evaluation, ...]) -> Visit:
        outcome, refused_by, reason, started_earlier = self._untimed[place]
        return Visit(outcome, refused_by, reason, evaluations, self._seconds[place], started_earlier)


def skim(visits: Mapping[Part, Visit]) -> Iterable[tuple[Part, Visit]]:
    """The items, perhaps without their evaluations. It is the quick way to go through a whole history."""
    if isinstance(visits, PackedVisits) and visits._untimed:
        return [(part, visits._visit(place, ())) for place, part in enumerate(visits)]
    return visits.items()
