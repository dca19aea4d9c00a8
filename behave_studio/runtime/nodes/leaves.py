"""The built-in nodes that have no children."""

from py_trees.common import Status

from behave_studio.language import limits
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import FAILURE, INVALID, RUNNING, SUCCESS, Runner
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.teams.state import QueuedEvent


class Fixed(Runner):
    """`succeed`, `fail` and `idle`: each gives the only result that its kind can."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        kind = kind_of(node)
        self.result = SUCCESS if kind.can_succeed else FAILURE if kind.can_fail else RUNNING

    def step(self) -> Status:
        self.status = self.result
        return self.status


class Disabled(Runner):
    """Stands where a disabled node cannot be left out: as the root, in a machine, or after `finally`."""

    def __init__(self, node: Node, scope: Scope, result: Status) -> None:
        super().__init__(node, scope)
        self.result = result

    def step(self) -> Status:
        self.status = self.result
        return self.status

    def halt(self) -> None:
        self.status = INVALID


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
        for key, expression in self.node.arguments.items():
            if (value := self.read(expression)) is FAULT:
                return self.fail()
            self.scope.write(key, value)
        self.status = SUCCESS
        return SUCCESS


class Emit(Runner):
    refused_at: int | None = None
    """The last tick in which it met the limit."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        self.event = QueuedEvent(node.subject, {})
        self.is_for_team = node.options.get("to") == "team"

    def step(self) -> Status:
        run = self.run
        if run.emitted >= limits.EMITTED_EVENTS:
            # A loop may come here thousands of times a tick, and a report is slow to make.
            if self.refused_at != run.ticks:
                self.refused_at = run.ticks
                message = f"over the limit of {limits.EMITTED_EVENTS:,} events emitted in one tick"
                run.fault(self.node, OverflowError(message))
            return self.fail()
        event = self.event
        if self.node.arguments:
            event = QueuedEvent(
                event.name, {key: self.read(each) for key, each in self.node.arguments.items()}
            )
            if any(value is FAULT for value in event.fields.values()):
                return self.fail()
        run.emitted += 1
        if self.is_for_team:
            return self.tell_team(event)
        run.inbox.append(event)
        self.status = SUCCESS
        return SUCCESS

    def tell_team(self, event: QueuedEvent) -> Status:
        run = self.run
        if run.recorder:
            run.recorder.told_team(event.name, event.fields)
        if overflowed := run.team.send(event, run):
            message = (
                f"{overflowed[0].name} is over the limit of {limits.WAITING_TEAM_EVENTS:,} waiting team "
                "events, and gets no more until it ticks; `stop` an agent that is out of play"
            )
            run.fault(self.node, OverflowError(message))
            return self.fail()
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


class WaitFor(Runner):
    def step(self) -> Status:
        run, name, condition = self.run, self.node.subject, self.node.arguments.get("where")
        self.status, has_come, outer_event = RUNNING, False, run.handled_event
        for event in run.events:
            if event.name == name:
                has_come, run.handled_event = True, event
                holds = self.read(condition) if condition else True
                if holds is not False:
                    self.status = FAILURE if holds is FAULT else SUCCESS
                    break
        run.handled_event = outer_event
        if run.recorder:
            run.because(f"a {name} event came" if has_come else f"no {name} event came")
        return self.status
