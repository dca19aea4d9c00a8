"""Which states a change leaves and enters, and what result they give. These functions change nothing."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from behave_studio.language.program import State, Transition


def domains_of(
    transition: Transition | None, targets: Sequence[State], active: Collection[str]
) -> list[State]:
    """The states whose insides are left and entered anew. With no transition, the targets are forced."""
    if transition is None:
        return [_domain(targets, lambda state: state.name in active)]
    if not transition.is_interrupt:
        above_source = transition.source.lineage[:-1]
        return [_domain(targets, above_source.__contains__)]
    # An interrupt leaves as little as it can, so it may change several regions and spare the others.
    missing = (target for target in targets if target.name not in active)
    domains = {_domain([target], lambda state: state.name in active) for target in missing}
    return sorted(domains, key=lambda state: state.order)


def _domain(targets: Sequence[State], can_stay: Callable[[State], bool]) -> State:
    """The nearest state with `states` above all the targets that can stay active, or else the top."""
    lineage = targets[0].lineage
    for state in lineage[-2:0:-1]:
        if can_stay(state) and not state.has_regions and all(state in t.lineage[:-1] for t in targets):
            return state
    return lineage[0]


def way_in(
    domain: State, targets: Iterable[State], remembered: Callable[[State], Sequence[State]]
) -> list[State]:
    """The states below `domain` that are active once the targets are, in written order.

    `remembered` gives the states that a state's history would resume.
    """
    chosen: dict[State, State] = {}
    named: set[State] = set()

    def lead_to(states: Iterable[State]) -> None:
        for state in states:
            named.update(state.lineage)
            chosen.update(pairwise(state.lineage))

    lead_to(targets)
    entering: list[State] = []
    waiting = [domain]
    while waiting:
        entering.append(state := waiting.pop())
        if not state.children:
            continue
        if state.history and state not in chosen:
            lead_to(remembered(state))
        if state.has_regions:
            lead_to([each for each in state.initial if each.lineage[len(state.lineage)] not in named])
            waiting += reversed(state.children)
        else:
            if state not in chosen:
                lead_to(state.initial)
            waiting.append(chosen[state])
    return entering[1:]


def innermost_together(states: Iterable[State]) -> list[State]:
    """The innermost of those that can be active at once. After a reload not all may, and the first win."""
    chosen: dict[State, State] = {}
    kept: list[State] = []
    for state in states:
        steps = list(pairwise(state.lineage))
        if all(parent.has_regions or chosen.get(parent, child) is child for parent, child in steps):
            chosen.update(steps)
            kept.append(state)
    return sorted((state for state in kept if state not in chosen), key=lambda state: state.order)


def deepest_first(states: Iterable[State]) -> list[State]:
    return sorted(states, key=lambda state: -len(state.lineage))


def result_of(state: State, active: Collection[str]) -> str | None:
    """What the active final states below it make of it."""
    if not state.has_regions:
        return next((child.final for child in state.children if child.name in active), None)
    results = {
        (region.final or result_of(region, active)) if region.name in active else None
        for region in state.children
    }
    return "failure" if "failure" in results else "success" if results == {"success"} else None


def finished_by(final: State) -> list[State]:
    """The states whose result a final state has a part in: its parent, and on up while they are regions."""
    owners = [final.lineage[-2]]
    while owners[-1].is_region:
        owners.append(owners[-1].lineage[-2])
    return owners
