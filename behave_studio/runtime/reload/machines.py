"""Moves a machine's active states, clocks and activities to its new version."""

from functools import partial

from behave_studio.language.program import Node, State, Transition
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.machine.routes import deepest_first, innermost_together, result_of, way_in
from behave_studio.runtime.nodes.base import Handover


def carry_machine(old: Machine, new: Machine, handover: Handover) -> None:
    """The two share one `MachineProgress`, so a state that the old one exits is gone from both."""
    new.use_progress(old.progress)
    if old.active:
        targets = _innermost_survivors(old, new)
        names = {state.name for target in targets for state in target.lineage}
        answered = answered_results(old)
        old.leave_all([state for state in old.active if state.name not in names])
        handover.afterwards.append(partial(_resume, new, targets, answered))

    def carry(before: Node | None, after: Node | None) -> None:
        if before:
            handover.carry(old.nodes[before], new.nodes[after] if after else None)

    pairs: list[tuple[Transition, Transition]] = []
    for state in old.top.walk():
        if successor := new.chart.by_name.get(state.name):
            for slot in ("enter", "do", "exit"):
                carry(getattr(state, slot), getattr(successor, slot))
            for before, after in _same_transitions(state, successor):
                carry(before.do, after.do)
                if not after.disabled:
                    pairs.append((before, after))
    _carry_clocks(old, new, pairs)


def _innermost_survivors(old: Machine, new: Machine) -> list[State]:
    """Where the new version cannot have them all active, those that were deepest stay."""
    survivors = (new.chart.by_name.get(state.name) for state in deepest_first(old.active))
    return innermost_together(state for state in survivors if state)


def _same_transitions(old: State, new: State) -> list[tuple[Transition, Transition]]:
    waiting: dict[tuple[bool, str], list[Transition]] = {}
    for transition in reversed((*old.interrupts, *old.transitions)):
        waiting.setdefault((transition.is_interrupt, transition.digest), []).append(transition)
    after = (*new.interrupts, *new.transitions)
    return [(same.pop(), each) for each in after if (same := waiting.get((each.is_interrupt, each.digest)))]


def _carry_clocks(old: Machine, new: Machine, pairs: list[tuple[Transition, Transition]]) -> None:
    """A duration is worked out again if a param that it reads has changed."""

    def moved(clocks: dict[str, float], duration: str = "") -> dict[str, float]:
        return {
            after.path: clocks[before.path]
            for before, after in pairs
            if before.path in clocks
            if not duration or old.scope.has_same_params(new.scope, getattr(before, duration))
        }

    progress = new.progress
    progress.held_since = moved(progress.held_since)
    progress.for_seconds = moved(progress.for_seconds, "held_for")
    progress.after_seconds = moved(progress.after_seconds, "after")


def _resume(machine: Machine, targets: list[State], answered: set[str]) -> None:
    machine.resume(way_in(machine.top, targets, remembered=lambda state: ()))
    restate_results(machine, answered)


def answered_results(machine: Machine) -> set[str]:
    """The active final states whose result a transition has already answered."""
    waiting = machine.progress.results
    return {_result_key(machine, state) for state in _with_results(machine) if state.name not in waiting}


def restate_results(machine: Machine, answered: set[str]) -> None:
    """An edit can make an active state final, or no longer so."""
    results = _with_results(machine)
    machine.progress.results = {
        state.name: result
        for state, result in results.items()
        if not (state.parent and _result_key(machine, state) in answered)
    }


def _with_results(machine: Machine) -> dict[State, str]:
    active = machine.progress.entered_at
    return {state: result for state in machine.active if (result := result_of(state, active))}


def _result_key(machine: Machine, state: State) -> str:
    """A result goes by its final state's name, since an edit can give that a new parent."""
    if state.has_regions:
        return state.name
    return next(child.name for child in state.children if child.name in machine.progress.entered_at)
