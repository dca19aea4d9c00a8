"""Builds one agent's py_trees nodes from a compiled tree."""

from collections.abc import Callable
from functools import partial

from py_trees.common import Status

from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes import calls, composites, leaves, loops
from behave_studio.runtime.nodes.action import Action
from behave_studio.runtime.nodes.base import RUNNING, SUCCESS, Runner
from behave_studio.runtime.nodes.modifiers import DECORATORS, Finally
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.tracer import Tracer

LEAVES: dict[str, Callable[[Node, Scope], Runner]] = {
    "action": Action,
    "check": leaves.Check,
    "wait_until": leaves.Check,
    "wait_for": leaves.WaitFor,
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
    "parallel": composites.parallel,
    "if": composites.If,
    "for_each": loops.ForEach,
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
        self.root = self._build(root, scope, if_disabled=RUNNING)

    def file_scopes(self) -> list[Scope]:
        """Its own, and then that of each `behaviour` node."""
        return [self.scope, *(use.body.scope for use in self.behaviour_uses)]

    def trace(self, recorder: Tracer | None) -> None:
        """Shadow each node's `step` while a recorder listens, so that untraced ticks pay nothing."""
        for runner in self._outermost:
            if self._is_traced:
                del runner.step
            if recorder:
                runner.step = partial(recorder.step, runner.node, runner.step)  # type: ignore[method-assign]
        self._is_traced = recorder is not None

    def _build(self, node: Node, scope: Scope, if_disabled: Status = SUCCESS) -> Runner:
        if node.disabled:
            return leaves.Disabled(node, scope, if_disabled)
        runner: Runner
        if node.chart:
            runner = machine = Machine(node, scope)
            self.machines.append(machine)
            scope.machines.append(machine)
            activities = {state.do for state in node.chart.walk()}
            machine.build_nodes(
                lambda each: self._build(each, scope, RUNNING if each in activities else SUCCESS)
            )
        elif node.kind in LEAVES:
            runner = LEAVES[node.kind](node, scope)
        else:
            inside = _scope_inside(node, scope)
            children = [self._build(child, inside) for child in node.children if not child.disabled]
            runner = PARENTS[node.kind](node, scope, children)
            if isinstance(runner, calls.BehaviourUse):
                self.behaviour_uses.append(runner)
        for modifier in reversed(DECORATORS) if node.modifiers or node.options or node.cleanup else ():
            if modifier.key in node.modifiers or modifier.key in node.options:
                runner = modifier(node, scope, runner)
            elif modifier is Finally and node.cleanup:
                runner = Finally(node, scope, runner).cleaning_up_with(self._build(node.cleanup, scope))
        self._outermost.append(runner)
        return runner


def _scope_inside(node: Node, scope: Scope) -> Scope:
    if node.definitions:
        return Scope(scope.run, node.definitions, {})
    if kind_of(node).loops:
        return scope.with_local(loops.item_name(node))
    return scope.inside_tree(node.memory) if kind_of(node).calls == "tree" else scope
