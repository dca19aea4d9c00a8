"""Hosts other than Bomberman, for scenario tests."""

from copy import copy

import toy_race
from behave_studio import Host


class Post:
    pass


guard = Host("guard")
guard.event("noise", where=Post)


@guard.sense
def post(me) -> Post | None:
    raise AssertionError("a scripted test calls none of the host's code")


class Race(toy_race.Race):
    def position(self, description, seed):
        return toy_race.Heat(map(int, description["distances"]), seed)


race = copy(toy_race.host)
race.game = "scenario_support:Race"
