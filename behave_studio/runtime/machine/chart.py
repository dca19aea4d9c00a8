"""A machine's states and changes on `transitions`, built once and shared by every agent.

Each event carries the agent's machine as its model. `add_model` would keep every agent alive.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from transitions import EventData
from transitions.extensions.nesting import HierarchicalMachine, NestedState, NestedTransition

from behave_studio.language.program import Behaviour, State, Transition


class _ChartModel(Protocol):
    """One agent's machine, which the chart moves from state to state."""

    active: list[State]

    def way_into(self, target: State) -> tuple[State, ...]: ...
    def enter(self, state: State) -> None: ...
    def leave(self, state: State) -> None: ...


class _ChartTransition(NestedTransition):
    """Leaves states, runs the transition's `do`, and enters states, in the language's order."""

    def _change_state(self, event_data: Any) -> None:
        machine: _ChartModel = event_data.model
        states = event_data.machine.by_part
        not_left, target, between = event_data.args
        for state in machine.active[: len(not_left.lineage) - 1 : -1]:
            states[state].exit(event_data)
        between()
        for state in machine.way_into(target)[len(not_left.lineage) :]:
            states[state].enter(event_data)


def _enter(state: State, event_data: Any) -> None:
    event_data.model.enter(state)


def _leave(state: State, event_data: Any) -> None:
    event_data.model.leave(state)


class Chart(HierarchicalMachine):
    transition_cls = _ChartTransition

    def __init__(self, top: State) -> None:
        self.by_name = {state.name: state for state in top.walk()}
        self.by_part: dict[State, NestedState] = {}
        # The library joins nested names with `_`, which designers' names contain, so it gets numbers.
        for number, state in enumerate(top.walk()):
            nested = NestedState(str(number), on_enter=partial(_enter, state), on_exit=partial(_leave, state))
            self.by_part[state] = nested
            if state.parent:
                self.by_part[state.parent].add_substate(nested)
        super().__init__(
            model=None, states=[self.by_part[top]], initial="0", auto_transitions=False, send_event=True
        )
        # Targets depend on history and on `previous`, so one transition serves all, and is told where to go.
        self._change = self.transition_cls("0", "0")

    def change(
        self, machine: _ChartModel, not_left: State, target: State, between: Callable[[], None]
    ) -> None:
        """Leave every state below `not_left`, and enter the way down to `target`."""
        self._change.execute(EventData(None, None, self, machine, (not_left, target, between), {}))


_charts: WeakKeyDictionary[Behaviour, dict[State, Chart]] = WeakKeyDictionary()


def chart_of(top: State, behaviour: Behaviour) -> Chart:
    charts = _charts.setdefault(behaviour, {})
    if top not in charts:
        charts[top] = Chart(top)
    return charts[top]


def state_not_left(transition: Transition | None, leaf: State, target: State) -> State:
    """The innermost state that a move to `target` does not leave."""
    ours = transition.source.lineage[:-1] if transition and not transition.is_interrupt else leaf.lineage
    return [state for state, other in zip(ours, target.lineage[:-1], strict=False) if state is other][-1]
