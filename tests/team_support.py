"""The small host of `language_support`, with actions that give values and a type that can be saved."""

from collections.abc import Generator

import language_support
from behave_studio import Host, Status
from language_support import Place

host = Host("toy")
host.event("ping")
host.event("noise", where=Place, loudness=float)
host.type(Place, fields=["name"], save=lambda place: place.name, load=lambda me, name: Place(name))
for name in ("a", "b", "x", "spot"):
    host.sense(getattr(language_support, name))
for name in ("say", "go", "work"):
    host.action(getattr(language_support, name))


@host.sense
def up_to(me, last: int) -> list[float]:
    return list(range(1, last + 1))


@host.action
def find(me) -> Place | None:
    return me.place


@host.action
def measure(me, ticks: int = 1) -> Generator[None, None, float]:
    for _ in range(ticks):
        yield
    return me.x


@host.action
def settle(me) -> Status:
    return Status.SUCCESS
