"""A host whose things have fields and tiles, for lists and queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from behave_studio import Agent, Context, Grid, Host, load
from behave_studio.runtime.probe import Probe
from language_support import write


@dataclass(eq=False)
class Foe:
    """Someone to fight."""

    name: str
    health: Annotated[float, "From 0 to 10."] = 5
    at: tuple[int, int] = (0, 0)
    mood: Literal["calm", "angry"] = "calm"
    leader: "Foe | None" = None
    friends: list["Foe"] = field(default_factory=list)
    secret: int = 7

    @property
    def is_hurt(self) -> bool:
        """Below half health."""
        return self.health < 5


@dataclass
class Hunter:
    foes: list = field(default_factory=list)
    log: list = field(default_factory=list)


host = Host("hunt")
host.type(Foe, fields=("name", "health", "mood", "leader", "friends", "is_hurt"), tile=lambda foe: foe.at)
host.event("seen", who=Foe, others=list[Foe])


@host.sense
def foes(me) -> list[Foe]:
    return me.foes


@host.sense
def steps_to(me, foe: Foe, context: Context) -> int:
    context.because(f"at {foe.at[0]}, {foe.at[1]}")
    return sum(foe.at)


@host.sense
def strength(me, group: Sequence[Foe]) -> float:
    return sum(foe.health for foe in group)


@host.action
def say(me, text: str):
    me.log.append(text)


@host.action
def count_off(me, numbers: list[int]):
    me.log.append(numbers)


@host.action
def chase(me, target: Foe):
    me.log.append(f"chase {target.name}")
    while True:
        yield


@host.layer
def mud(me):
    return {(0, 0): 2, (3, 0): 5}


@host.grid
def locate(me):
    return Grid(30, 30), (0, 0)


PREY = """\
params: {spite: 5}
memory:
  rival: {type: foe}
queries:
  prey:
    from: foes
    as: foe
    where: steps_to(foe) < 20
    score:
      near: ramp(steps_to(foe), 12, 0) * 4
      weak: 10 - foe.health
      grudge: spite if foe == rival else 0
"""


def three_foes():
    ann = Foe("ann", 8, (3, 0), "angry")
    return [ann, Foe("bob", 4, (6, 0), leader=ann, friends=[ann]), Foe("cyd", 1, (20, 5))]


def hunter(folder, text, foes=None, **options):
    body = Hunter(three_foes() if foes is None else foes)
    return Agent(load(write(folder, text), host), body, **options)


def frames_of(agent):
    frames = []
    Probe(agent).attach(frames.append)
    return frames
