"""A machine as a `transitions` HierarchicalMachine, built once and shared by every agent.

The chart holds the states and the transitions. Each agent's `Machine` is a model, whose `state` the library
sets. It is passed with each event, because `add_model` would keep every agent alive.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache, partial
from itertools import chain, count
from operator import attrgetter
from threading import RLock
from typing import Any, ClassVar, Protocol
from weakref import WeakKeyDictionary

from transitions.extensions import HierarchicalGraphMachine
from transitions.extensions.nesting import NestedEventData, NestedState, NestedTransition

from behave_studio.language.program import Behaviour, Node, State, Transition, parts_below
from behave_studio.runtime.machine.chart_graph import ChartGraph
from behave_studio.runtime.machine.progress import MachineProgress
from behave_studio.runtime.machine.returns import Returns
from behave_studio.runtime.machine.routes import domains_of, way_in

EVERY_TICK = "(tick)"
"""The trigger of a transition that has no `on`. No event can have this name."""

Steps = list[Callable[[], None]]


class ChartModel(Protocol):
    """One agent's machine, which the chart moves from state to state."""

    state: str | list[Any]
    """The library's record of the innermost active states: a full name, or nested lists of them."""
    progress: MachineProgress
    returns: Returns

    def enter(self, state: State) -> None: ...
    def leave(self, state: State) -> None: ...
    def act(self, transition: Transition) -> None: ...
    def changed(self, transition: Transition | None, left: list[State], entered: list[State]) -> None: ...


class ChartState(NestedState):
    def __init__(self, name: str, part: State, parent: "ChartState | None") -> None:
        super().__init__(name, final=part.final is not None)
        self.part = part
        self.steps: tuple[str, ...] = (*parent.steps, name) if parent else (name,)
        self.full_name = self.separator.join(self.steps)
        if part.parent:
            self.add_callback("enter", lambda event: event.model.enter(part))
            self.add_callback("exit", lambda event: event.model.leave(part))
        if parent:
            parent.add_substate(self)
        if part.children:
            # To the library, a state that starts in all its children is a parallel one.
            self.initial: Any = [c.name for c in part.children] if part.has_regions else _first_child(part)


class ChartTransition(NestedTransition):
    """The library's `execute` runs the exits, sets the model's state and runs the entries."""

    def __init__(self, source: str, dest: str | None, part: Transition | None, targets: Sequence[State]):
        """`part` is None for a machine's start and for a forced change, which the designer did not write."""
        super().__init__(source, dest)  # type: ignore[arg-type]
        self.part, self.targets = part, targets
        if part and not part.moves:
            self.add_callback("after", lambda event: event.model.act(part))

    def _resolve_transition(self, event_data: Any) -> tuple[Any, Steps, Steps]:
        """The library's own rules have no history, one target, and no step between leaving and entering."""
        chart: Chart = event_data.machine
        model: ChartModel = event_data.model
        part, returns = self.part, model.returns
        targets = returns.targets(part) if part else self.targets
        domains = domains_of(part, targets, model.progress.entered_at)
        before = chart.active_states(model)
        leaving = [s for domain in domains for s in before if domain in s.lineage and s is not domain][::-1]
        returns.note_leaving(leaving, before)
        entering = [state for domain in domains for state in way_in(domain, targets, returns.remembered)]
        returns.note_entering(entering, before, part)

        exits: Steps = [partial(chart.by_part[state].exit, event_data) for state in leaving]
        if part and part.do:
            exits.append(partial(model.act, part))
        entries: Steps = [partial(chart.by_part[state].enter, event_data) for state in entering]
        entries.append(partial(model.changed, part, leaving, entering))
        return chart.state_tree(set(before).difference(leaving).union(entering)), exits, entries

    def _final_check(self, *unused: Any) -> tuple[Steps, bool]:
        """The library's final states have no result, so the model works those out as it enters them."""
        return [], False


