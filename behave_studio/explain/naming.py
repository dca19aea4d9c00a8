"""What an explanation calls each part of a behaviour, and how to find a part and its parents."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from behave_studio.explain.condition_reasons import Terms
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node, Part, State, Transition, parts_below, walk
from behave_studio.vocabulary import MAP


def called(part: Part) -> str:
    """The designer's own word for it. A group with no name goes by the first thing that it does."""
    if isinstance(part, State):
        return part.name
    if isinstance(part, Transition):
        return part.target_name or (called(part.do) if part.do else part.label)
    if part.name:
        return part.name
    kind = kind_of(part)
    if kind.calls:
        return " ".join([part.subject, *(each.text for each in part.arguments.values() if each.type is MAP)])
    if kind.writes_memory:
        return f"{part.kind} {', '.join(part.arguments)}"
    if part.subject:
        return part.head
    if not part.children or kind.loops or (kind.order == "together" and part.arguments):
        return part.label
    children = [child for child in part.children if not child.disabled] or part.children
    first = next((child for child in children if not kind_of(child).is_minor), children[0])
    has_others = kind.chooses and len(children) > 1
    return called(first).removesuffix(" etc.") + " etc." if has_others else called(first)


def states_text(states: Iterable[State]) -> str:
    """Active states in written order, such as `fight > (legs > run, arms > aim)`."""
    text, open_regions = "", list[State]()
    for state in (state for state in states if state.parent):
        while open_regions and not open_regions[-1].contains(state):
            text += ")"
            open_regions.pop()
        if state.is_region and state.parent in open_regions:
            text += f", {state.name}"
            continue
        text += " > " if text else ""
        if state.parent and state.is_region:
            open_regions.append(state.parent)
            text += "("
        text += state.name
    return text + ")" * len(open_regions)


def innermost_names(states: Sequence[State]) -> str:
    """Of states that were left or entered together: one for each region, in written order."""
    parents = {state.parent for state in states}
    innermost = (state for state in states if state.parent and state not in parents)
    return ", ".join(state.name for state in sorted(innermost, key=lambda state: state.order))


class PartIndex:
    """The parts of one version of a behaviour, by path, by name and by parent."""

    def __init__(self, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        self.parts = list(walk(behaviour.root)) if behaviour.root else []
        self.by_path = {part.path: part for part in self.parts}
        self.parents = {below: part for part in self.parts for below in parts_below(part)}

    def ancestors(self, part: Part) -> Iterator[Part]:
        while part in self.parents:
            yield (part := self.parents[part])

    def disabled_by(self, part: Part) -> Part | None:
        """The part itself if it is disabled, or else the nearest disabled one above it."""
        line = (each for each in (part, *self.ancestors(part)) if not isinstance(each, State))
        return next((each for each in line if each.disabled), None)

    def terms(self, part: Part) -> Terms:
        """The terms of the part's own file. Under a `behaviour` node, that is the file it runs."""
        inner = (above.definitions for above in self.ancestors(part) if isinstance(above, Node))
        return next(filter(None, inner), self.behaviour.definitions).terms

    def named(self, name: str) -> list[Part]:
        """The states and nodes with that name, label or path."""
        return [part for part in self.parts if name in _names(part)]

    def names(self) -> set[str]:
        return {name for part in self.parts for name in _names(part) if name != part.path}

    def whereabouts(self, part: Part) -> str:
        """The names above it, such as `fight > bomb_and_run`, which tell two uses of one word apart."""
        named = [above for above in self.ancestors(part) if has_own_name(above)]
        return " > ".join(map(called, reversed(named)))


@lru_cache(maxsize=16)
def family_of(behaviour: Behaviour) -> PartIndex:
    return PartIndex(behaviour)


def has_own_name(part: Part) -> bool:
    if isinstance(part, Node):
        return bool(part.name) or kind_of(part).has_body
    return isinstance(part, State) and part.parent is not None


def _names(part: Part) -> set[str]:
    if isinstance(part, State):
        return {part.name, part.path} if part.parent else set()
    if isinstance(part, Node) and (has_own_name(part) or not (part.children or part.chart)):
        return {called(part), part.label, part.subject, part.path} - {""}
    return {part.path}
