"""Sequences, selectors and parallels: py_trees' composites, ticked through `step`."""

import math
from collections.abc import Mapping
from typing import ClassVar, Self, TypeVar

from py_trees import composites
from py_trees.common import ParallelPolicy, Status

from behave_studio.language.program import Node
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Handover, Runner
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope

Old = TypeVar("Old")
"""A child as it was before a reload, or in a saved game."""


class InOrder(Runner):
    """Ticks children in order for as long as they give `goes_on`."""

    goes_on: ClassVar[Status]
    resumes_by_default: ClassVar[bool]
    is_shuffled: ClassVar[bool] = False
    """Calls `shuffle` on starting. Wrapping `step` instead would cost each level a stack frame."""

    def __init__(self, node: Node, scope: Scope, children: list[Runner]) -> None:
        super().__init__(node, scope, children)
        self.resumes = self.memory = not node.options.get("reactive", not self.resumes_by_default)
        self.order = children
        self.running: Runner | None = None
        self.resume_at = 0
        self.was_halted = False
        """With `resume`: it starts again at `resume_at`."""

    def step(self) -> Status:
        if self.status is RUNNING:
            first = self.resume_at if self.resumes else 0
        else:
            first = 0
            if self.is_shuffled:
                self.shuffle()
            elif self.was_halted:
                first, self.was_halted = self.resume_at, False
        status = goes_on = self.goes_on
        before = self.running
        for child in self.order[first:] if first else self.order:
            if (status := child.step()) is not goes_on:
                break
        if status is not RUNNING:
            if before is not None:
                self.running = None
                before.halt()
        elif child is not before:
            self.running = child
            if self.resumes:
                self.resume_at = self.order.index(child, first)
            if before is not None:
                before.halt()
        self.status = status
        return status

    def on_halt(self) -> None:
        self.running, self.was_halted = None, self.node.options.get("resume", False)
        super().on_halt()

    def make_way_for(self, child: Runner, may_keep_running: bool) -> None:
        # In a sequence, an action that ends at once is expected to succeed, and so to lead on to the rest.
        if self.running and self.running is not child and (may_keep_running or self.goes_on is FAILURE):
            self.running.halt()

    def remembers(self) -> bool:
        return self.node.options.get("resume", False) or super().remembers()

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        successors = handover.carry_siblings(old.runners(), self.runners())
        self.running = successors.get(old.running) if old.running else None
        self.take_place(old.order, old.resume_at, old.was_halted, successors)

    def take_place(
        self, order: list[Old], resume_at: int, was_halted: bool, successors: Mapping[Old, Runner]
    ) -> None:
        self.was_halted = was_halted and self.node.options.get("resume", False)
        if self.status is RUNNING or self.was_halted:
            self.take_order(order, successors)
            if self.resumes:
                self.resume_at = self.resume_point(order, resume_at, successors)

    def shuffle(self) -> None:
        """The order is the written one, unless a subclass shuffles it."""

    def take_order(self, order: list[Old], successors: Mapping[Old, Runner]) -> None:
        """Only a shuffled order needs carrying over."""

    def resume_point(self, order: list[Old], resume_at: int, successors: Mapping[Old, Runner]) -> int:
        left = order[resume_at:]
        if left and left[0] in successors:
            return self.order.index(successors[left[0]])
        # The running child vanished: go on with the next, or with what was written in its place.
        following = next((successors[child] for child in left if child in successors), None)
        index = self.order.index(following) if following else len(self.order)
        known = set(successors.values())
        while index and self.order[index - 1] not in known:
            index -= 1
        return index


class Sequence(InOrder, composites.Sequence):
    goes_on, resumes_by_default = SUCCESS, True


class Selector(InOrder, composites.Selector):
    goes_on, resumes_by_default = FAILURE, False


