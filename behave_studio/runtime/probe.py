"""A debugger's handle on one agent: the only code outside Agent that reaches into it."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Any

from behave_studio.explain.frame import Evaluation, Frame, QueryTable
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.loader import load_expression
from behave_studio.language.program import Expression, State
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.machine.routes import innermost_together
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS
from behave_studio.runtime.scope import Scope, plain_value
from behave_studio.runtime.trace.query_tables import QueryTables
from behave_studio.runtime.trace.recorder import Recorder
from behave_studio.runtime.variables import Params
from behave_studio.spatial.maps import Ingredient, MapValues

_WORDS_IN_A_BLOCK, _MOST_RANDOM_BLOCKS = 624, 2000
"""The Mersenne Twister makes its words a block at a time."""
_RESULTS = {"success": SUCCESS, "failure": FAILURE}


class Probe:
    def __init__(self, agent: Agent) -> None:
        self.agent, self._run = agent, agent._run

    def attach(self, listener: Callable[[Frame], None], clock: Callable[[], float] | None = None) -> None:
        """Call `listener` after each tick, in place of any other. `clock` times nodes and senses."""
        self.agent._listen(listener, clock)

    def before_deciding(self, call: Callable[[], None] | None) -> None:
        """As each tick begins, for as long as the present listener stays attached."""
        if self._run.recorder:
            self._run.recorder.on_start = call

    def detach(self) -> None:
        self.agent._listen(None)

    @property
    def time(self) -> float:
        """The game time of the agent's latest tick."""
        return self._run.time

    @property
    def restorations(self) -> int:
        """How many times the agent has gone on from a saved game."""
        return self._run.restorations

    def prepare_for_change(self) -> None:
        """Call it before writing to the agent between ticks, since a checkpoint may have yet to copy it."""
        if self.agent._before_change:
            self.agent._before_change(self.agent)

    def rename(self, name: str) -> None:
        """Set what its teammates' explanations call it."""
        self._run.name = name

    def file_scopes(self) -> dict[str, Scope]:
        """Its own under "", and each `behaviour` node's under that file's name. Later uses are numbered."""
        scopes = {"": self.agent._tree.scope}
        for use in self.agent._tree.behaviour_uses:
            names = (use.node.subject + f"#{number}" * (number > 1) for number in count(1))
            scopes[next(name for name in names if name not in scopes)] = use.body.scope
        return scopes

    def states(self) -> tuple[State, ...]:
        """The active states, outermost first."""
        return self.agent._states()

    def innermost_states(self) -> list[str]:
        """The active states with no `states` or `regions`, quickly enough to ask of a whole crowd."""
        machines = self.agent._tree.machines
        return [state.name for machine in machines for state in machine.active if not state.children]

    def entered_at(self) -> dict[str, float]:
        """By path, when each active state was entered."""
        machines = self.agent._tree.machines
        return {
            state.path: each.progress.entered_at[state.name] for each in machines for state in each.active[1:]
        }

    def map(self, name: str) -> MapValues:
        """Looks in the agent's own maps, then in those of `behaviour` nodes, running ones first."""
        tree = self.agent._tree
        uses = sorted(tree.behaviour_uses, key=lambda use: use.status is not RUNNING)
        maps = ChainMap(tree.scope.maps, *(use.body.scope.maps for use in uses))
        with self._peeking():
            return maps[name].read()

    def layer(self, name: str) -> MapValues:
        with self._peeking():
            return MapValues(self._run.whereabouts()[0], (Ingredient(name, self._run.layer(name)),))

    def evaluate(self, expression: str | Expression) -> Evaluation:
        """Raises BehaviourError. To read one often, compile it once with `load_expression`."""
        if isinstance(expression, str):
            expression = load_expression(self.agent.behaviour, expression)
        with self._peeking() as recorder:
            try:
                return recorder.evaluation(expression, self.agent._tree.scope)[1]
            except Exception as error:
                fault = Diagnostic.at(expression.span, "fault", f"`{expression.text}` failed: {error}")
                raise BehaviourError([fault]) from error

    def table(self, name: str) -> QueryTable:
        """One of the agent's own queries, as it would be worked out now."""
        with self._peeking() as recorder:
            recorder.queries = tables = QueryTables(recorder)
            tables.note(self.agent._tree.scope.queries[name])
            return tables.tables[0]

    def force(self, path: str) -> bool:
        """Move to the state with that path. False if there is none in a machine that is running."""

        def move() -> None:
            for machine, state in self._running_states(path):
                machine.force(state)

        is_found = bool(self._running_states(path))
        self.agent._between_ticks(move)
        return is_found

    def force_result(self, path: str, result: str | None) -> None:
        """From its next tick the node gives `success` or `failure` in place of running. None releases it.

        It lasts through reloads. Raises ValueError.
        """
        tree = self.agent._tree
        forced = {other: status for other, status in tree.forced.items() if other != path}
        if result is not None:
            if result not in _RESULTS:
                raise ValueError(f"a result is `success` or `failure`, not `{result}`")
            forced[path] = _RESULTS[result]
        tree.force(forced)
        if result is not None and path not in tree.forced:
            raise ValueError(f"no node that can run is at `{path}`")

    def forced_results(self) -> dict[str, str]:
        return {path: status.name.lower() for path, status in self.agent._tree.forced.items()}

    def start_in(self, names: Collection[str]) -> None:
        """A machine that has any of these starts there. One that is running moves, unless they are active."""
        names = set(names) - {state.name for state in self.states()}
        for machine in self.agent._tree.machines:
            wanted = innermost_together(each for each in machine.top.walk() if each.name in names)
            if not machine.active:
                machine.starts_in = wanted
            for state in wanted if machine.active else ():
                self.force(state.path)

    def random_position(self) -> tuple[int, int] | None:
        """Its seed, and how many 32-bit words it has drawn since. None if that cannot be worked out."""
        *block, used = self._run.random.getstate()[1]
        fresh = Random(self._run.seed)
        for blocks in range(_MOST_RANDOM_BLOCKS):
            if list(fresh.getstate()[1][:-1]) == block:
                return self._run.seed, (blocks - 1) * _WORDS_IN_A_BLOCK + used
            fresh.getrandbits(32 * _WORDS_IN_A_BLOCK)
        return None

    def move_random(self, seed: int, words: int) -> None:
        """To a `random_position`. Raises ValueError."""
        if not 0 <= words <= _MOST_RANDOM_BLOCKS * _WORDS_IN_A_BLOCK:
            raise ValueError(f"no random stream is {words} words long")
        self._run.seed = seed
        self._run.random.seed(seed)
        self._run.random.getrandbits(32 * words)

    def _running_states(self, path: str) -> list[tuple[Machine, State]]:
        running = (machine for machine in self.agent._tree.machines if machine.active)
        return [(m, state) for m in running for state in m.top.walk() if state.path == path and state.parent]

    def set_inner_param(self, inner: str, name: str, value: Any) -> None:
        """Set it in each `behaviour` node that runs the file `inner`, until a reload. None resets it."""
        scopes = [use.body.scope for use in self.agent._tree.behaviour_uses if use.node.subject == inner]
        if not (owners := [scope for scope in scopes if name in scope.definitions.params]):
            raise KeyError(f"no behaviour called `{inner}` has the param `{name}`")
        for scope in owners:
            params = _params_of(scope)
            if value is None:
                del params[name]
            else:
                params[name] = value

    @contextmanager
    def restoring_params(self) -> Iterator[None]:
        """Params that are set inside, those of `behaviour` nodes too, are put back afterwards."""
        tree = self.agent._tree
        scopes = [tree.scope, *(use.body.scope for use in tree.behaviour_uses)]
        saved = [(values, dict(values)) for scope in scopes for values in (scope.params, scope.overrides)]
        try:
            yield
        finally:
            for values, before in saved:
                values.clear()
                values.update(before)

    def stale_memory(self) -> tuple[str, ...]:
        """The keys whose initial value a reload changed, and which hold something else."""
        if not self.agent._stale_memory:
            return ()
        scope = self.agent._tree.scope
        stale = (each for each in scope.definitions.memory.values() if each.name in self.agent._stale_memory)
        return tuple(each.name for each in stale if plain_value(scope.memory[each.name]) != each.default)

    def reset_memory(self) -> None:
        """Give those keys their new initial values."""
        for name in self.stale_memory():
            del self.agent.memory[name]
        self.agent._stale_memory.clear()

    @contextmanager
    def _peeking(self) -> Iterator[Recorder]:
        """Reads made inside do not change the agent's cached senses, trace or random stream."""
        run, states = self._run, self.agent._states()
        saved = run.senses, run.recorder, run.random, run.state_began, run.list_steps
        recorder = Recorder(run, lambda frame: None)
        run.senses, run.recorder, run.random = {}, recorder, Random(0)
        run.is_peeking, run.list_steps = True, (0, 0)
        for machine in self.agent._tree.machines:
            if states and states[-1] in machine.active:
                run.state_began = machine.progress.entered_at[states[-1].name]
        try:
            yield recorder
        finally:
            run.senses, run.recorder, run.random, run.state_began, run.list_steps = saved
            run.is_peeking = False


def _params_of(scope: Scope) -> Params:
    return Params(lambda: scope)
