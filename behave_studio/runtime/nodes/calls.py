"""The nodes whose child has a scope of its own: a named tree, and another behaviour."""

from typing import Self

from py_trees import decorators
from py_trees.common import Status

from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import RUNNING, Handover, Runner
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope, clamped


class TreeUse(Runner, decorators.Decorator):
    def __init__(self, node: Node, scope: Scope, children: list[Runner]) -> None:
        super().__init__(node, scope, children)
        self.body = self.decorated = children[0]

    def step(self) -> Status:
        self.status = status = self.body.step()
        return status

    def remembers(self) -> bool:
        return bool(self.node.memory or self.node.definitions) or super().remembers()

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        if old.node.subject == self.node.subject:
            handover.carry_scope(old.body.scope, self.body.scope)
            handover.carry(old.body, self.body)


class BehaviourUse(TreeUse):
    def step(self) -> Status:
        if self.status is not RUNNING and self.node.arguments:
            inner = self.body.scope
            for name, expression in self.node.arguments.items():
                if (value := self.read(expression)) is FAULT:
                    return self.fail()
                inner.overrides[name] = clamped(inner.definitions.params[name], value)
            inner.set_params()
        return super().step()

    def adopt(self, old: Self, handover: Handover) -> None:
        if old.status is RUNNING:
            self.body.scope.overrides.update(old.body.scope.overrides)
            self.body.scope.set_params()
        super().adopt(old, handover)
