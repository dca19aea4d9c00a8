"""A state machine as a node: the order of a tick, and what entering and leaving a state do."""

from bisect import insort
from collections.abc import Callable, Sequence
from typing import Any

from py_trees.common import Status

from behave_studio.language.limits import ENTRIES_IN_A_TICK
from behave_studio.language.program import Node, State, Transition
from behave_studio.runtime.machine.chart import Chart
from behave_studio.runtime.machine.choice import TransitionChooser
from behave_studio.runtime.machine.guards import TransitionGuards
from behave_studio.runtime.machine.progress import MachineProgress
from behave_studio.runtime.machine.returns import Returns
from behave_studio.runtime.machine.routes import finished_by, result_of
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.scope import Scope

_TOP = ""
"""The name of the top of a machine. The machine has finished once that has a result."""


class Machine(Runner):
    """One agent's machine. It chooses transitions, and is the model that the shared chart then changes."""

    def __init__(self, node: Node, scope: Scope, chart: Chart) -> None:
        super().__init__(node, scope)
        assert node.chart is not None
        self.top = node.chart
        self.chart = chart
        self.nodes: dict[Node, Runner] = {}
        self.starts_in: Sequence[State] = ()
        """In place of the initial states, on its next start only."""
        self.use_progress(MachineProgress())

    def use_progress(self, progress: MachineProgress) -> None:
        """Take over what another machine remembers. If that has active states, call `resume` next."""
        self.progress = progress
        self.returns = Returns(progress, self.chart.by_name)
        self.guards = TransitionGuards(progress, self.scope)
        self.chooser = TransitionChooser(self.guards, self.returns)
        self.state: str | list[Any] = []
        self.active: list[State] = []
        """The top and the active states, in written order."""
        self._source_began: dict[Transition, float] = {}
        self._entries = 0
        """How many states this tick has entered with no event."""

    def build_nodes(self, build: Callable[[Node], Runner]) -> None:
        for node in self.chart.nodes:
            self.nodes[node] = runner = build(node)
            self.children.append(runner)
            runner.parent = self

    def remembers(self) -> bool:
        return True

    def step(self) -> Status:
        run, outer_began, chooser = self.run, self.run.state_began, self.chooser
        sees_events = self.status is RUNNING or run.ticks == 1
        if chooser.fired:
            chooser.fired, chooser.spent, self._entries = [], set(), 0
        if self.guards.timed:
            self.guards.unread = set(self.guards.timed)
        if self.status is not RUNNING:
            self.status = RUNNING
            self.enter(self.top)
            starts_in, self.starts_in = self.starts_in or [self.top], ()
            self.force(*starts_in)
        elif self.progress.unentered:
            self._enter_late()
        self._settle()
        if run.events and sees_events:
            self._handle_events()
        self._tick_activities()
        if _TOP in self.progress.results:
            self.status = SUCCESS if self.progress.results[_TOP] == "success" else FAILURE
            self.on_halt()
        run.state_began = outer_began
        return self.status

    def _enter_late(self) -> None:
        states = [state for state in self.active if state.name in self.progress.unentered]
        self.progress.unentered = []
        for state in states:
            self._run_once(state.enter, self.progress.entered_at[state.name])
        self.changed(None, [], states)

    def _handle_events(self) -> None:
        run = self.run
        for event in run.events:
            if _TOP not in self.progress.results:
                run.handled_event = event
                if picks := self.chooser.choose(event.name):
                    self._fire(picks, event.name)
                    self._settle()
                run.handled_event = None

    def _settle(self) -> None:
        results = self.progress.results
        while _TOP not in results and (picks := self.chooser.choose()):
            # Each transition fires only once, but with regions each can enter hundreds of states.
            if self._entries > ENTRIES_IN_A_TICK and self.chart.has_regions:
                message = f"the machine has entered over {ENTRIES_IN_A_TICK:,} states in one tick"
                self.run.fault(picks[0], RuntimeError(message))
                break
            for transition in picks:
                if transition.on:
                    del results[transition.source.name]
            self._fire(picks, None)
        if self.guards.unread:
            self.guards.read_clocks()

    def _tick_activities(self) -> None:
        active, index, progress = self.active, 1, self.progress
        ticked: list[State] = []
        while index < len(active):
            state, index = active[index], index + 1
            if state.do and state not in ticked and _TOP not in progress.results:
                ticked.append(state)
                self.run.state_began = progress.entered_at[state.name]
                if (status := self.nodes[state.do].step()) is not RUNNING:
                    self._answer(state, "success" if status is SUCCESS else "failure")
                    index = 1

    def _answer(self, state: State, result: str) -> None:
        while picks := self.chooser.choose(result, answering=state):
            self._fire(picks, result)
            # An interrupt goes first, but the result still stands if its state was not left.
            if not picks[0].is_interrupt or state not in self.active or _TOP in self.progress.results:
                break
        self._settle()

    def _fire(self, picks: Sequence[Transition], trigger: str | None) -> None:
        # A `do` runs after its source has been left, perhaps by an earlier pick.
        self._source_began = {pick: self.progress.entered_at[pick.source.name] for pick in picks}
        for transition in picks:
            self.chooser.note_fired(transition, trigger)
            if self.run.recorder:
                self.run.recorder.mark(transition, "fired")
            self.chart.fire(self, transition)
        self._look_around()

    def _look_around(self) -> None:
        self.chooser.look_from(self.active, self.chart.innermost_states(self))

    def is_in_state(self, name: str) -> bool:
        return name in self.progress.entered_at

    def force(self, *states: State) -> None:
        """Go there with no transition. Forcing the top starts the machine."""
        self.chart.go_to(self, *states)
        self._look_around()

    def resume(self, states: Sequence[State]) -> None:
        """Make these active, given in written order without the top. Those not in `progress` are entered."""
        entered = [state for state in states if state.name not in self.progress.entered_at]
        self.chart.place(self, states)
        for state in (self.top, *states):
            if state in entered:
                self.progress.previous[state.name] = ()
                self.chart.enter_state(self, state)
            else:
                self.active.append(state)
                self.run.state_began = self.progress.entered_at[state.name]
                self.guards.start_clocks(state)
        self._look_around()
        self.changed(None, [], entered)

    def leave_all(self, states: Sequence[State]) -> None:
        """With no transition: the machine ends, or a reload has taken these states away."""
        outer_began, leaving = self.run.state_began, [state for state in reversed(states) if state.parent]
        self.returns.note_leaving(leaving, self.active)
        for state in leaving:
            self.chart.exit_state(self, state)
        self.run.state_began, self.state = outer_began, []
        self.changed(None, leaving, [])

    def on_halt(self) -> None:
        if self.active:
            self.leave_all(self.active)
            self.leave(self.top)

    def cleans_up_with(self, child: Runner) -> bool:
        return any(state.exit is child.node for state in self.active)

    # The chart calls the rest.

    def enter(self, state: State) -> None:
        progress = self.progress
        insort(self.active, state, key=lambda each: each.order)
        progress.entered_at[state.name] = self.run.state_began = self.run.time
        if state.final:
            for owner in finished_by(state):
                if result_of(owner, progress.entered_at) == state.final:
                    progress.results[owner.name] = state.final
        self._run_once(state.enter, self.run.time)
        self.guards.start_clocks(state)

    def leave(self, state: State) -> None:
        progress = self.progress
        if state.do:
            self.nodes[state.do].halt()
        if state.name in progress.unentered:
            progress.unentered.remove(state.name)
        else:
            self._run_once(state.exit, progress.entered_at[state.name])
        self.guards.stop_clocks(state)
        self.active.remove(state)
        del progress.entered_at[state.name]
        if state.final:
            for owner in finished_by(state):
                if result_of(owner, progress.entered_at) != progress.results.get(owner.name):
                    progress.results.pop(owner.name, None)

    def act(self, transition: Transition) -> None:
        self._run_once(transition.do, self._source_began[transition])

    def changed(self, transition: Transition | None, left: list[State], entered: list[State]) -> None:
        if transition in self.chooser.spent:
            self._entries += len(entered)
        if self.run.recorder and (left or entered):
            self.run.recorder.changed(transition, tuple(left), tuple(entered))
        if self.run.change_listeners and (left or entered):
            self._tell_listeners(tuple(each.name for each in left), tuple(each.name for each in entered))

    def _tell_listeners(self, left: tuple[str, ...], entered: tuple[str, ...]) -> None:
        for listener in self.run.change_listeners:
            try:
                listener(left, entered)
            except Exception as error:
                self.run.fault(self.node, error, subject="on_change")
        self.run.senses.clear()

    def _run_once(self, node: Node | None, state_began: float) -> None:
        if node:
            self.run.state_began = state_began
            self.nodes[node].step_to_the_end("`enter`, `exit` and a transition's `do`")
