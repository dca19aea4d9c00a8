"""Moves what an agent is doing from one version of its behaviour to the next.

First the old version halts and exits whatever has no successor.
Then memory moves. New states are entered last.
"""

from collections.abc import Callable, Hashable

from behave_studio.language.addresses import pair_by_keys
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node, State
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes.base import RUNNING, Runner
from behave_studio.runtime.reload.machines import MachineMove, carry_machine, plan_move
from behave_studio.runtime.scope import Scope

_WAYS_TO_MATCH: tuple[Callable[[Runner], Hashable], ...] = (
    lambda runner: runner.node.name,
    lambda runner: runner.node.digest,
    lambda runner: runner.node.own_digest,
    # Each action and each named tree is a kind of its own.
    lambda runner: (runner.node.kind, runner.node.subject if kind_of(runner.node).is_custom else ""),
)


class HandoverCache:
    """What agents have in common, and so is worked out once for a whole crowd."""

    def __init__(self) -> None:
        self.remembers: dict[Node, bool] = {}
        self.moves: dict[tuple[State, ...], MachineMove] = {}
        """By the old machine's top, the new one's, and the active states."""


class TreeHandover:
    def __init__(self, cache: HandoverCache) -> None:
        self._remembers, self._moves = cache.remembers, cache.moves
        self.afterwards: list[Callable[[], None]] = []
        self._scopes: list[tuple[Scope, Scope]] = []

    def carry_scope(self, old: Scope, new: Scope) -> None:
        self._scopes.append((old, new))

    def carry(self, old: Runner, new: Runner | None) -> None:
        if old.status is RUNNING and (new is None or not self._is_unchanged(old, new)):
            old.halt()
        if new is None:
            return
        if (remembers := self._remembers.get(old.node)) is None:
            remembers = self._remembers[old.node] = old.remembers()
        if remembers or old.status is RUNNING:
            self._carry_layers(old.layers(), new.layers())
        new.status = old.status

    def _carry_layers(self, before: tuple[Runner, ...], after: tuple[Runner, ...]) -> None:
        for layer in after:
            for earlier in before:
                if type(earlier) is type(layer):
                    layer.adopt(earlier, self)
        old, new = before[-1], after[-1]
        if type(old) is Machine and type(new) is Machine:  # `isinstance` is slow for an abstract class
            if (key := (old.top, new.top, *old.active)) not in self._moves:
                self._moves[key] = plan_move(old, new)
            carry_machine(old, new, self._moves[key], self)

    def carry_siblings(self, old: list[Runner], new: list[Runner]) -> dict[Runner, Runner]:
        """Returns the successor of each old sibling that has one."""
        successors = _successors(old, new)
        for runner in old:
            self.carry(runner, successors.get(runner))
        return successors

    def finish(self) -> None:
        for old, new in self._scopes:
            new.take_over(old)
        for step in self.afterwards:
            step()

    def _is_unchanged(self, old: Runner, new: Runner) -> bool:
        if old.node.own_digest != new.node.own_digest:
            return False
        if not old.node.arguments or kind_of(old.node).reads_every_tick:
            return True
        arguments = old.node.arguments.values()
        return all(old.scope.has_same_params(new.scope, expression) for expression in arguments)


def _successors(old: list[Runner], new: list[Runner]) -> dict[Runner, Runner]:
    # Most of a tree is untouched by a save.
    if [runner.node.digest for runner in old] == [runner.node.digest for runner in new]:
        return dict(zip(old, new, strict=True))
    return pair_by_keys(old, new, _WAYS_TO_MATCH)
