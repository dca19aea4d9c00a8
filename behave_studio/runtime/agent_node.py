"""An agent as one node of a hand-written py_trees tree."""

from collections.abc import Callable, Iterator
from typing import Any

import py_trees
from py_trees.common import Status

from behave_studio.runtime.build import RunnerTree
from behave_studio.runtime.nodes.base import INVALID, RUNNING, Runner
from behave_studio.runtime.nodes.stock_leaf import Stock, StockLeaf


class AgentNode(py_trees.behaviour.Behaviour):
    """Its tick is the agent's own. It then yields each node that was ticked, as py_trees' tools expect."""

    def __init__(
        self,
        tree: RunnerTree,
        clock: Callable[[], float],
        decide: Callable[[float], Status],
        halt: Callable[[], None],
    ) -> None:
        super().__init__(tree.scope.run.behaviour.name)
        self.clock, self._decide, self._halt = clock, decide, halt
        self._ticked: dict[Runner, None] = {}
        self.show(tree)

    def show(self, tree: RunnerTree) -> None:
        """Take this version's nodes as its own."""
        self._tree, self.children, tree.root.parent = tree, [tree.root], self
        tree.note_ticks(self._ticked)
        for leaf in tree.stock_leaves:
            leaf.make()

    def setup(self, **arguments: Any) -> None:
        """Keeps the arguments for the leaves that a reload adds."""
        self._tree.scope.run.setup_arguments = arguments

    def update(self) -> Status:
        self._ticked.clear()
        return self._decide(self.clock())

    def tick(self) -> Iterator[Stock]:
        self.status = self.update()
        ticked = list(self._ticked)
        for runner in ticked:
            runner.current_child = None
        for runner in ticked:
            parent = runner.parent
            # The tip is below the last child that runs, or else the last that ended.
            if isinstance(parent, Runner) and runner.status is not INVALID:
                earlier = parent.current_child
                if runner.status is RUNNING or earlier is None or earlier.status is not RUNNING:
                    parent.current_child = runner
        for runner in ticked:
            if isinstance(runner, StockLeaf) and runner.ticked:
                runner.current_child = runner.children[0]
                yield from runner.ticked
            yield runner
        yield self

    def tip(self) -> Stock | None:
        return None if self.status is INVALID else self._tree.root.tip() or self

    def stop(self, new_status: Status = INVALID) -> None:
        """As when a node above is halted: the agent stays in its team, and its leaves stay set up."""
        self._halt()
        self.status = new_status
        if new_status is INVALID:
            # Not by `stop`, which would terminate a second time the host's behaviours that have ended.
            for each in self._tree.root.iterate():
                if each.status is not RUNNING:
                    each.status = INVALID
