"""Runs one of the host's actions."""

from collections.abc import Callable, Generator
from functools import partial
from types import GeneratorType
from typing import Any

from py_trees.common import Status

from behave_studio.language.program import Expression, Node
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.nodes.tasks import start_task, steps_after_cleanup
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope
from behave_studio.vocabulary import NONE, is_boolean_class, refuse_unfinished, to_language


class Action(Runner):
    carried = ("steps",)
    value: Any = None
    """What it has just given, until `into` takes it."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        assert node.action is not None
        self.word = word = node.action
        self.given: tuple[tuple[str, Expression], ...] = ()
        self.conversions: tuple[tuple[str, Callable[[Any], Any]], ...] = ()
        for parameter in word.parameters:
            if (name := parameter.name) in node.arguments:
                self.given += ((name, node.arguments[name]),)
                if parameter.to_python:
                    self.conversions += ((name, parameter.to_python),)
        self.fixed = self.run.as_argument(word.context_parameter)
        self.function = partial(start_task, self.run, node) if word.runs_as == "task" else word.function
        self.steps: Generator[Any, None, Any] | None = None

    def step(self) -> Status:
        run, steps, arguments = self.run, self.steps, self.fixed
        if steps is None and self.given:
            arguments, has_fault = arguments.copy(), False
            for name, expression in self.given:
                arguments[name] = value = self.scope.read(self.node, expression)
                if value is FAULT:
                    has_fault = True
            if has_fault:
                return self.fail()
        try:
            if steps is None:
                for name, to_python in self.conversions:
                    arguments[name] = to_python(arguments[name])
                function = self.function
                outcome = function(run.body, **arguments) if arguments else function(run.body)
                if outcome is None or outcome is True:
                    self.status = SUCCESS
                    return SUCCESS
                if outcome is False:
                    self.status = FAILURE
                    return FAILURE
                if type(outcome) is GeneratorType or isinstance(outcome, Generator):
                    steps = self.steps = outcome
            if steps is not None:
                try:
                    outcome = next(steps)
                except StopIteration as finished:
                    outcome = finished.value
                else:
                    if outcome is None or outcome is RUNNING or type(outcome) is not Status:
                        self.status = RUNNING
                        return RUNNING
                    steps.close()
                self.steps = None
            if outcome is False:
                self.status = FAILURE
            else:
                self.status = SUCCESS if outcome is None or outcome is True else self.result_of(outcome)
        except Exception as error:
            self.status, self.steps = FAILURE, None
            run.fault(self.node, error)
        finally:
            run.senses.clear()
        return self.status

    def result_of(self, outcome: object) -> Status:
        if self.word.returns is NONE or type(outcome) is Status or is_boolean_class(type(outcome)):
            return _result(outcome)
        self.value = to_language(self.word.returns, outcome)
        return SUCCESS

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


class HaltFirstAction(Action):
    """Has what it takes over from halted before it starts, so that the old cleanup cannot undo its work."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        self.may_keep_running = self.word.keeps_running or self.word.wraps_generator
        if self.may_keep_running and self.word.runs_as == "call":
            self.function = self._start_after_cleanup

    def step(self) -> Status:
        if self.steps is None:
            child: Runner = self
            while isinstance(parent := child.parent, Runner) and not parent.cleans_up_with(child):
                parent.make_way_for(child, self.may_keep_running)
                child = parent
        return super().step()

    def _start_after_cleanup(self, body: Any, /, **arguments: Any) -> Any:
        outcome = self.word.function(body, **arguments)
        must_wait = self.run.cancelled_tasks and isinstance(outcome, Generator)
        return steps_after_cleanup(self.run, outcome) if must_wait else outcome


def _result(outcome: object) -> Status:
    if outcome is False or outcome is FAILURE:
        return FAILURE
    if outcome is SUCCESS:
        return SUCCESS
    if is_boolean_class(type(outcome)):
        return SUCCESS if outcome else FAILURE
    refuse_unfinished(outcome)
    raise TypeError(f"an action must return True, False, None or a finished Status, not {outcome!r}")
