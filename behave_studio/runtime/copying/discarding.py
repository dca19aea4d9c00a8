"""Frees a copy at once. Left to the garbage collector, a few dozen of them would stall a frame."""

from collections.abc import Iterable

from behave_studio.runtime.agent import Agent


def discard(agents: Iterable[Agent]) -> None:
    """Breaks the cycles that hold most of them. No `exit` runs, and they cannot be used again."""
    for agent in agents:
        run = agent._run
        agent._tree.take_apart()
        run.team.leave(run)
        run.senses.clear()
