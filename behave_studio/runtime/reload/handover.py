"""Moves what an agent is doing from one version of its behaviour to the next.

The old version halts and exits all that will not survive; then memory moves; then new states are entered.
"""

from collections.abc import Callable, Hashable

from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Expression, Node
from behave_studio.runtime.nodes.base import RUNNING, Runner
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.trace.recorder import kept

_WAYS_TO_MATCH: tuple[Callable[[Node], Hashable], ...] = (
    lambda node: node.name,
    lambda node: node.digest,
    lambda node: node.own_digest,
    # Each action and each named tree is a kind of its own.
    lambda node: (node.kind, node.subject if kind_of(node).is_custom else ""),
)


class Handover:
    def __init__(self) -> None:
        self.afterwards: list[Callable[[], None]] = []
        self._scopes: list[tuple[Scope, Scope]] = []

    def carry_scope(self, old: Scope, new: Scope) -> None:
        self._scopes.append((old, new))

    def carry(self, old: Runner, new: Runner | None) -> None:
        if old.status is RUNNING and (new is None or not self._is_unchanged(old, new)):
            old.halt()
        if new is None:
            return
        before = old.layers()
        for layer in new.layers():
            for earlier in before:
                if type(earlier) is type(layer):
                    layer.adopt(earlier, self)
        new.status = old.status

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

    def same_params(self, expression: Expression, old: Scope, new: Scope) -> bool:
        return all(kept(old.params[name]) == kept(new.params.get(name)) for name in expression.params)

    def _is_unchanged(self, old: Runner, new: Runner) -> bool:
        if old.node.own_digest != new.node.own_digest:
            return False
        arguments = () if kind_of(old.node).reads_every_tick else old.node.arguments.values()
        return all(self.same_params(expression, old.scope, new.scope) for expression in arguments)


def _successors(old: list[Runner], new: list[Runner]) -> dict[Runner, Runner]:
    # Most of a tree is untouched by a save.
    if [runner.node.digest for runner in old] == [runner.node.digest for runner in new]:
        return dict(zip(old, new, strict=True))
    successors: dict[Runner, Runner] = {}
    unmatched = new
    for key_of in _WAYS_TO_MATCH:
        waiting: dict[Hashable, list[Runner]] = {}
        for runner in reversed(unmatched):
            waiting.setdefault(key_of(runner.node), []).append(runner)
        waiting.pop(None, None)
        for runner in old:
            if runner not in successors and (same := waiting.get(key_of(runner.node))):
                successors[runner] = same.pop()
        taken = set(successors.values())
        unmatched = [runner for runner in unmatched if runner not in taken]
    return successors
