"""Names the node or transition that made two versions decide differently in the same position."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from behave_studio.explain.condition_reasons import value_text
from behave_studio.explain.frame import Evaluation, Frame
from behave_studio.explain.naming import called, family_of, has_own_name, innermost_names
from behave_studio.explain.summary import acting_leaves
from behave_studio.language.addresses import successors
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node, Part, Transition


class PartAddress(NamedTuple):
    path: str
    file: str
    line: int


class Blame(NamedTuple):
    words: str
    """Such as "`leave_pocket` took over from `collect`". Rounds are grouped by it."""
    old_part: PartAddress | None = None
    new_part: PartAddress | None = None


def are_in_same_states(old: Frame, new: Frame) -> bool:
    return _are_all_same(old.states, new.states, _successors(old.behaviour, new.behaviour))


def do_the_same(old: Frame, new: Frame) -> bool:
    """The same branches run, whatever their arguments and the state that they are in."""
    return _first_difference(old, new) is None


def blame_transition(old: Frame, new: Frame) -> Blame | None:
    """For the decision that left the two in different states. None if no transition did."""
    before, after = _last_move(old), _last_move(new)
    if before and after:
        words = f"it went to `{innermost_names(new.states)}`, not `{innermost_names(old.states)}`"
    elif after:
        words = f"{_transition_text(after)} newly fired"
    elif before:
        words = f"{_transition_text(before)} no longer fired"
    else:
        return None
    return Blame(words, _address(before), _address(after))


def blame_node(old: Frame, new: Frame) -> Blame:
    match _first_difference(old, new):
        case (Node() as before, Node() as after):
            words = f"`{called(after)}` took over from `{called(before)}`"
        case (None as before, Node() as after):
            words = f"`{called(after)}` newly ran"
        case (Node() as before, None as after):
            words = f"`{called(before)}` no longer ran"
        case _:
            return _blame_arguments(old, new)
    return Blame(words, _address(before), _address(after))


def blame_sharing(old: Frame, new: Frame) -> Blame | None:
    """For a decision after which teammates know something else. None if they do not."""
    keys = [name for name, key in new.behaviour.definitions.memory.items() if key.is_shared]
    names = [name for name in keys if old.memory.get(name) != new.memory[name]]
    names += [each.name for each in new.told_team if each not in old.told_team]
    names += [each.name for each in old.told_team if each not in new.told_team]
    if not names:
        return None
    parts = (_address(_sharer_of(names[0], frame)) for frame in (old, new))
    return Blame(f"it shared `{names[0]}` differently", *parts)


def _sharer_of(name: str, frame: Frame) -> Node | None:
    """The node that wrote that key, or sent that event."""
    for part, visit in frame.visits.items():
        if isinstance(part, Node) and visit.outcome == "success":
            names = part.arguments if kind_of(part).writes_memory else (part.subject,)
            if name in names:
                return part
    return None


def changed_params(old: Frame, new: Frame) -> list[str]:
    """Those that differ, and that were read by an expression which came out differently."""
    before, after = _evaluated(old), _evaluated(new)
    texts = {text for text in before.keys() & after.keys() if before[text] != after[text]}
    read = {
        name for each in _evaluations(new) if each.expression.text in texts for name in each.expression.params
    }
    return [
        f"{name} is {value_text(new.params[name])}, and was {value_text(value)}"
        for name, value in old.params.items()
        if name in read and new.params.get(name, value) != value
    ]


def _evaluations(frame: Frame) -> Iterator[Evaluation]:
    return (evaluation for visit in frame.visits.values() for evaluation in visit.evaluations)


def _evaluated(frame: Frame) -> dict[str, object]:
    return {each.expression.text: each.value for each in _evaluations(frame)}


def _blame_arguments(old: Frame, new: Frame) -> Blame:
    """The same leaves ran. Blames the first that worked out other values, or else the last."""
    leaves = list(zip(acting_leaves(old), acting_leaves(new), strict=True))
    if not leaves:
        return Blame("no action ran, and something earlier had differed")
    differing = ((a, b) for a, b in leaves if _values(old, a) != _values(new, b))
    before, after = next(differing, leaves[-1])
    branch = _branch(new, after)
    within = f" in `{called(branch[0])}`" if called(branch[0]) != called(after) else ""
    return Blame(f"`{called(after)}`{within} acted differently", _address(before), _address(after))


def _values(frame: Frame, leaf: Node) -> list[object]:
    return [evaluation.value for evaluation in frame.visits[leaf].evaluations]


def _first_difference(old: Frame, new: Frame) -> tuple[Node | None, Node | None] | None:
    """The outermost nodes at which the branches that acted differ."""
    moved = _successors(old.behaviour, new.behaviour)
    before, after = ([_branch(frame, leaf) for leaf in acting_leaves(frame)] for frame in (old, new))
    # What both did is set aside, so that an added action is not said to take over from the one after it.
    for branch in list(before):
        if same := next((other for other in after if _are_all_same(branch, other, moved)), None):
            before.remove(branch)
            after.remove(same)
    if not (before and after):
        return (before[0][0], None) if before else (None, after[0][0]) if after else None
    pairs = zip(before[0], after[0], strict=False)
    return next(((a, b) for a, b in pairs if not _is_same(a, b, moved)), (before[0][-1], after[0][-1]))


def _branch(frame: Frame, leaf: Node) -> list[Node]:
    """The named nodes above it, outermost first, and then the leaf."""
    above = family_of(frame.behaviour).ancestors(leaf)
    return [*reversed([part for part in above if isinstance(part, Node) and has_own_name(part)]), leaf]


def _is_same(old: Part, new: Part, moved: Mapping[str, str]) -> bool:
    """A part that was only renamed is still the same."""
    is_renamed = has_own_name(old) and has_own_name(new) and moved.get(old.path) == new.path
    return is_renamed or called(old) == called(new)


def _are_all_same(old: Sequence[Part], new: Sequence[Part], moved: Mapping[str, str]) -> bool:
    return len(old) == len(new) and all(_is_same(a, b, moved) for a, b in zip(old, new, strict=True))


def _last_move(frame: Frame) -> Transition | None:
    fired = (change.transition for change in reversed(frame.changes))
    return next((transition for transition in fired if transition and transition.moves), None)


def _transition_text(transition: Transition) -> str:
    if transition.is_interrupt:
        return f"the interrupt to `{transition.target_name}`"
    return f"the transition from `{transition.source.name}` to `{transition.target_name}`"


def _address(part: Part | None) -> PartAddress | None:
    return None if part is None else PartAddress(part.path, part.span.source.path, part.span.line)


@lru_cache(maxsize=4)
def _successors(old: Behaviour, new: Behaviour) -> Mapping[str, str]:
    return successors(old, new)
