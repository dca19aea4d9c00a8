"""Runs one of the host's actions."""

from collections.abc import Generator
from typing import Any

from py_trees.common import Status

from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.run import FAULT
from behave_studio.runtime.scope import Scope


class Action(Runner):
    carried = ("steps",)

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        assert node.action is not None
        self.word = word = node.action
        self.given = [(p, node.arguments[p.name]) for p in word.parameters if p.name in node.arguments]
        self.fixed: dict[str, Any] = {word.context_parameter: self.run} if word.context_parameter else {}
        self.steps: Generator[Any, None, Any] | None = None

    def step(self) -> Status:
        run, steps = self.run, self.steps
        values = [self.read(expression) for _, expression in self.given] if self.given and not steps else ()
        if values and any(value is FAULT for value in values):
            return self.fail()
        try:
            if steps is None:
                arguments = self._arguments(values) if values else self.fixed
                outcome = self.word.function(run.body, **arguments)
                if self.word.keeps_running:
                    steps = self.steps = outcome
            if steps is not None:
                try:
                    next(steps)
                except StopIteration as finished:
                    outcome, self.steps = finished.value, None
                else:
                    self.status = RUNNING
                    return RUNNING
            self.status = SUCCESS if outcome is None or outcome is True else _result(outcome)
        except Exception as error:
            self.status, self.steps = FAILURE, None
            run.fault(self.node, error)
        finally:
            run.senses.clear()
        return self.status

    def _arguments(self, values: Any) -> dict[str, Any]:
        given = zip(self.given, values, strict=True)
        return self.fixed | {p.name: p.to_python(value) if p.to_python else value for (p, _), value in given}

    def on_halt(self) -> None:
        steps, self.steps = self.steps, None
        if steps is None:
            return
        try:
            steps.close()
        except Exception as error:
            self.run.fault(self.node, error)
        finally:
            self.run.senses.clear()


def _result(outcome: object) -> Status:
    if outcome is False or outcome is FAILURE:
        return FAILURE
    if outcome is SUCCESS:
        return SUCCESS
    raise TypeError(f"an action must return True, False, None or a finished Status, not {outcome!r}")
