"""Agent: one body, playing one behaviour."""

import math
from collections.abc import Callable, Mapping, MutableMapping
from functools import partial
from typing import Any, TypeVar

import py_trees
from py_trees.common import Status
from transitions.extensions import HierarchicalMachine

from behave_studio.explain.frame import Frame
from behave_studio.explain.report import LatestDecision
from behave_studio.language.addresses import successors
from behave_studio.language.diagnostics import Diagnostic, did_you_mean, printable
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.program import Behaviour, Node, State
from behave_studio.runtime.agent_node import AgentNode
from behave_studio.runtime.build import RunnerTree
from behave_studio.runtime.reload.handover import HandoverCache, TreeHandover
from behave_studio.runtime.run_context import ChangeListener, RunContext
from behave_studio.runtime.saving.agents import Restoration, save_agent
from behave_studio.runtime.saving.teams import load_unclaimed
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.team import Team
from behave_studio.runtime.teams.state import QueuedEvent, SharedTypeError
from behave_studio.runtime.trace.recorder import Recorder
from behave_studio.runtime.variables import Memory, Params
from behave_studio.vocabulary import to_language

Listener = TypeVar("Listener", bound=ChangeListener)


class Agent:
    """Plays `behaviour` for `body`, which every sense and action receives as its first argument.

    `params` go on top of `preset`. With `strict`, a tick that had a fault raises it on finishing.
    With no `team`, it is a team by itself. `trace` keeps each decision for `explain`.
    """

    def __init__(
        self,
        behaviour: Behaviour,
        body: Any,
        seed: int = 0,
        *,
        preset: str | None = None,
        params: Mapping[str, Any] | None = None,
        strict: bool = False,
        team: Team | None = None,
        trace: bool = False,
    ) -> None:
        root, presets = _root_of(behaviour), behaviour.definitions.presets
        if preset is not None and preset not in presets:
            raise ValueError(_unknown(f"`{behaviour.name}` has no preset", preset, presets))
        self._team, self._owns_team = team or Team(), team is None
        if clash := self._team._state.clash(behaviour):
            raise SharedTypeError([clash])
        self._run = RunContext(behaviour, body, seed, preset, strict, self._team._state)
        self._tree = RunnerTree(behaviour, root, Scope(self._run, behaviour.definitions, {}))
        self._started_at = 0.0
        self._is_stopped = False
        self._node: AgentNode | None = None
        self._last_decision = LatestDecision() if trace else None
        if trace:
            self._listen(None)
        self._stale_memory: set[str] = set()
        self._before_change: Callable[[Agent], None] | None = None
        """Set while a checkpoint has yet to copy it."""
        self._pending: list[Callable[[], None]] | None = None
        """Changes that wait for the tick or change in progress to end. None between ticks."""
        for name, value in (params or {}).items():
            if name not in self.params:
                raise ValueError(_unknown(f"`{behaviour.name}` has no param", name, self.params))
            self.params[name] = value
        self._share_memory()
        self._run.team.join(self._run)

    @property
    def behaviour(self) -> Behaviour:
        return self._run.behaviour

    @property
    def body(self) -> Any:
        return self._run.body

    @property
    def team(self) -> Team:
        return self._team

    @property
    def preset(self) -> str | None:
        return self._run.preset

    @property
    def memory(self) -> MutableMapping[str, Any]:
        """A write is checked against the key's type and bounds."""
        return Memory(lambda: self._tree.scope)

    @property
    def params(self) -> MutableMapping[str, Any]:
        """A write is checked, and outlasts reloads; `del` goes back to the file's value."""
        return Params(lambda: self._tree.scope)

    @property
    def faults(self) -> list[Diagnostic]:
        """The first fault at each place."""
        return list(self._run.faults)

    @property
    def active_states(self) -> tuple[str, ...]:
        """In written order, parents first."""
        return tuple(state.name for state in self._states())

    @property
    def charts(self) -> tuple[HierarchicalMachine, ...]:
        """One for each of its machines, outermost first, to read or draw. Other agents share them."""
        return tuple(machine.chart for machine in self._tree.machines)

    def _states(self) -> tuple[State, ...]:
        return tuple(state for machine in self._tree.machines for state in machine.active[1:])

    def send(self, event: str, /, **fields: Any) -> None:
        """Queue an event for the next tick. A field left out reads as 0, false, empty text or none."""
        events = self._run.behaviour.events
        if event not in events:
            raise ValueError(_unknown("there is no event", event, events))
        if fields:
            types = {parameter.name: parameter.type for parameter in events[event].parameters}
            for name, value in fields.items():
                if name not in types:
                    raise ValueError(_unknown(f"the event `{event}` has no field", name, types))
                fields[name] = to_language(types[name], value)
        self._run.inbox.append(QueuedEvent(event, fields))

    def tick(self, now: float) -> Status:
        """Decide once, at `now` game seconds, which must never decrease."""
        run = self._run
        if self._before_change:
            self._before_change(self)
        if self._pending is not None:
            raise RuntimeError("an agent cannot be ticked from inside its own tick")
        if not math.isfinite(now) or (now < run.time - TOLERANCE and run.ticks):
            raise ValueError(f"`now` must be finite and never decrease, but it went from {run.time} to {now}")
        now = float(now)
        if not run.ticks:
            run.time = self._started_at = now
            written_at = self._tree.scope.written_at
            written_at.update(dict.fromkeys(run.written_before_start & written_at.keys(), now))
        elif now < run.time:
            now = run.time
        run.dt, run.time, run.state_began = now - run.time, now, self._started_at
        run.ticks += 1
        run.senses.clear()
        if run.inbox or run.emitted:
            run.events, run.inbox, run.emitted, run.team_events = run.inbox, [], 0, 0
        if self._is_stopped:
            self._is_stopped = False
            run.team.join(run)
            load_unclaimed(run)
        self._pending = []
        try:
            if run.recorder and run.recorder.on_start:
                run.recorder.on_start()
            status = self._tree.root.step()
            if run.recorder:
                run.recorder.finish(self._states(), self._tree.scope.memory, self._tree.scope.params)
        finally:
            run.events = ()
            if self._pending or run.strict_error is not None:
                self._apply_pending()
            self._pending = None
        return status

    def explain(self) -> str:
        """The last decision in words: what it does, and why not each thing that came before that."""
        if self._last_decision is None:
            raise RuntimeError("`explain` needs an agent that was made with `trace=True`")
        return "\n".join(map(printable, self._last_decision.lines(self.behaviour.name)))

    def _listen(
        self, listener: Callable[[Frame], None] | None, clock: Callable[[], float] | None = None
    ) -> None:
        """Give each tick's frame to a debugger, or to none. The agent's own trace goes on either way."""
        listeners = [each for each in (self._last_decision and self._last_decision.update, listener) if each]

        def tell(frame: Frame) -> None:
            for each in listeners:
                each(frame)

        self._run.recorder = Recorder(self._run, tell, clock) if listeners else None
        self._tree.trace(self._run.recorder)

    def on_change(self, listener: Listener) -> Listener:
        """Call `listener(left, entered)` after each change of state, with the states' names in that order."""
        if not callable(listener):
            raise TypeError(f"`on_change` takes a function of `left` and `entered`, not {listener!r}")
        self._run.change_listeners += (listener,)
        return listener

    def as_behaviour(self, clock: Callable[[], float]) -> py_trees.behaviour.Behaviour:
        """The agent as a py_trees behaviour, with its nodes below it. `clock()` gives game seconds."""
        if not callable(clock):
            raise TypeError(f"`clock` must be a function that gives game seconds, not {clock!r}")
        if self._node is None:
            halt = partial(self._between_ticks, lambda: self._tree.root.halt())
            self._node = AgentNode(self._tree, clock, self.tick, halt)
        self._node.clock = clock
        return self._node

    def reload(self, behaviour: Behaviour) -> None:
        """Go on with a new version, keeping all that it still has a place for."""
        self._check_version(behaviour)
        self._reload(behaviour, None, HandoverCache())

    def _check_version(self, behaviour: Behaviour) -> None:
        host = self.behaviour.host.name
        if behaviour.host.name != host:
            raise ValueError(f"this agent's host is `{host}`, not `{behaviour.host.name}`")
        if clash := self._run.team.clash(behaviour, replaces=self.behaviour):
            raise SharedTypeError([clash])

    def _reload(self, behaviour: Behaviour, prepared: RunnerTree | None, cache: HandoverCache) -> None:
        self._between_ticks(
            partial(self._change_to, behaviour, prepared or self._build_tree(behaviour), cache)
        )

    def _build_tree(self, behaviour: Behaviour) -> RunnerTree:
        """For a new version. It changes nothing, so it may be done many ticks ahead."""
        scope = Scope(self._run, behaviour.definitions, self._tree.scope.overrides)
        return RunnerTree(behaviour, _root_of(behaviour), scope)

    def _change_to(self, behaviour: Behaviour, new: RunnerTree, cache: HandoverCache) -> None:
        run, old = self._run, self._tree
        if new.scope.overrides is not old.scope.overrides:  # it has been restored since
            new = self._build_tree(behaviour)
        new.scope.set_params()  # which may have been written since
        moved = successors(run.behaviour, behaviour) if old.forced else {}
        run.behaviour, events = behaviour, behaviour.events
        if not self._is_stopped:
            run.team.join(run)
        handover = TreeHandover(cache)
        handover.afterwards.append(self._share_memory)
        handover.carry_scope(old.scope, new.scope)
        handover.carry(old.root, new.root)
        self._take_tree(new, {moved[path]: result for path, result in old.forced.items() if path in moved})
        run.inbox = [
            each.as_known_by(events[each.name]) if each.name in events else each for each in run.inbox
        ]
        handover.finish()
        before = old.scope.definitions.memory
        for name, variable in behaviour.definitions.memory.items():
            if name in before and before[name].default != variable.default:
                self._stale_memory.add(name)

    def _take_tree(self, new: RunnerTree, forced: Mapping[str, Status]) -> None:
        self._tree.shut_down_leaves()  # those that have no successor
        self._tree = new
        if forced:
            new.force(forced)
        if self._node:
            self._node.show(new)
        if recorder := self._run.recorder:
            recorder.clear()
            new.trace(recorder)

    def _share_memory(self) -> None:
        if self.behaviour.shared_keys:
            shared, host = self._run.team.memory, self.behaviour.host
            for scope in self._tree.file_scopes():
                shared.connect(host, scope.definitions, scope.memory, scope.written_at)
            load_unclaimed(self._run)

    def save(self) -> dict[str, Any]:
        """All that it is doing and remembers, as JSON data. Raises ValueError for what cannot be saved."""
        self._refuse_inside_tick("saved")
        return save_agent(self._tree, self._started_at, self._is_stopped, self._owns_team)

    def restore(self, data: Any) -> None:
        """Go on from what `save` gave. Damaged or newer data raises ValueError, and changes nothing."""
        self._refuse_inside_tick("restored")
        restoration = Restoration(self._run, _root_of(self.behaviour), data, self._owns_team)
        self._between_ticks(partial(self._go_on_from, restoration))

    def _go_on_from(self, restoration: Restoration) -> None:
        run, saved = self._run, restoration.saved
        self._tree.abandon()
        self._take_tree(restoration.tree, self._tree.forced)
        self._started_at, self._is_stopped, self._stale_memory = saved.started_at, saved.is_stopped, set()
        if saved.is_stopped:
            run.team.leave(run)
        else:
            run.team.join(run)
        if self._owns_team and run.team.members.keys() <= {run}:
            run.team.memory.reset()  # for shared keys that the save does not have
        self._share_memory()
        restoration.apply()
        if self._last_decision:
            self._last_decision.clear()

    def _refuse_inside_tick(self, done: str) -> None:
        if self._pending is not None:
            raise RuntimeError(f"an agent cannot be {done} from inside its own tick")

    def stop(self) -> None:
        """Halt what runs, exit its states and leave the team.

        A later tick starts afresh, with the same memory and team.
        """
        self._between_ticks(self._halt)

    def _halt(self) -> None:
        self._tree.root.halt()
        self._tree.shut_down_leaves()
        self._run.team.leave(self._run)
        self._is_stopped = True

    def _between_ticks(self, change: Callable[[], None]) -> None:
        """The host's code may ask for a change from inside a tick, or from inside another change."""
        if self._before_change:
            self._before_change(self)
        if self._pending is None:
            self._pending = [change]
            self._apply_pending()
        else:
            self._pending.append(change)

    def _apply_pending(self) -> None:
        run = self._run
        try:
            while self._pending:
                run.senses.clear()
                self._pending.pop(0)()
        finally:
            error, run.strict_error, self._pending = run.strict_error, None, None
        if error is not None:
            raise error


def _root_of(behaviour: Behaviour) -> Node:
    if behaviour.root is None:
        raise ValueError(f"`{behaviour.name}` is a library: it has no `tree` or `machine` to run")
    return behaviour.root


def _unknown(subject: str, name: str, known: Mapping[str, Any]) -> str:
    help = did_you_mean(name, known) or f"there are {', '.join(known) or 'none'}"
    return f"{subject} called `{name}`: {help}"
