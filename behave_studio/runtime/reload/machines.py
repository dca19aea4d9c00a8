"""Moves a machine's active states, clocks and activities to its new version."""

from functools import partial

from behave_studio.language.program import Node, State, Transition
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes.base import Handover


def carry_machine(old: Machine, new: Machine, handover: Handover) -> None:
    """The two already share `Machine.carried`, so a state that the old one exits is gone from both."""
    if old.active:
        lineage = _deepest_survivor(old, new).lineage
        names = {state.name for state in lineage}
        is_answered = old.active[-1].final is not None and old.standing_result is None
        old.leave_all([state for state in old.active if state.name not in names])
        handover.afterwards.append(partial(_resume, new, lineage, is_answered))

    def carry(before: Node | None, after: Node | None) -> None:
        if before:
            handover.carry(old.nodes[before], new.nodes[after] if after else None)

    for state in old.top.walk():
        if successor := new.chart.by_name.get(state.name):
            for slot in ("enter", "do", "exit"):
                carry(getattr(state, slot), getattr(successor, slot))
            for before, after in _same_transitions(state, successor):
                carry(before.do, after.do)
                _carry_clocks(old, new, before, after)


def _deepest_survivor(old: Machine, new: Machine) -> State:
    survivors = [new.chart.by_name[state.name] for state in old.active if state.name in new.chart.by_name]
    return max((state for state in survivors if survivors[-1] in state.lineage), key=lambda s: len(s.lineage))


def _same_transitions(old: State, new: State) -> list[tuple[Transition, Transition]]:
    waiting: dict[tuple[bool, str], list[Transition]] = {}
    for transition in reversed((*old.interrupts, *old.transitions)):
        waiting.setdefault((transition.is_interrupt, transition.digest), []).append(transition)
    after = (*new.interrupts, *new.transitions)
    return [(same.pop(), each) for each in after if (same := waiting.get((each.is_interrupt, each.digest)))]


def _carry_clocks(old: Machine, new: Machine, before: Transition, after: Transition) -> None:
    if before in old.chooser.held_since:
        new.chooser.held_since[after] = old.chooser.held_since[before]
    for was, now in ((before.held_for, after.held_for), (before.after, after.after)):
        if was and now and was in old.chooser.durations and old.scope.has_same_params(new.scope, was):
            new.chooser.durations[now] = old.chooser.durations[was]


def _resume(machine: Machine, lineage: tuple[State, ...], is_answered: bool) -> None:
    leaf = lineage[-1]
    while leaf.initial:
        leaf = leaf.initial
    entered = tuple(state for state in leaf.lineage if state.name not in machine.entered_at)
    for state in leaf.lineage:
        if state in entered:
            machine.enter(state)
        else:
            machine.active.append(state)
            machine.run.state_began = machine.entered_at[state.name]
            machine.chooser.start_clocks(state)
    if leaf not in entered:
        machine.standing_result = None if is_answered else leaf.final
    if machine.run.recorder and entered:
        machine.run.recorder.changed(None, (), entered)