class RandomSelector(Selector):
    resumes_by_default = is_shuffled = True

    def shuffle(self) -> None:
        # A weighted shuffle: sort by exponential draws, with each child's weight as the rate.
        draws = {child: self.draw_for(child) for child in self.runners()}
        self.order = sorted((child for child in draws if draws[child] < math.inf), key=draws.__getitem__)

    def draw_for(self, child: Runner) -> float:
        written = child.node.modifiers.get("weight")
        weight = self.read(written) if written else 1.0
        if weight is FAULT or weight <= 0:
            self.run.refuse(child.node, "weight")
            return math.inf
        return self.run.random.expovariate(weight)

    def take_order(self, order: list[Old], successors: Mapping[Old, Runner]) -> None:
        self.order = [successors[child] for child in order if child in successors]

    def resume_point(self, order: list[Old], resume_at: int, successors: Mapping[Old, Runner]) -> int:
        return sum(child in successors for child in order[:resume_at])


class Utility(Selector):
    def step(self) -> Status:
        scores = {child: self.score_of(child) for child in self.runners()}
        running = self.running
        if running is not None and scores[running] <= 0:
            running.halt()
        elif running is not None and running.status is RUNNING and "inertia" in self.node.arguments:
            if (inertia := self.read(self.node.arguments["inertia"])) is FAULT:
                return self.fail()
            scores[running] += inertia
        worthwhile = [child for child, score in scores.items() if score > 0]
        self.order = sorted(worthwhile, key=scores.__getitem__, reverse=True)
        return super().step()

    def score_of(self, child: Runner) -> float:
        score: float = self.scope.read(self.node, child.node.modifiers["score"])
        if score is FAULT or score <= 0:
            self.run.refuse(child.node, "score")
            return 0.0
        return score


class Parallel(Runner, composites.Parallel):
    def __init__(self, node: Node, scope: Scope, children: list[Runner]) -> None:
        self.one_is_enough = node.options.get("until") == "any"
        self.policy = ParallelPolicy.SuccessOnOne() if self.one_is_enough else ParallelPolicy.SuccessOnAll()
        super().__init__(node, scope, children)

    def step(self) -> Status:
        resumed = self.status is RUNNING
        results = []
        for child in self.runners():  # not a comprehension, which would cost each level a stack frame
            results.append(SUCCESS if resumed and child.status is SUCCESS else child.step())
        if FAILURE in results:
            return self.fail()
        if RUNNING in results and not (self.one_is_enough and SUCCESS in results):
            self.status = RUNNING
        else:
            self.on_halt()
            self.status = SUCCESS
        return self.status

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        handover.carry_siblings(old.runners(), self.runners())


class Quorum(Parallel):
    """A `parallel` with a number after `until`. A child that has finished is not ticked again."""

    carried = ("needed",)
    needed = 0.0

    def step(self) -> Status:
        resumed = self.status is RUNNING
        if not resumed:
            self.needed = self.read(self.node.arguments["until"])
            if self.needed is FAULT:
                return self.fail()
        results = []
        for child in self.runners():
            results.append(child.status if resumed and child.status in (SUCCESS, FAILURE) else child.step())
        succeeded, running = results.count(SUCCESS), results.count(RUNNING)
        if self.run.recorder:
            self.run.because(f"it needs {self.needed:g}: {succeeded} succeeded, {running} still running")
        if succeeded < self.needed <= succeeded + running:
            self.status = RUNNING
        else:
            self.on_halt()
            self.status = SUCCESS if succeeded >= self.needed else FAILURE
        return self.status


def parallel(node: Node, scope: Scope, children: list[Runner]) -> Parallel:
    return (Quorum if node.arguments else Parallel)(node, scope, children)


class If(Runner, composites.Composite):
    def __init__(self, node: Node, scope: Scope, children: list[Runner]) -> None:
        super().__init__(node, scope, children)
        self.sides: dict[bool, Runner] = {child.node is node.children[0]: child for child in children}

    def step(self) -> Status:
        holds = self.scope.read(self.node, self.node.arguments["if"])
        if holds not in self.sides:
            return self.fail()
        if other := self.sides.get(not holds):
            other.halt()
        self.status = self.sides[holds].step()
        return self.status

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        for side, runner in old.sides.items():
            handover.carry(runner, self.sides.get(side))
