"""The modifiers, each a py_trees decorator around its node."""

import math
from typing import ClassVar, Self

from py_trees import decorators
from py_trees.common import Status

from behave_studio.language.kinds import MODIFIERS
from behave_studio.language.program import Node
from behave_studio.runtime.nodes.action import Action
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Handover, Runner
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope

_HOLDERS_NAMED = 4


class Modifier(Runner, decorators.Decorator):
    key: ClassVar[str]

    def __init__(self, node: Node, scope: Scope, child: Runner) -> None:
        super().__init__(node, scope, [child])
        self.inner = self.decorated = child
        self.name = self.key

    def own_value(self) -> float:
        value: float = self.scope.read(self.node, self.node.modifiers[self.key])
        return value

    def refuse(self, reason: str = "") -> Status:
        self.run.refuse(self.node, self.key, reason)
        return self.fail()

    def on_halt(self) -> None:
        self.inner.halt()

    def layers(self) -> tuple[Runner, ...]:
        return (self, *self.inner.layers())

    def step_inner(self) -> Status:
        self.status = status = self.inner.step()
        return status


class Cooldown(Modifier):
    key, carried, remembered = "cooldown", ("duration",), ("ready_at",)
    ready_at, duration = -math.inf, 0.0

    def step(self) -> Status:
        if self.status is not RUNNING:
            if not self.has_reached(self.ready_at):
                left = self.ready_at - self.run.time
                return self.refuse(f"{left:.1f} s of its cooldown are left" if self.run.recorder else "")
            self.duration = self.own_value()
            if self.duration is FAULT:
                return self.fail()
        if self.step_inner() is SUCCESS:
            self.ready_at = self.run.time + self.duration
        return self.status


class Guard(Modifier):
    """Most of a tick goes on guards that refuse, so the untraced path is inlined for speed."""

    is_rechecked: ClassVar[bool]

    def __init__(self, node: Node, scope: Scope, child: Runner) -> None:
        super().__init__(node, scope, child)
        self.condition = node.modifiers[self.key]
        self.code = self.condition.code

    def step(self) -> Status:
        was = self.status
        if was is RUNNING and not self.is_rechecked:
            return self.step_inner()
        if self.run.recorder is not None:
            return self.step_inner() if self.own_value() is True else self.refuse()
        try:
            holds = self.code.evaluate(self.scope)
        except Exception as error:
            self.run.fault(self.node, error, self.condition)
            holds = False
        if holds:
            self.status = status = self.inner.step()
            return status
        if was is not FAILURE:
            self.inner.halt()
            self.status = FAILURE
        return FAILURE


class When(Guard):
    key, is_rechecked = "when", False


class While(Guard):
    key, is_rechecked = "while", True


class Chance(Modifier):
    key, remembered, forgets_when_edited = "chance", ("is_won", "stands_until"), True
    is_won, stands_until = False, -math.inf

    def step(self) -> Status:
        if self.status is RUNNING:
            return self.step_inner()
        if self.has_reached(self.stands_until):
            every = self.node.modifiers.get("every")
            chance, duration = self.own_value(), self.read(every) if every else 0.0
            if chance is FAULT or duration is FAULT:
                return self.fail()
            self.is_won, self.stands_until = self.run.random.random() < chance, self.run.time + duration
        return self.step_inner() if self.is_won else self.refuse("the draw went against it")


