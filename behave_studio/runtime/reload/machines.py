"""Moves a machine's active states, clocks and activities to its new version."""

from functools import partial
from typing import NamedTuple

from behave_studio.language.program import Node, State, Transition
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.machine.routes import deepest_first, innermost_together, result_of, way_in
from behave_studio.runtime.nodes.base import Handover


class MachineMove(NamedTuple):
    """What a reload does to a machine. It is the same for all agents that are in the same states."""

    leaving: list[State]
    """In the old version."""
    active: list[State]
    """In the new one."""
    nodes: list[tuple[Node, Node | None]]
    """Those that may have progress to carry, each with its successor."""
    timed_transitions: list[tuple[Transition, Transition]]


def plan_move(old: Machine, new: Machine) -> MachineMove:
    nodes: list[tuple[Node | None, Node | None]] = []
    timed = []
    for state in old.top.walk():
        if successor := new.chart.by_name.get(state.name):
            nodes += [(state.enter, successor.enter), (state.do, successor.do), (state.exit, successor.exit)]
            for before, after in _same_transitions(state, successor):
                nodes.append((before.do, after.do))
                if (before.held_for or before.after) and not after.disabled:
                    timed.append((before, after))
    activities = {state.do for state in old.active}
    carried = [
        (before, after)
        for before, after in nodes
        if before and (before in activities or old.nodes[before].remembers())
    ]
    targets = _innermost_survivors(old, new)
    names = {state.name for target in targets for state in target.lineage}
    leaving = [state for state in old.active if state.name not in names]
    return MachineMove(leaving, way_in(new.top, targets, remembered=lambda state: ()), carried, timed)


def carry_machine(old: Machine, new: Machine, move: MachineMove, handover: Handover) -> None:
    """The two share one `MachineProgress`, so a state that the old one exits is gone from both."""
    new.use_progress(old.progress)
    if old.active:
        handover.afterwards.append(partial(_resume, new, move.active, answered_results(old)))
        if move.leaving:
            old.leave_all(move.leaving)
    for before, after in move.nodes:
        handover.carry(old.nodes[before], new.nodes[after] if after else None)
    _carry_clocks(old, new, move.timed_transitions)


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
    if not (progress.for_seconds or progress.after_seconds or progress.held_since):
        return
    progress.held_since = moved(progress.held_since)
    progress.for_seconds = moved(progress.for_seconds, "held_for")
    progress.after_seconds = moved(progress.after_seconds, "after")


def _resume(machine: Machine, states: list[State], answered: set[str]) -> None:
    machine.resume(states)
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
    if not machine.chart.has_finals:
        return {}
    active = machine.progress.entered_at
    return {state: result for state in machine.active if (result := result_of(state, active))}


def _result_key(machine: Machine, state: State) -> str:
    """A result goes by its final state's name, since an edit can give that a new parent."""
    if state.has_regions:
        return state.name
    return next(child.name for child in state.children if child.name in machine.progress.entered_at)