class Chart(HierarchicalGraphMachine):
    transition_cls: Any = ChartTransition
    # The callbacks mean nothing outside an agent. Without them, another machine can load the markup.
    state_attributes: ClassVar[list[str]] = ["final"]  # type: ignore[misc]
    transition_attributes: ClassVar[list[str]] = ["source", "dest"]  # type: ignore[misc]

    def __init__(self, top: State, title: str) -> None:
        self.top = top
        self.by_name = {state.name: state for state in top.walk()}
        self.activities = {state.do for state in top.walk()}
        self.nodes = [node for state in top.walk() for node in _nodes_of(state)]
        self.has_finals = any(state.final for state in top.walk())
        self.has_regions = any(state.has_regions for state in top.walk())
        self.by_part: dict[State, ChartState] = {}
        self.declared: dict[Transition, ChartTransition] = {}
        self._scope_lock = RLock()
        # The library's own top cannot be parallel, so a machine with regions gets one more state.
        root_name = next(name for name in _numbered("machine") if name not in self.by_name)
        self.state_cls = state_cls = _state_class(_separator("".join([*self.by_name, root_name])))
        for state in top.walk():
            if state.parent or state.has_regions:
                parent = self.by_part.get(state.parent) if state.parent else None
                self.by_part[state] = state_cls(state.name or root_name, state, parent)
        self._by_full_name = {state.full_name: state for state in self.by_part.values()}
        super().__init__(
            model=None,
            states=[state for state in self.by_part.values() if len(state.steps) == 1],
            initial=root_name if top.has_regions else _first_child(top),
            auto_transitions=False,
            send_event=True,
            title=title,
            graph_engine="mermaid",
        )
        for state in top.walk():
            for transition in (*state.interrupts, *state.transitions):
                if not transition.disabled:
                    self._declare(transition)

    def _declare(self, part: Transition) -> None:
        """The library takes one fixed `dest`: the first target, or for `back` and `previous` the source."""
        source = self.by_part[part.source].full_name if part.source in self.by_part else self.wildcard_all
        dest = self.by_part[part.targets[0]].full_name if part.targets else source if part.returns else None
        self.declared[part] = transition = ChartTransition(source, dest, part, part.targets)
        for trigger in part.on or (EVERY_TICK,):
            if trigger not in self.events:
                self.events[trigger] = self.event_cls(trigger, self)
            self.events[trigger].add_transition(transition)

    def fire(self, model: ChartModel, transition: Transition) -> None:
        self.declared[transition].execute(self._event(model))

    def go_to(self, model: ChartModel, target: State, *others: State) -> None:
        """With no transition of the designer's. The top as a target starts the machine."""
        dest = self.by_part[target].full_name if target.parent else str(self.initial)
        ChartTransition(self.wildcard_all, dest, None, [target, *others]).execute(self._event(model))

    def enter_state(self, model: ChartModel, state: State) -> None:
        self.by_part[state].enter(self._event(model))

    def exit_state(self, model: ChartModel, state: State) -> None:
        self.by_part[state].exit(self._event(model))

    def place(self, model: ChartModel, states: Sequence[State]) -> None:
        """Make these the model's active states, without entering them."""
        if states and not self.has_regions:
            # What the library would set, but much sooner: a reload places a whole crowd in one frame.
            model.state = self.by_part[states[-1]].full_name
        else:
            tree: Any = self.state_tree(states)
            ChartTransition._update_model(self._event(model), tree)

    def _event(self, model: ChartModel) -> NestedEventData:
        return NestedEventData(None, None, self, model, (), {})

    def innermost_states(self, model: ChartModel) -> list[State]:
        return [self._by_full_name[name].part for name in _flattened(model.state)]

    def active_states(self, model: ChartModel) -> list[State]:
        """In written order, without the top."""
        return list(dict.fromkeys([s for leaf in self.innermost_states(model) for s in leaf.lineage[1:]]))

    def state_tree(self, states: Iterable[State]) -> dict[str, Any]:
        """The library's form for a set of active states: each name holds the names inside it."""
        tree: dict[str, Any] = {}
        for leaf in sorted([state for state in states if not state.children], key=attrgetter("order")):
            branch = tree
            for name in self.by_part[leaf].steps:
                branch = branch.setdefault(name, {})
        return tree

    def get_state(self, state: Any, hint: Any = None) -> NestedState:
        """The library walks down the hierarchy for each name, which would double the cost of a change."""
        found = self._by_full_name.get(state) if isinstance(state, str) else None
        return found or super().get_state(state, hint)

    @property
    def markup(self) -> Any:
        """The library leaves out a `dest` of None, and then cannot read its own markup."""
        markup: Any = deepcopy(super().markup)
        for transition in markup["transitions"]:
            transition.setdefault("dest", None)
        return markup

    def get_graph(self, title: str | None = None) -> Any:
        """As a model's `get_graph` in the library: `.draw(None)` gives Mermaid text."""
        return ChartGraph(self).get_graph(title)

    # The library keeps its place in the hierarchy on the machine, and agents may tick on several threads.
    def __call__(self, to_scope: Any = None) -> "Chart":
        with self._scope_lock:
            super().__call__(to_scope)
            self._scope_lock.acquire()
        return self

    def __exit__(self, *error: Any) -> None:
        super().__exit__(*error)
        self._scope_lock.release()


_charts: WeakKeyDictionary[Behaviour, dict[State, Chart]] = WeakKeyDictionary()


def chart_of(top: State, behaviour: Behaviour) -> Chart:
    charts = _charts.setdefault(behaviour, {})
    if top not in charts:
        charts[top] = Chart(top, behaviour.name)
    return charts[top]


def _nodes_of(state: State) -> list[Node]:
    parts = (part.do if isinstance(part, Transition) else part for part in parts_below(state))
    return [part for part in parts if isinstance(part, Node)]


def _first_child(state: State) -> str:
    return state.initial[0].lineage[len(state.lineage)].name


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name}{number}" for number in count(2)))


def _separator(names: str) -> str:
    """The library joins nested names with `_`. If a name holds that, the first character that none does."""
    used = set(names)
    return next(each for each in chain("_./", map(chr, count(0x21A6))) if each not in used)


@cache
def _state_class(separator: str) -> type[ChartState]:
    """The library reads the separator from the class."""
    return type(ChartState.__name__, (ChartState,), {"separator": separator})


def _flattened(names: str | list[Any]) -> list[str]:
    if isinstance(names, str):
        return [names]
    return [name for each in names for name in ((each,) if isinstance(each, str) else _flattened(each))]
