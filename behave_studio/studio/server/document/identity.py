"""Gives each part an id that outlasts edits, so that the selection and the layout stay with it."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterator

from behave_studio.language.addresses import pair_by_keys
from behave_studio.studio.server.document.records import DocumentPart

_numbers = itertools.count(1)


class PartIds:
    """Of one file. Each version's parts are matched with those of the last."""

    def __init__(self) -> None:
        self.last: DocumentPart | None = None

    def assign(self, top: DocumentPart) -> None:
        for before, after in same_parts(self.last, top).items() if self.last else ():
            after.id = before.id
        for part in walk_parts(top):
            part.id = part.id or f"p{next(_numbers)}"
        self.last = top


def same_parts(old: DocumentPart, new: DocumentPart) -> dict[DocumentPart, DocumentPart]:
    """For each part of one version of a file, the part that it is in another."""
    (matcher := _IdMatcher(old, new)).carry_over()
    return matcher.successors


class _IdMatcher:
    def __init__(self, old: DocumentPart, new: DocumentPart) -> None:
        self.old, self.new = list(walk_parts(old)), list(walk_parts(new))
        self.successors: dict[DocumentPart, DocumentPart] = {}
        self.taken: set[DocumentPart] = set()
        self.contents: dict[DocumentPart, int] = {}
        for part in reversed([*self.old, *self.new]):
            values = tuple((each.key, each.text) for each in part.values)
            below = tuple(self.contents[child] for child in part.children)
            self.contents[part] = hash((part.role, part.label, values, below))

    def carry_over(self) -> None:
        """What is unmistakable is paired first, wherever it has moved. Then siblings, from the top down."""
        self._pair(self.old[0], self.new[0])
        self._pair_unique(self.contents.get)
        self._pair_unique(lambda part: (part.role, part.label))
        for part in self.old:
            if successor := self.successors.get(part):
                old = [child for child in part.children if child not in self.successors]
                new = [child for child in successor.children if child not in self.taken]
                keys = (self.contents.get, lambda p: (p.slot, p.label), lambda p: (p.role, p.slot))
                for before, after in pair_by_keys(old, new, keys).items():
                    self._pair(before, after)

    def _pair_unique(self, key_of: Callable[[DocumentPart], Hashable]) -> None:
        before, after = Counter(map(key_of, self.old)), Counter(map(key_of, self.new))
        only = {key: part for part in self.new if before[key := key_of(part)] == after[key] == 1}
        for part in self.old:
            if part not in self.successors and (found := only.get(key_of(part))) and found not in self.taken:
                self._pair(part, found)

    def _pair(self, before: DocumentPart, after: DocumentPart) -> None:
        self.successors[before] = after
        self.taken.add(after)


def walk_parts(part: DocumentPart) -> Iterator[DocumentPart]:
    yield part
    for child in part.children:
        yield from walk_parts(child)
