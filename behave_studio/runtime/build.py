"""Builds one agent's py_trees nodes from a compiled tree."""

from collections.abc import Callable
from functools import partial

from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes import calls, composites, leaves
from behave_studio.runtime.nodes.action import Action
from behave_studio.runtime.nodes.base import Runner
from behave_studio.runtime.nodes.modifiers import DECORATORS
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.tracer import Tracer

LEAVES: dict[str, Callable[[Node, Scope], Runner]] = {
    "action": Action,
    "check": leaves.Check,
    "wait_until": leaves.Check,
    "set": leaves.Set,
    "emit": leaves.Emit,
    "log": leaves.Log,
    "wait": leaves.Wait,
    **dict.fromkeys(("succeed", "fail", "idle"), leaves.Fixed),
}
PARENTS: dict[str, Callable[[Node, Scope, list[Runner]], Runner]] = {
    "sequence": composites.Sequence,
    "selector": composites.Selector,
    "random": composites.RandomSelector,
    "utility": composites.Utility,
    "parallel": composites.Parallel,
    "if": composites.If,
    "tree": calls.TreeUse,
    "behaviour": calls.BehaviourUse,
}


class RunnerTree:
    """One version of a behaviour, built for one agent."""

    def __init__(self, root: Node, scope: Scope) -> None:
        self.scope = scope
        self.machines: list[Machine] = []
        self.behaviour_uses: list[calls.BehaviourUse] = []
        self._outermost: list[Runner] = []
        self._is_traced = False
        self.root = self._build(root, scope)

    def trace(self, recorder: Tracer | None) -> None:
        """Shadow each node's `step` while a recorder listens, so that untraced ticks pay nothing."""
        for runner in self._outermost:
            if self._is_traced:
                del runner.step
            if recorder:
                runner.step = partial(recorder.step, runner.node, runner.step)  # type: ignore[method-assign]
        self._is_traced = recorder is not None

    def _build(self, node: Node, scope: Scope) -> Runner:
        runner: Runner
        if node.chart:
            runner = machine = Machine(node, scope)
            self.machines.append(machine)
            scope.machines.append(machine)
            machine.build_nodes(lambda inner: self._build(inner, scope))
        elif node.kind in LEAVES:
            runner = LEAVES[node.kind](node, scope)
        else:
            inside = _scope_inside(node, scope)
            runner = PARENTS[node.kind](node, scope, [self._build(child, inside) for child in node.children])
            if isinstance(runner, calls.BehaviourUse):
                self.behaviour_uses.append(runner)
        for modifier in reversed(DECORATORS) if node.modifiers or node.options else ():
            if modifier.key in node.modifiers or modifier.key in node.options:
                runner = modifier(node, scope, runner)
        self._outermost.append(runner)
        return runner


def _scope_inside(node: Node, scope: Scope) -> Scope:
    if node.definitions:
        return Scope(scope.run, node.definitions, {})
    return scope.inside_tree(node.memory) if kind_of(node).calls == "tree" else scope
