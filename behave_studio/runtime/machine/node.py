"""A state machine as a node: one agent's active states, and the order of a tick."""

from collections.abc import Callable
from functools import partial

from py_trees.common import Status

from behave_studio.language.program import Node, State, Transition, parts_below
from behave_studio.runtime.machine.chart import chart_of, state_not_left
from behave_studio.runtime.machine.choice import TransitionChooser
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.tracer import States


class Machine(Runner):
    # These hold states' names, not states, so that they outlast a reload.
    carried = ("entered_at", "history", "came_from", "standing_result")

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        assert node.chart is not None
        self.top = node.chart
        self.chart = chart_of(self.top, self.run.behaviour)
        self.chooser = TransitionChooser(self)
        self.nodes: dict[Node, Runner] = {}
        self.active: list[State] = []
        """From the top of the machine inwards."""
        self.entered_at: dict[str, float] = {}
        self.history: dict[str, tuple[str, ...]] = {}
        """For a state with history: the states that were active when it was left."""
        self.came_from: dict[str, tuple[str, ...]] = {}
        """For an active state: those that were active before it was entered."""
        self.standing_result: str | None = None
        """The result of a final state, until a transition answers it."""
        self._before_move: tuple[str, ...] = ()

    def build_nodes(self, build: Callable[[Node], Runner]) -> None:
        for state in self.top.walk():
            for part in parts_below(state):
                node = part.do if isinstance(part, Transition) else part
                if isinstance(node, Node):
                    self.nodes[node] = runner = build(node)
                    self.children.append(runner)
                    runner.parent = self

    def step(self) -> Status:
        run, outer_began = self.run, self.run.state_began
        sees_events = self.status is RUNNING or run.ticks == 1
        self.chooser.begin_tick()
        if self.status is not RUNNING:
            self.status = RUNNING
            self.enter(self.top)
            self.move(None, self.top, self.top)
        self._settle()
        if run.events and sees_events:
            self._handle_events()
        self._tick_activities()
        if self._is_finished():
            self.status = SUCCESS if self.active[-1].final == "success" else FAILURE
            self.on_halt()
        run.state_began = outer_began
        return self.status

    def _handle_events(self) -> None:
        run = self.run
        for event in run.events:
            if not self._is_finished():
                run.handled_event = event
                if transition := self.chooser.choose(event.name):
                    self._fire(transition)
                    self._settle()
                run.handled_event = None

    def _is_finished(self) -> bool:
        return len(self.active) == 2 and self.active[1].final is not None

    def _settle(self) -> None:
        while not self._is_finished() and (transition := self.chooser.choose()):
            if transition.on:
                self.standing_result = None
            self._fire(transition)
        if self.chooser.unread:
            self.chooser.read_clocks()

    def _tick_activities(self) -> None:
        active, index = self.active, 1
        ticked: list[State] = []
        while index < len(active):
            state, index = active[index], index + 1
            if state.do and state not in ticked:
                ticked.append(state)
                self.run.state_began = self.entered_at[state.name]
                if (status := self.nodes[state.do].step()) is not RUNNING:
                    self._answer(state, "success" if status is SUCCESS else "failure")
                    index = 1

    def _answer(self, state: State, result: str) -> None:
        while transition := self.chooser.choose(result, answering=state):
            self._fire(transition)
            # An interrupt goes first, but the result still stands if its state was not left.
            if not transition.is_interrupt or state not in self.active or self._is_finished():
                break
        self._settle()

    def _fire(self, transition: Transition) -> None:
        self.chooser.fired.append(transition)
        if self.run.recorder:
            self.run.recorder.mark(transition, "fired")
        if target := self.target_of(transition):
            self.move(transition, state_not_left(transition, self.active[-1], target), target)
        else:
            self._run_once(transition.do, self.entered_at[transition.source.name])

    def target_of(self, transition: Transition) -> State | None:
        if not transition.to_previous:
            return transition.target
        before = self._resumable(self.came_from.get(transition.source.name, ()))
        return before[-1] if before else self.top.initial

    def move(self, transition: Transition | None, not_left: State, target: State) -> None:
        left = tuple(self.active[: len(not_left.lineage) - 1 : -1])
        self._before_move = tuple([state.name for state in self.active[1:]])
        source_began = self.entered_at[transition.source.name] if transition else 0.0
        self.chart.change(
            self,
            not_left,
            target,
            partial(self._run_once, transition.do if transition else None, source_began),
        )
        self._record(transition, left, tuple(self.active[len(not_left.lineage) :]))

    def way_into(self, target: State) -> tuple[State, ...]:
        """The states that are active once `target` is entered, by history or else by `initial`."""
        while initial := target.initial:
            remembered = self._resumable(self.history.get(target.name, ())) if target.history else []
            inside = [state for state in remembered if target in state.lineage[:-1]]
            if inside:
                target = inside[-1] if target.history == "deep" else inside[-1].lineage[len(target.lineage)]
            else:
                target = initial
        return target.lineage

    def _resumable(self, names: tuple[str, ...]) -> list[State]:
        states = (self.chart.by_name.get(name) for name in names)
        return [state for state in states if state and not state.final]

    def enter(self, state: State) -> None:
        self.active.append(state)
        self.entered_at[state.name] = self.run.state_began = self.run.time
        # A state that re-enters itself still came from wherever it came from the first time.
        if state.name not in self._before_move:
            self.came_from[state.name] = self._before_move
        self.standing_result = state.final
        self._run_once(state.enter, self.run.time)
        self.chooser.start_clocks(state)

    def leave(self, state: State) -> None:
        if state.do:
            self.nodes[state.do].halt()
        self._run_once(state.exit, self.entered_at[state.name])
        if state.history:
            self.history[state.name] = self._before_move
        if state.final:
            self.standing_result = None
        self.chooser.stop_clocks(state)
        self.active.remove(state)
        del self.entered_at[state.name]

    def leave_all(self, states: list[State]) -> None:
        """With no transition: the machine ends, or a reload has taken these states away."""
        outer_began, left = self.run.state_began, tuple(reversed(states))
        self._before_move = tuple(state.name for state in self.active[1:])
        for state in left:
            self.leave(state)
        self._before_move, self.run.state_began = (), outer_began
        self._record(None, tuple(state for state in left if state.parent), ())

    def _run_once(self, node: Node | None, state_began: float) -> None:
        if node:
            self.run.state_began = state_began
            if self.nodes[node].step() is RUNNING:
                self._cut_short(self.nodes[node])

    def _cut_short(self, runner: Runner) -> None:
        """Loading refuses this, but cannot know of a plain function that returns a generator."""
        culprit = runner
        while running := [child for child in culprit.runners() if child.status is RUNNING]:
            culprit = running[0]
        runner.halt()
        message = "it keeps running, but `enter`, `exit` and a transition's `do` must end at once"
        self.run.fault(culprit.node, RuntimeError(message))

    def _record(self, transition: Transition | None, left: States, entered: States) -> None:
        if self.run.recorder and (left or entered):
            self.run.recorder.changed(transition, left, entered)

    def on_halt(self) -> None:
        self.leave_all(self.active)
