"""The built-in nodes that have no children."""

from py_trees.common import Status

from behave_studio.language import limits
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.run_context import FAULT, QueuedEvent
from behave_studio.runtime.scope import Scope


class Fixed(Runner):
    """`succeed`, `fail` and `idle`: each gives the only result that its kind can."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        kind = kind_of(node)
        self.result = SUCCESS if kind.can_succeed else FAILURE if kind.can_fail else RUNNING

    def step(self) -> Status:
        self.status = self.result
        return self.status


class Check(Runner):
    """`check`, and `wait_until`, which runs on where `check` would fail."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        self.condition = node.arguments[node.kind]
        self.otherwise = FAILURE if kind_of(node).is_test else RUNNING

    def step(self) -> Status:
        holds = self.scope.read(self.node, self.condition)
        self.status = status = SUCCESS if holds is True else self.otherwise if holds is False else FAILURE
        return status


class Set(Runner):
    def step(self) -> Status:
        scope = self.scope
        for key, expression in self.node.arguments.items():
            if (value := self.read(expression)) is FAULT:
                return self.fail()
            scope.write(key, value)
        self.status = SUCCESS
        return SUCCESS


class Emit(Runner):
    refused_at: int | None = None
    """The last tick in which it met the limit."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        self.event = QueuedEvent(node.subject, {})

    def step(self) -> Status:
        run = self.run
        if run.emitted >= limits.EMITTED_EVENTS:
            # A loop may come here thousands of times a tick, and a report is slow to make.
            if self.refused_at != run.ticks:
                self.refused_at = run.ticks
                message = f"over the limit of {limits.EMITTED_EVENTS:,} events emitted in one tick"
                run.fault(self.node, OverflowError(message))
            return self.fail()
        run.emitted += 1
        run.inbox.append(self.event)
        self.status = SUCCESS
        return SUCCESS


class Log(Runner):
    def step(self) -> Status:
        # Worked out even when nobody listens, so that attaching a debugger changes nothing.
        if (text := self.read(self.node.arguments["log"])) is FAULT:
            return self.fail()
        if self.run.recorder:
            self.run.recorder.log(self.node, text)
        self.status = SUCCESS
        return SUCCESS


class Wait(Runner):
    carried = ("deadline",)
    deadline = 0.0

    def step(self) -> Status:
        if self.status is not RUNNING:
            if (duration := self.read(self.node.arguments["wait"])) is FAULT:
                return self.fail()
            self.deadline = self.run.time + duration
        self.status = SUCCESS if self.has_reached(self.deadline) else RUNNING
        if self.run.recorder and self.status is RUNNING:
            self.run.because(f"{self.deadline - self.run.time:.1f} s left")
        return self.status
