"""Frees a copy at once. Left to the garbage collector, a few dozen of them would stall a frame."""

from collections.abc import Iterable

from behave_studio.runtime.agent import Agent


def discard(agents: Iterable[Agent]) -> None:
    """Breaks the cycles that hold most of them. No `exit` runs, and they cannot be used again."""
    for agent in agents:
        tree, run, scopes = agent._tree, agent._run, agent._tree.file_scopes()
        runners = [tree.root]
        for runner in runners:
            runners += runner.runners()
            vars(runner).clear()
        for scope in scopes:
            for held in (scope.tree_scopes, scope.machines, scope.maps, scope.queries):
                held.clear()
        run.team.leave(run)
        run.senses.clear()
