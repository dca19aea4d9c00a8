"""A frame's visits and senses in little memory. All but their timings repeat from frame to frame."""

from abc import abstractmethod
from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from behave_studio.explain.frame import Visit
from behave_studio.language.program import Part

SECONDS = Visit._fields.index("seconds")

Key = TypeVar("Key")
Value = TypeVar("Value")


class _PackedTimings(Mapping[Key, Value]):
    """Reads the same before and after `pack`."""

    __slots__ = ("_entries", "_seconds", "_untimed")

    def __init__(self, entries: Mapping[Key, Value]) -> None:
        self._entries: Mapping[Key, Any] = entries
        """Once packed, each key's place in the other two."""
        self._untimed: tuple[Any, ...] | None = None

    def pack(self, places: Mapping[Key, int], untimed: tuple[Any, ...], seconds: Iterable[float]) -> None:
        """Other frames may share the first two."""
        self._entries, self._untimed, self._seconds = places, untimed, array("d", seconds)

    @abstractmethod
    def _timed(self, untimed: Any, seconds: float) -> Value: ...

    def __getitem__(self, key: Key) -> Value:
        if self._untimed is None:
            value: Value = self._entries[key]
            return value
        place = self._entries[key]
        return self._timed(self._untimed[place], self._seconds[place])

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[Key]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class PackedVisits(_PackedTimings[Part, Visit]):
    __slots__ = ()

    def _timed(self, untimed: Visit, seconds: float) -> Visit:
        return tuple.__new__(Visit, (*untimed[:SECONDS], seconds, *untimed[SECONDS + 1 :]))


class PackedSenses(_PackedTimings[str, tuple[int, float]]):
    __slots__ = ()

    def _timed(self, untimed: int, seconds: float) -> tuple[int, float]:
        return untimed, seconds
