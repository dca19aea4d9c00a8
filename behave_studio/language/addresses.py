"""Finds a part again in another version of its behaviour, or from a path that an earlier release stored."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

from behave_studio.language.compile.paths import content_hashes, own_text, plain_step
from behave_studio.language.program import Behaviour, Node, Part, State, Transition, parts_below, walk

Item = TypeVar("Item", bound=Hashable)


def successors(old_behaviour: Behaviour, new_behaviour: Behaviour) -> dict[str, str]:
    """The new path for each old path. A part that was deleted has no entry, and no two share a successor."""
    old, new = old_behaviour.root, new_behaviour.root
    if old is None or new is None:
        return {}
    matcher = _PartMatcher(content_hashes(old) | content_hashes(new))
    matcher.match([old], [new])
    matcher.match_moved(list(walk(old)), list(walk(new)))
    return {before.path: after.path for before, after in matcher.pairs.items()}


def pair_by_keys(
    old: Sequence[Item], new: Sequence[Item], keys: Iterable[Callable[[Item], Hashable]]
) -> dict[Item, Item]:
    """Each key in turn pairs what is left, in order, where it is equal and not None."""
    pairs: dict[Item, Item] = {}
    for key_of in keys:
        if not (old and new):
            break
        waiting: dict[Hashable, list[Item]] = {}
        for item in reversed(new):
            waiting.setdefault(key_of(item), []).append(item)
        waiting.pop(None, None)
        pairs |= {item: same.pop() for item in old if (same := waiting.get(key_of(item)))}
        taken = set(pairs.values())
        old, new = [item for item in old if item not in pairs], [item for item in new if item not in taken]
    return pairs


def current_path(behaviour: Behaviour, path: str) -> str:
    """Translates a path of the first release, such as `parallel/machine#2//idle`. Others are unchanged."""
    parts: list[Part] = [behaviour.root] if behaviour.root else []
    found: Part | None = None
    for step in path.split("/"):
        name, _, number = step.partition("#")
        alike = [part for part in parts if plain_step(found or part, part) == name]
        found = next((part for count, part in enumerate(alike, 1) if str(count) == (number or "1")), None)
        if found is None:
            return path
        parts = parts_below(found)
    return found.path if found else path


class _PartMatcher:
    def __init__(self, contents: dict[Part, str]) -> None:
        self.contents = contents
        self.pairs: dict[Part, Part] = {}
        self.taken: set[Part] = set()

    def match(self, old: list[Part], new: list[Part]) -> None:
        """Pairs siblings, the most alike first, and then what is below each pair."""
        clues = {part: self._clues(part) for part in (*old, *new)}
        surroundings = self._surroundings(old) | self._surroundings(new)

        def key(clue: int, side: int, part: Part) -> Hashable:
            found = (type(part).__name__, clues[part][clue], surroundings[part][side])
            return found if all(found) else None

        old, new = [part for part in old if part not in self.pairs], [p for p in new if p not in self.taken]
        if old and new:
            ways = product(range(len(clues[old[0]])), range(len(surroundings[old[0]])))
            for before, after in pair_by_keys(old, new, (partial(key, *way) for way in ways)).items():
                self.pairs[before] = after
                self.taken.add(after)
                self.match(parts_below(before), parts_below(after))

    def match_moved(self, old: list[Part], new: list[Part]) -> None:
        """Pairs what has a new parent, where its name or content leaves no doubt."""
        names = {part: _name(part) or self.contents[part] for part in (*old, *new)}
        old, new = [part for part in old if part not in self.pairs], [p for p in new if p not in self.taken]
        before, after = Counter(map(names.get, old)), Counter(map(names.get, new))
        only = {names[part]: part for part in new if before[names[part]] == after[names[part]] == 1}
        for part in old:
            if names[part] in only:
                self.match([part], [only[names[part]]])

    def _clues(self, part: Part) -> list[Hashable]:
        """What an edit may have left unchanged, the surest first. An empty clue matches nothing."""
        below = [self.contents[each] for each in parts_below(part)]
        if isinstance(part, Node):
            head, detail = part.head, " ".join(each.text for each in part.arguments.values())
        else:
            head, detail = plain_step(part, part), part.label if isinstance(part, Transition) else ""
        has_expressions = isinstance(part, Node) and (part.arguments or part.modifiers)
        return [
            self.contents[part],
            _name(part),
            tuple(sorted(below)),
            own_text(part) if has_expressions else None,
            (head, below[0]) if below else None,
            (head, below[-1]) if below else None,
            (head if isinstance(part, Node) else "", detail) if detail else None,
            (head, *(each.text for each in part.modifiers.values())) if isinstance(part, Node) else None,
            (head,),
        ]

    def _surroundings(self, siblings: list[Part]) -> dict[Part, list[Hashable]]:
        """What tells twins apart: both neighbours, then either, then being first or last, then nothing."""
        row = ["", *(self.contents[part] for part in siblings), ""]
        return {
            part: [(before, after), before, after, not before, not after, True]
            for part, before, after in zip(siblings, row, row[2:], strict=False)
        }


def _name(part: Part) -> str | None:
    return part.name if isinstance(part, Node | State) else None
