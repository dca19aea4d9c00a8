"""Times YAML trees against the same trees written by hand on stock py_trees.

Both sides call the same senses and actions, and must end with the same count of each call.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import EternalGuard
from race import FRAME_SECONDS, agent_of, race, require_same_work
from verdict import Verdict

from behave_studio import Host

CHOICES = 10
JOB_TICKS = 3


@dataclass
class Body:
    frame: int = 0
    reads: int = 0
    deeds: Counter[str] = field(default_factory=Counter)


host = Host("benchmark")


def add_senses(choice: int) -> tuple[Callable[[Body], bool], Callable[[Body], float]]:
    """Each choice has a pair of its own, so that no reading is shared. The last choice always holds."""

    def sees(me: Body) -> bool:
        me.reads += 1
        return choice == CHOICES - 1 or (me.frame // 8 + choice) % 4 != 0

    def distance(me: Body) -> float:
        me.reads += 1
        return 2.0 if choice in (CHOICES - 1, me.frame // 8 % 25) else 9.0

    sees.__name__, distance.__name__ = f"sees_{choice}", f"distance_{choice}"
    return host.sense(sees), host.sense(distance)


SEES, DISTANCE = zip(*map(add_senses, range(CHOICES)), strict=True)


@host.action
def act(me: Body, deed: str) -> None:
    me.deeds[deed] += 1


@host.action
def job(me: Body, deed: str) -> Iterator[None]:
    for _ in range(JOB_TICKS - 1):
        act(me, deed)
        yield
    act(me, deed)


class Sees(Behaviour):
    def __init__(self, body: Body, choice: int) -> None:
        super().__init__(f"sees {choice}")
        self.body, self.sees = body, SEES[choice]

    def update(self) -> Status:
        return Status.SUCCESS if self.sees(self.body) else Status.FAILURE


class IsNear(Behaviour):
    def __init__(self, body: Body, choice: int) -> None:
        super().__init__(f"is near {choice}")
        self.body, self.distance = body, DISTANCE[choice]

    def update(self) -> Status:
        return Status.SUCCESS if self.distance(self.body) < 5 else Status.FAILURE


class Act(Behaviour):
    def __init__(self, body: Body, deed: str) -> None:
        super().__init__(deed)
        self.body = body

    def update(self) -> Status:
        act(self.body, self.name)
        return Status.SUCCESS


class Job(Act):
    def initialise(self) -> None:
        self.ticks_left = JOB_TICKS

    def update(self) -> Status:
        act(self.body, self.name)
        self.ticks_left -= 1
        return Status.RUNNING if self.ticks_left else Status.SUCCESS


Twins = tuple[dict[str, Any], Behaviour]
"""One tree: as YAML holds it, and on stock py_trees."""


def priorities(body: Body) -> Twins:
    written = [
        {
            "sequence": [{"check": f"sees_{n}"}, {"check": f"distance_{n} < 5"}, {"job": f"job {n}"}],
            "reactive": True,
        }
        for n in range(CHOICES)
    ]
    stock = [
        Sequence("choice", False, [Sees(body, n), IsNear(body, n), Job(body, f"job {n}")])
        for n in range(CHOICES)
    ]
    return {"selector": written}, Selector("root", False, stock)


def guarded(body: Body) -> Twins:
    def guard(n: int) -> Behaviour:
        return EternalGuard("guard", Job(body, f"job {n}"), lambda: SEES[n](body) and DISTANCE[n](body) < 5)

    written = [{"job": f"job {n}", "while": f"sees_{n} and distance_{n} < 5"} for n in range(CHOICES)]
    return {"selector": written}, Selector("root", False, [guard(n) for n in range(CHOICES)])


def routine(body: Body) -> Twins:
    deeds = [f"step {n}" for n in range(20)]
    stock = Sequence("root", True, [Act(body, deed) for deed in deeds])
    return {"sequence": [{"act": deed} for deed in deeds]}, stock


def nested(body: Body) -> Twins:
    written: dict[str, Any] = {"job": "innermost"}
    stock: Behaviour = Job(body, "innermost")
    for n in range(5):
        written = {
            "selector": [{"check": f"distance_{n} < 5"}, {"sequence": [{"act": f"level {n}"}, written]}]
        }
        inner = Sequence("level", True, [Act(body, f"level {n}"), stock])
        stock = Selector("level", False, [IsNear(body, n), inner])
    return written, stock


def side_by_side(body: Body) -> Twins:
    written = [{"sequence": [{"act": f"start {n}"}, {"job": f"job {n}"}]} for n in range(4)]
    stock = [Sequence("lane", True, [Act(body, f"start {n}"), Job(body, f"job {n}")]) for n in range(4)]
    return {"parallel": written}, Parallel("root", ParallelPolicy.SuccessOnAll(), stock)


SHAPES = {
    "a selector of ten reactive sequences of two checks and an action": priorities,
    "a selector of ten guarded actions": guarded,
    "a sequence of twenty instant actions": routine,
    "selectors and sequences ten levels deep": nested,
    "a parallel of four sequences": side_by_side,
}


def compare(what: str, shape: Callable[[Body], Twins]) -> Verdict:
    our_body, their_body = Body(), Body()
    written, stock = shape(their_body)
    agent = agent_of(json.dumps({"tree": written}), host, our_body)

    def ours(frame: int) -> None:
        our_body.frame = frame
        agent.tick(frame * FRAME_SECONDS)

    def theirs(frame: int) -> None:
        their_body.frame = frame
        stock.tick_once()

    verdict = race(what, ours, "py_trees", theirs, frames=400, least=3)
    require_same_work(what, our_body, their_body)
    return verdict


def measure() -> Iterator[Verdict]:
    for what, shape in SHAPES.items():
        yield compare(what, shape)
