"""The versions of the behaviour files, and where a part of one version is in another."""

from functools import lru_cache
from itertools import count
from weakref import WeakKeyDictionary, WeakValueDictionary

from behave_studio.explain.naming import family_of
from behave_studio.language.addresses import successors
from behave_studio.language.program import Behaviour, Part

moved_paths = lru_cache(maxsize=8)(successors)


def part_at(behaviour: Behaviour, path: str | None) -> Part | None:
    return family_of(behaviour).by_path.get(path or "")


def path_in(new: Behaviour, old: Behaviour, path: str) -> str | None:
    """The path in `new` of the part that has `path` in `old`. None if it was removed."""
    return path if new is old else moved_paths(old, new).get(path)


class Versions:
    def __init__(self) -> None:
        self.newest: dict[str, Behaviour] = {}
        """By file."""
        self.changes = 0
        """Rises whenever `newest` changes."""
        self.by_number: WeakValueDictionary[int, Behaviour] = WeakValueDictionary()
        self._numbers: WeakKeyDictionary[Behaviour, int] = WeakKeyDictionary()
        self._counter = count(1)

    def number(self, behaviour: Behaviour) -> int:
        """Stands for that version in commands and views. No number is used twice."""
        if behaviour not in self._numbers:
            self.by_number[number := next(self._counter)] = behaviour
            self._numbers[behaviour] = number
        return self._numbers[behaviour]