class Token(Modifier):
    """It holds the token exactly while it is running."""

    key = "token"

    def __init__(self, node: Node, scope: Scope, child: Runner) -> None:
        super().__init__(node, scope, child)
        self.token: str = node.options[self.key]

    def step(self) -> Status:
        run = self.run
        if self.status is not RUNNING:
            number = self.read(self.scope.definitions.tokens[self.token])
            if number is FAULT or not run.team.take_token(self.token, run, number):
                if run.recorder and number is not FAULT:
                    run.refuse(self.node, self.key, self.shortage())
                self.status = FAILURE
                return FAILURE
        if self.step_inner() is not RUNNING:
            run.team.give_back_token(self.token, run)
        return self.status

    def on_halt(self) -> None:
        self.inner.halt()
        self.give_back()

    def give_back(self) -> None:
        self.run.team.give_back_token(self.token, self.run)

    def take_again(self) -> None:
        """For a node that was saved while it held one. As when the number is lowered, it keeps it."""
        self.run.team.take_token(self.token, self.run, math.inf)

    def shortage(self) -> str:
        holders = self.run.team.holder_names(self.token)
        if not holders:
            return f"there are no `{self.token}` tokens"
        named = ", ".join(holders[:_HOLDERS_NAMED]) + " and others" * (len(holders) > _HOLDERS_NAMED)
        if len(holders) == 1:
            return f"the only `{self.token}` token is taken, by {named}"
        return f"all {len(holders)} `{self.token}` tokens are taken, by {named}"


class Finally(Modifier):
    key = "finally"
    cleanup: Runner

    def cleaning_up_with(self, cleanup: Runner) -> Self:
        self.cleanup, cleanup.parent = cleanup, self
        self.children.append(cleanup)
        return self

    def step(self) -> Status:
        if self.step_inner() is not RUNNING:
            self.clean_up()
        return self.status

    def on_halt(self) -> None:
        self.inner.halt()
        self.clean_up()

    def cleans_up_with(self, child: Runner) -> bool:
        return child is self.cleanup

    def clean_up(self) -> None:
        recorder = self.run.recorder
        reason = recorder.reason if recorder else ""
        self.cleanup.step_to_the_end("`finally`")
        self.run.because(reason)  # the node's own, which the cleanup's step has cleared

    def adopt(self, old: Self, handover: Handover) -> None:
        super().adopt(old, handover)
        handover.carry(old.cleanup, self.cleanup)


class RewriteResult(Modifier):
    key = "result"
    REWRITES: ClassVar = {
        "invert": (FAILURE, SUCCESS),
        "success": (SUCCESS, SUCCESS),
        "failure": (FAILURE, FAILURE),
    }

    def step(self) -> Status:
        if (status := self.step_inner()) is not RUNNING:
            self.status = self.REWRITES[self.node.options["result"]][status is FAILURE]
        return self.status


class Timeout(Modifier):
    key, carried = "timeout", ("deadline",)
    deadline = 0.0

    def step(self) -> Status:
        if self.status is not RUNNING:
            if (duration := self.own_value()) is FAULT:
                return self.fail()
            self.deadline = self.run.time + duration
        return self.refuse("its time ran out") if self.has_reached(self.deadline) else self.step_inner()


class Counted(Modifier):
    """Runs its node again each time it gives the status `counts`, up to the number written."""

    carried = ("needed",)
    counts: ClassVar[Status]
    needed = 0.0

    def step(self) -> Status:
        if self.status is not RUNNING:
            self.needed = self.own_value()
            if self.needed is FAULT:
                return self.fail()
        if self.needed < 1:
            self.run.refuse(self.node, self.key, "it is to run no times")
            self.status = self.counts
        elif self.step_inner() is self.counts:
            self.needed -= 1
            if self.needed >= 1:
                self.status = RUNNING
        return self.status


class Repeat(Counted):
    key, counts = "repeat", SUCCESS


class Attempts(Counted):
    key, counts = "attempts", FAILURE


class Into(Modifier):
    key = "into"
    inner: Action

    def step(self) -> Status:
        action = self.inner
        action.value = None
        if self.step_inner() is SUCCESS:
            if action.value is None:
                if self.run.recorder and not self.run.recorder.reason:
                    self.run.because("it gave no value")
                return self.fail()
            self.scope.write(self.node.options[self.key], action.value)
        return self.status


_ALL = (Attempts, Chance, Cooldown, Finally, Into, Repeat, RewriteResult, Timeout, Token, When, While)
_BY_KEY = {each.key: each for each in _ALL}
DECORATORS = tuple(_BY_KEY[key] for key in MODIFIERS if key in _BY_KEY)
"""Outermost first."""
