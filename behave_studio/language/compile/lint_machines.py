"""Warns of states and transitions that can never be reached, and of `previous` where `back` was meant."""

from collections.abc import Iterable, Iterator
from itertools import chain

from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.diagnostics import Report
from behave_studio.language.program import State, Transition


def lint_machine(top: State, report: Report) -> None:
    _lint_unreachable(top, report)
    _lint_previous_loops(top, report)


def lint_transitions(state: State, activity_results: frozenset[str], report: Report) -> None:
    impossible = set(RESULTS) - activity_results - _final_results(state)
    for transitions in (state.transitions, state.interrupts):
        # By trigger, the first transition that always takes it. None stands for every trigger.
        certain: dict[str | None, Transition] = {}
        for transition in _enabled(transitions):
            if cause := _why_never(transition, certain, impossible):
                report.warn(transition.span, "never-runs", f"this transition can never fire: {cause}")
            if _always_fires(transition):
                for trigger in transition.on or (None,):
                    certain.setdefault(trigger, transition)


def _enabled(transitions: Iterable[Transition]) -> Iterator[Transition]:
    return (transition for transition in transitions if not transition.disabled)


def _final_results(state: State) -> set[str]:
    """The results that final states below it can give it."""
    if not state.has_regions:
        return {child.final for child in state.children if child.final}
    regions = [{region.final} if region.final else _final_results(region) for region in state.children]
    can_succeed = all("success" in results for results in regions)
    return set().union(*regions) - (set() if can_succeed else {"success"})


def _why_never(transition: Transition, certain: dict[str | None, Transition], impossible: set[str]) -> str:
    open_triggers = [trigger for trigger in transition.on if trigger not in certain]
    earlier = certain.get(None) or (
        certain[transition.on[0]] if transition.on and not open_triggers else None
    )
    if earlier:
        return f"the one on line {earlier.span.line} always comes first"
    if open_triggers and impossible.issuperset(open_triggers):
        return f"`{transition.source.name}` never ends in {' or '.join(open_triggers)}"
    return "its condition is always false" if transition.when and transition.when.constant is False else ""


def _always_fires(transition: Transition) -> bool:
    if transition.after or transition.held_for or (transition.when and transition.when.constant is not True):
        return False
    if transition.is_interrupt:
        # Once it holds, an interrupt into one region lets later ones into other regions fire.
        return not any(target.enclosing_region.parent or target.is_region for target in transition.targets)
    return bool(transition.on) or not all(map(transition.source.contains, transition.targets))


def _entered_by_default(state: State) -> Iterator[State]:
    """Where entering it leads, one step down, if no target lies inside it."""
    yield from state.initial
    yield from _regions_without(state, state.initial)
    for initial in state.initial:
        for between in initial.lineage[len(state.lineage) : -1]:
            yield from _regions_without(between, state.initial)


def _regions_without(state: State, targets: Iterable[State]) -> list[State]:
    if not state.has_regions:
        return []
    named = {above for target in targets for above in target.lineage}
    return [region for region in state.children if region not in named]


def _lint_unreachable(top: State, report: Report) -> None:
    reached: set[State] = set()
    targets, waiting = {top}, [top]
    while waiting:
        target = waiting.pop()
        following = list(_entered_by_default(target))
        for state in target.lineage:
            if state not in reached:
                reached.add(state)
                for transition in _enabled((*state.interrupts, *state.transitions)):
                    following += transition.targets
                    for above in {above for each in transition.targets for above in each.lineage[:-1]}:
                        following += _regions_without(above, transition.targets)
        waiting += set(following) - targets
        targets.update(following)
    for state in top.walk():
        if state not in reached and state.parent in reached:
            report.warn(state.span, "unreachable-state", f"nothing leads to the state `{state.name}`")


def _lint_previous_loops(top: State, report: Report) -> None:
    """If one such state leads to another, the second returns to the first, which returns to the second."""
    ways_out = {
        state: transition
        for state in top.walk()
        for transition in _enabled(reversed(state.transitions))
        if transition.returns == "previous"
    }
    if len(ways_out) < 2:
        return
    # By a state and a region: those of `ways_out` that are below the one and belong to the other.
    inside: dict[tuple[State, State], list[State]] = {}
    for state in ways_out:
        for above in state.lineage[:-1]:
            inside.setdefault((above, state.enclosing_region), []).append(state)
    warned: set[State] = set()
    for source, second in _ways_in(top):
        if second in ways_out and second not in warned:
            around = [state for state in source.lineage if state in ways_out]
            others = chain(around, inside.get((source, second.enclosing_region), ()))
            if first := next((other for other in others if _can_swap(other, second)), None):
                warned |= {first, second}
                message = f"`{first.name}` and `{second.name}` can swap for ever: both leave by `previous`"
                help = "write `to: back`, which unwinds one detour after another"
                report.warn(ways_out[second].span, "previous-loop", message, help)


def _can_swap(one: State, other: State) -> bool:
    return one.enclosing_region is other.enclosing_region and not (one.contains(other) or other.contains(one))


def _ways_in(top: State) -> Iterator[tuple[State, State]]:
    """Each state that a transition enters, after that transition's source."""
    for source in top.walk():
        transitions = _enabled((*source.interrupts, *source.transitions))
        waiting = list(dict.fromkeys(target for transition in transitions for target in transition.targets))
        seen: set[State] = set()
        for target in waiting:
            for state in target.lineage:
                if state not in seen:
                    seen.add(state)
                    yield source, state
            waiting += (state for state in _entered_by_default(target) if state not in seen)
