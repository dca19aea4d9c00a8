"""The base of every running node."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Protocol, Self
from uuid import uuid4

import py_trees
from py_trees.common import BlackBoxLevel, Status

from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.program import Expression, Node
from behave_studio.runtime.scope import Scope

SUCCESS, FAILURE, RUNNING, INVALID = Status.SUCCESS, Status.FAILURE, Status.RUNNING, Status.INVALID


class Handover(Protocol):
    """What a node calls during a reload, to move the progress of the nodes below it."""

    afterwards: list[Callable[[], None]]
    """Run once memory has moved."""

    def carry(self, old: "Runner", new: "Runner | None") -> None: ...
    def carry_siblings(self, old: list["Runner"], new: list["Runner"]) -> dict["Runner", "Runner"]: ...
    def carry_scope(self, old: Scope, new: Scope) -> None: ...


class Runner(py_trees.behaviour.Behaviour):
    """A py_trees behaviour whose tick is a plain call, `step`, and which is halted only while it runs.

    The stock `tick` and `stop` chain generators and format log text, which costs more than most nodes do.
    The stock `__init__` is skipped too. Attributes that only py_trees' tools read are made on first use.
    """

    carried: ClassVar[tuple[str, ...]] = ()
    """The attributes that hold its progress while it runs. A reload moves them to the new version, and a
    saved game holds, by name, those whose class gives them a number or a boolean to start with."""
    remembered: ClassVar[tuple[str, ...]] = ()
    """The same for those that also matter between its runs."""
    forgets_when_edited: ClassVar[bool] = False

    feedback_message = ""
    blackbox_level = BlackBoxLevel.NOT_A_BLACKBOX
    current_child: py_trees.behaviour.Behaviour | None = None
    id: Any = cached_property(lambda self: uuid4())
    qualified_name: Any = cached_property(lambda self: f"{type(self).__qualname__}/{self.name}")
    blackboards: Any = cached_property(lambda self: [])
    iterator: Any = cached_property(lambda self: self.tick())
    logger: Any = cached_property(lambda self: py_trees.logging.Logger(self.name))

    def __init__(self, node: Node, scope: Scope, children: Sequence["Runner"] = ()) -> None:
        self.node, self.scope, self.run = node, scope, scope.run
        self.name, self.status, self.parent = node.label, INVALID, None
        self.children = list(children)
        for child in children:
            child.parent = self

    @abstractmethod
    def step(self) -> Status:
        """Tick once, and keep the result in `status`."""

    def step_to_the_end(self, place: str) -> None:
        """Where a node may not keep running. Loading cannot see that a function returns a generator."""
        if self.step() is RUNNING:
            culprit = self
            while running := [child for child in culprit.runners() if child.status is RUNNING]:
                culprit = running[0]
            self.halt()
            self.run.fault(culprit.node, RuntimeError(f"it keeps running, but {place} must end at once"))

    def halt(self) -> None:
        if self.status is RUNNING:
            self.status = INVALID
            if self.run.recorder:
                self.run.recorder.halted(self.node)
            self.on_halt()

    def on_halt(self) -> None:
        for child in self.runners():
            child.halt()

    def make_way_for(self, child: "Runner", may_keep_running: bool) -> None:
        """An action below `child` is about to start. Halt now what would be halted after it had."""

    def cleans_up_with(self, child: "Runner") -> bool:
        """Such a child runs because something has ended, so it takes over from nothing."""
        return False

    def runners(self) -> list["Runner"]:
        return self.children  # type: ignore[return-value]

    def layers(self) -> tuple["Runner", ...]:
        """The runners of its one node: the modifiers from the outermost in, and then the node's own."""
        return (self,)

    def remembers(self) -> bool:
        """Whether it, or anything below it, holds something for `adopt` to take while it is not running."""
        return bool(self.remembered) or any(child.remembers() for child in self.runners())

    def adopt(self, old: Self, handover: Handover) -> None:
        """Copy the progress of this node's last version. If the node changed, that is already halted."""
        self.status = old.status
        forgets = self.forgets_when_edited and old.node.own_digest != self.node.own_digest
        for attribute in self.carried if forgets else self.carried + self.remembered:
            setattr(self, attribute, getattr(old, attribute))

    def read(self, expression: Expression) -> Any:
        return self.scope.read(self.node, expression)

    def has_reached(self, deadline: float) -> bool:
        return self.run.time >= deadline - TOLERANCE

    def fail(self) -> Status:
        self.on_halt()
        self.status = FAILURE
        return FAILURE

    def tick(self) -> Iterator[py_trees.behaviour.Behaviour]:
        self.update()
        yield self

    def tip(self) -> py_trees.behaviour.Behaviour | None:
        if self.status is INVALID:
            return None
        return (self.current_child and self.current_child.tip()) or self

    def update(self) -> Status:
        return self.step()

    def stop(self, new_status: Status = INVALID) -> None:
        self.halt()
        self.status = new_status
