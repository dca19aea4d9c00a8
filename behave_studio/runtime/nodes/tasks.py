"""Runs an `async` action as an asyncio task, which looks to the tree like a generator action."""

import asyncio
from collections.abc import Coroutine, Generator
from functools import partial
from typing import Any

from behave_studio.language.program import Node
from behave_studio.runtime.run_context import RunContext


class TaskContext:
    """The `Context` of one task. That runs between ticks, so its reason is kept for the ticks to report."""

    def __init__(self, run: RunContext) -> None:
        self._run, self.reason = run, ""

    def because(self, reason: str) -> None:
        self.reason = reason

    def __getattr__(self, name: str) -> Any:
        return getattr(self._run, name)


def start_task(run: RunContext, node: Node, body: Any, /, **arguments: Any) -> Any:
    word, context = node.action, TaskContext(run)
    assert word is not None
    if word.context_parameter:
        arguments[word.context_parameter] = context
    outcome = word.function(body, **arguments)
    if not isinstance(outcome, Coroutine):  # a decorator has already run it
        return outcome
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        outcome.close()
        raise RuntimeError(
            "it is async, but no asyncio loop is running: call `tick` from inside a coroutine"
        ) from None
    earlier = set(run.cancelled_tasks) if word.halts_first else set()
    task = loop.create_task(_after(earlier, outcome) if earlier else outcome, name=word.name)
    task.add_done_callback(lambda _: outcome.close())  # it may have been cancelled before it began
    return _steps(run, node, task, context)


def steps_after_cleanup(run: RunContext, steps: Generator[Any, None, Any]) -> Generator[Any, None, Any]:
    """Holds a generator action back until the tasks that have been cancelled so far have ended."""
    for task in list(run.cancelled_tasks):
        while not task.done():
            run.because(f"it waits for {task.get_name()} to clean up")
            yield
    return (yield from steps)


async def _after(earlier: set["asyncio.Task[Any]"], action: Coroutine[Any, Any, Any]) -> Any:
    await asyncio.wait(earlier)
    return await action


def _steps(
    run: RunContext, node: Node, task: "asyncio.Task[Any]", context: TaskContext
) -> Generator[None, None, Any]:
    try:
        while not task.done():
            run.because(context.reason)
            yield
    except GeneratorExit:
        if task.done() or task.get_loop().is_closed():
            _cleaned_up(run, node, task)
        else:
            run.cancelled_tasks.add(task)
            task.add_done_callback(partial(_cleaned_up, run, node))
            task.cancel()
        raise
    run.because(context.reason)
    if task.cancelled():
        raise RuntimeError("its task was cancelled, but not by a halt")
    return task.result()


def _cleaned_up(run: RunContext, node: Node, task: "asyncio.Task[Any]") -> None:
    run.cancelled_tasks.discard(task)
    if task.done() and not task.cancelled() and isinstance(error := task.exception(), Exception):
        run.fault(node, error)
