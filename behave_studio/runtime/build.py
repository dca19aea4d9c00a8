"""Builds one agent's py_trees nodes from a compiled tree."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MethodType
from typing import Any

from py_trees.common import Status

from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node
from behave_studio.runtime.machine.chart import chart_of
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes import calls, composites, leaves, loops
from behave_studio.runtime.nodes.action import Action, HaltFirstAction
from behave_studio.runtime.nodes.base import RUNNING, SUCCESS, Runner
from behave_studio.runtime.nodes.modifiers import DECORATORS, Finally, Modifier, Token
from behave_studio.runtime.nodes.stock_leaf import StockLeaf
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.tracer import Tracer


def _action(node: Node, scope: Scope) -> Runner:
    assert node.action is not None
    if node.action.runs_as == "py_trees":
        return StockLeaf(node, scope)
    return (HaltFirstAction if node.action.halts_first else Action)(node, scope)


LEAVES: dict[str, Callable[[Node, Scope], Runner]] = {
    "action": _action,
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

    def __init__(self, behaviour: Behaviour, root: Node, scope: Scope) -> None:
        self._behaviour, self.scope = behaviour, scope
        self.machines: list[Machine] = []
        self.behaviour_uses: list[calls.BehaviourUse] = []
        self._outermost: list[Runner] = []
        self.stock_leaves: list[StockLeaf] = []
        self._recorder: Tracer | None = None
        self._ticked: dict[Runner, None] | None = None
        self.forced: Mapping[str, Status] = {}
        """By path, the nodes that give a debugger's result in place of running."""
        self.root = self._build(root, scope, if_disabled=RUNNING)

    def file_scopes(self) -> list[Scope]:
        """Its own, and then that of each `behaviour` node."""
        return [self.scope, *(use.body.scope for use in self.behaviour_uses)]

    def trace(self, recorder: Tracer | None) -> None:
        self._unshadow_steps()
        self._recorder = recorder
        self._shadow_steps()

    def force(self, results: Mapping[str, Status]) -> None:
        """In place of those forced before. A path that has no runner, as when it is disabled, is dropped."""
        self._unshadow_steps()
        paths = (runner.node.path for runner in self._outermost)
        self.forced = {path: results[path] for path in paths if path in results}
        self._shadow_steps()

    def note_ticks(self, ticked: dict[Runner, None]) -> None:
        """From now on each runner adds itself to `ticked` as its step ends. Call it once."""
        self._unshadow_steps()
        self._ticked = ticked
        self._shadow_steps()

    def _unshadow_steps(self) -> None:
        for outermost in self._outermost:
            if self._recorder or outermost.node.path in self.forced:
                del outermost.step

    def _shadow_steps(self) -> None:
        """Only while something listens or forces, so that other ticks pay nothing.

        Noting adds no stack frame to tracing, which leaves none to spare at the limit of nesting.
        """
        for outermost in self._outermost:
            note = None
            if self._ticked is not None:
                note = partial(self._ticked.setdefault, outermost)
                for runner in outermost.layers():
                    runner.step = partial(_noted_step, runner, self._ticked)  # type: ignore[method-assign]
                    if isinstance(runner, Modifier):
                        runner.step_inner = partial(_noted_step_inner, runner, self._ticked)  # type: ignore[method-assign]
            own_step: Callable[[], Status] = MethodType(type(outermost).step, outermost)
            if result := self.forced.get(outermost.node.path):
                outermost.step = own_step = partial(_forced_step, outermost, result)  # type: ignore[method-assign]
            if self._recorder:
                outermost.step = partial(self._recorder.step, outermost.node, own_step, note)  # type: ignore[method-assign]

    def abandon(self) -> None:
        """Halt the host's actions and give back the tokens, but run no `exit` or `finally`."""
        for outermost in self._outermost:
            *modifiers, core = outermost.layers()
            if core.node.action:
                core.halt()
            for each in modifiers:
                if isinstance(each, Token) and each.status is RUNNING:
                    each.give_back()

    def shut_down_leaves(self) -> None:
        for leaf in self.stock_leaves:
            leaf.release()

    def is_read_by_a_map(self) -> bool:
        """After a reload, a running action may hold a map that was deleted, and so did not move on."""
        return any(each.is_bound_to(scope) for scope in self.file_scopes() for each in scope.maps.values())

    def take_apart(self) -> None:
        """Breaks its cycles, so that it is freed at once. Nothing is halted, and it cannot be used again."""
        for scope in self.file_scopes():
            for held in (scope.tree_scopes, scope.machines, scope.maps, scope.queries):
                held.clear()
        runners = [self.root]
        for runner in runners:
            runners += runner.runners()
            vars(runner).clear()

    def _build(self, node: Node, scope: Scope, if_disabled: Status = SUCCESS) -> Runner:
        if node.disabled:
            return leaves.Disabled(node, scope, if_disabled)
        runner: Runner
        if node.chart:
            runner = machine = Machine(node, scope, chart_of(node.chart, self._behaviour))
            self.machines.append(machine)
            scope.machines.append(machine)
            activities = machine.chart.activities
            machine.build_nodes(
                lambda each: self._build(each, scope, RUNNING if each in activities else SUCCESS)
            )
        elif node.kind in LEAVES:
            runner = LEAVES[node.kind](node, scope)
            if type(runner) is StockLeaf:  # `isinstance` is slow for an abstract class
                self.stock_leaves.append(runner)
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


def untraced_attributes(runner: Runner) -> dict[str, Any]:
    """As they would be with no recorder. A forced result stays."""
    attributes = vars(runner)
    if (step := attributes.get("step")) and step.func is not _forced_step:
        attributes = attributes | {"step": (own_step := step.args[1])}
        if type(own_step) is MethodType:
            del attributes["step"]
    return attributes


def _forced_step(runner: Runner, result: Status) -> Status:
    runner.halt()
    reason = f"it is forced to {'succeed' if result is SUCCESS else 'fail'}"
    runner.run.refuse(runner.node, "forced", reason)
    runner.status = result
    return result


def _noted_step(runner: Runner, ticked: dict[Runner, None]) -> Status:
    status = type(runner).step(runner)
    ticked[runner] = None
    return status


def _noted_step_inner(modifier: Modifier, ticked: dict[Runner, None]) -> Status:
    modifier.status = status = type(modifier.inner).step(modifier.inner)
    ticked[modifier.inner] = None
    return status


def _scope_inside(node: Node, scope: Scope) -> Scope:
    if node.definitions:
        return Scope(scope.run, node.definitions, {})
    if (kind := kind_of(node)).loops:
        return scope.with_local(loops.item_name(node))
    return scope.inside_tree(node.memory) if kind.calls == "tree" else scope
