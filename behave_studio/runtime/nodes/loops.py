"""`for_each`: one child, run for each item of a list."""

from typing import Any, Self

from py_trees import composites
from py_trees.common import Status

from behave_studio.language import limits
from behave_studio.language.expressions.value_text import text_of
from behave_studio.language.kinds import DEFAULT_ITEM_NAME
from behave_studio.language.program import Node, walk
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Handover, Runner
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope


def item_name(node: Node) -> str:
    name: str = node.options.get("as", DEFAULT_ITEM_NAME)
    return name


class ForEach(Runner, composites.Composite):
    carried = ("items", "index")
    items: tuple[Any, ...] = ()
    index = 0

    def __init__(self, node: Node, scope: Scope, children: list[Runner]) -> None:
        super().__init__(node, scope, children)
        self.goes_on = FAILURE if node.options.get("until") == "any" else SUCCESS
        self.body = children[0] if children else None
        self.turn_cost = sum(1 for _ in walk(node.children[0]))

    def step(self) -> Status:
        if self.status is not RUNNING:
            if (items := self.read(self.node.arguments["for_each"])) is FAULT:
                return self.fail()
            self.items, self.index = items, 0
        status, body, items = self.goes_on, self.body, self.items
        while body and self.index < len(items):
            if not self.may_take_a_turn():
                return self.fail()
            self.name_item(body)
            if (status := body.step()) is not self.goes_on:
                break
            self.index += 1
        if self.run.recorder:
            self.run.because(self.progress())
        self.status = status
        return status

    def name_item(self, body: Runner) -> None:
        body.scope.locals[item_name(self.node)].value = self.items[self.index]

    def may_take_a_turn(self) -> bool:
        run = self.run
        if run.looped_at != run.ticks:
            run.looped_at, run.looped_nodes = run.ticks, 0
        was_within = run.looped_nodes <= limits.LOOPED_NODES
        run.looped_nodes += self.turn_cost
        if run.looped_nodes <= limits.LOOPED_NODES:
            return True
        message = f"over the limit of {limits.LOOPED_NODES:,} nodes that loops may run in one tick"
        if was_within:
            run.fault(self.node, OverflowError(message))
        else:
            run.refuse(self.node, "fault", message)
        return False

    def progress(self) -> str:
        if self.index < len(self.items):
            item = text_of(self.run.behaviour.host, self.items[self.index])
            return f"{item_name(self.node)} is {item} ({self.index + 1} of {len(self.items)})"
        return f"it went through all {len(self.items)}" if self.items else "the list is empty"

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        if old.body:
            handover.carry(old.body, self.body)
        if self.body and self.status is RUNNING and self.index < len(self.items):
            self.name_item(self.body)
