"""A small host whose body notes all that is asked of it."""

import textwrap
from dataclasses import dataclass, field
from typing import Literal

import pytest

from behave_studio import Agent, BehaviourError, Context, Grid, Host, PriorityMap, load


@dataclass(frozen=True)
class Place:
    name: str


@dataclass
class Body:
    a: bool = False
    b: bool = False
    x: float = 0.0
    mood: str = "calm"
    place: Place | None = None
    tile: tuple = (0, 0)
    coins: dict = field(default_factory=dict)
    log: list = field(default_factory=list)

    def take_log(self):
        log, self.log = self.log, []
        return log


host = Host("toy")
host.event("ping")
host.event("noise", "Something was heard.", where=Place, loudness=float)


@host.sense
def a(me) -> bool:
    """The first switch."""
    return me.a


@host.sense
def b(me) -> bool:
    return me.b


@host.sense
def x(me) -> float:
    return me.x


@host.sense
def mood(me) -> Literal["calm", "angry"]:
    return me.mood


@host.sense
def spot(me) -> Place | None:
    return me.place


@host.sense
def above(me, limit: float, context: Context) -> bool:
    context.because(f"x is {me.x:g}")
    return me.x > limit


@host.action
def say(me, text: str):
    """Says something."""
    me.log.append(text)


@host.action
def face(me, way: Literal["up", "down"] = "up", times: int = 1):
    me.log.append((way, times))


@host.action
def go(me, to: Place | None):
    me.log.append(to)


@host.action
def work(me, job: str = "work", ticks: int = 1000, ok: bool = True):
    me.log.append(f"start {job}")
    try:
        for _ in range(ticks):
            yield
    except GeneratorExit:
        me.log.append(f"halt {job}")
        raise
    me.log.append(f"end {job}")
    return ok


@host.action
def watch(me, map: PriorityMap):
    while True:
        me.log.append(map.read())
        yield


@host.layer
def coins(me):
    return me.coins


@host.grid
def locate(me):
    return Grid(5, 3, frozenset({(2, 0), (2, 1)})), me.tile


def write(folder, text, name="bot.yaml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def behaviour(folder, text, name="bot.yaml"):
    return load(write(folder, text, name), host)


def agent_of(folder, text, **options):
    return Agent(behaviour(folder, text), Body(), **options)


def errors_of(path):
    with pytest.raises(BehaviourError) as raised:
        load(path, host)
    return [found for found in raised.value.diagnostics if found.severity == "error"]
