"""Runs a hand-written py_trees behaviour or subtree, from `Host.leaf`, by py_trees' own life cycle."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import py_trees
from py_trees.common import Status

from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import FAILURE, INVALID, RUNNING, SUCCESS, Handover, Runner
from behave_studio.runtime.scope import Scope

Stock = py_trees.behaviour.Behaviour


class StockLeaf(Runner):
    """Its one child is the host's behaviour. That is made, and then set up, when it is first needed."""

    def __init__(self, node: Node, scope: Scope) -> None:
        super().__init__(node, scope)
        assert node.action is not None
        self.word = node.action
        self.ready: list[Stock] = []
        """The nodes that have been set up, and not yet shut down."""
        self.is_ready = False
        self.ticked: list[Stock] = []
        """In its last tick, children first."""

    def step(self) -> Status:
        self.ticked = []
        try:
            stock = self._made()
            if not self.is_ready:
                self._set_up(stock)
            self._tick(stock)
        except Exception as error:
            self.status = FAILURE
            self.run.fault(self.node, error)
        finally:
            self.run.senses.clear()
        return self.status

    def make(self) -> None:
        self._guarded(self._made)

    def _made(self) -> Stock:
        if not self.children:
            stock = self.word.function(self.run.body)
            if not isinstance(stock, Stock):
                raise TypeError(f"a leaf's function must give a py_trees behaviour, not {stock!r}")
            if stock.parent is not None:
                raise ValueError(f"`{stock.name}` is in a tree already: make a new one in each call")
            self.children, stock.parent = [stock], self
        return self.children[0]

    def _set_up(self, stock: Stock) -> None:
        for each in stock.iterate():
            if each not in self.ready:  # an earlier try may have got part of the way
                each.setup(**self.run.setup_arguments)
                self.ready.append(each)
        self.is_ready = True

    def _tick(self, stock: Stock) -> None:
        try:
            self.ticked += stock.tick()
        except Exception:
            self._guarded(partial(stock.stop, INVALID))  # so that its next tick starts afresh
            raise
        if stock.status not in (SUCCESS, FAILURE, RUNNING):
            raise TypeError("`update` must return SUCCESS, FAILURE or RUNNING")
        self.status, self.feedback_message = stock.status, self._feedback(stock)
        self.run.because(self.feedback_message)

    def _feedback(self, stock: Stock) -> str:
        """That of its tip, or else of the nearest node above that has any."""
        speaker = stock.tip() or stock
        while speaker is not stock and speaker.parent and not speaker.feedback_message:
            speaker = speaker.parent
        return str(speaker.feedback_message or "")

    def on_halt(self) -> None:
        # A restored leaf is running before its behaviour has begun.
        if self.children and self.children[0].status is RUNNING:
            self._guarded(partial(self.children[0].stop, INVALID))

    def runners(self) -> list[Runner]:
        return []

    def release(self) -> None:
        ready, self.ready, self.is_ready = self.ready, [], False
        for each in ready:
            self._guarded(each.shutdown)

    def remembers(self) -> bool:
        return True

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        if old.word == self.word and old.children:
            self.children, self.ready, self.is_ready = old.children, old.ready, old.is_ready
            self.children[0].parent, old.ready = self, []

    def _guarded(self, call: Callable[[], object]) -> None:
        try:
            call()
        except Exception as error:
            self.run.fault(self.node, error)
        finally:
            self.run.senses.clear()

    # A hand-written tree around the agent calls these two after it has called them on the nodes below.

    def setup(self, **arguments: Any) -> None:
        if self.children:
            self.ready, self.is_ready = list(self.children[0].iterate()), True

    def shutdown(self) -> None:
        self.ready, self.is_ready = [], False
