"""A host with no game, whose code must never run, and a guard for it."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal

from behave_studio import Host

GUARD = """\
memory: {laps: 0, clues: 0, rooms: [hall]}
terms:
  is_loud: noise > 5
machine:
  states:
    patrol:
      do:
        sequence: [walk, {set: {laps: laps + 1}}]
      transitions:
        - {when: is_loud, to: look}
        - {on: alarm, to: chase}
    look:
      do: {search: null, into: clues}
      transitions:
        - {on: success, to: patrol}
        - {on: alarm, to: chase}
    chase:
      enter: shout
      do: {walk: null, when: intruder != none and intruder.health < 5}
      transitions:
        - {after: 1s, to: patrol}
"""


@dataclass
class Person:
    name: str
    health: float


host = Host("museum")
host.type(Person, fields=("name", "health"))
host.event("dawn")
host.event("alarm", who=Person)


@host.sense
def weather(me) -> Literal["dry", "wet"]:
    raise AssertionError


@host.sense
def is_open(me, door: Literal["front", "back"]) -> bool:
    raise AssertionError


@host.sense
def intruder(me) -> Person | None:
    raise AssertionError


@host.sense
def noise(me) -> float:
    raise AssertionError


@host.action
def walk(me):
    yield
    raise AssertionError


@host.action
def search(me) -> Generator[None, None, float]:
    yield
    raise AssertionError


@host.action
def shout(me) -> None:
    raise AssertionError
