"""A game that is nothing like Bomberman, to show that the match loop and the commands know none.

Each seat's runners add to its distance, and the first seat to cover the track wins. A pacer joins each
seat for a part of the round, so actors come and go, and share seats.
"""

from dataclasses import dataclass

from behave_studio.host import Host
from behave_studio.language.source import Source
from behave_studio.match.game import Actor, Game, Happening, Result, Turn, WrongCallError

TRACK = 30
LAST_TICK = 40
PACER_JOINS = 3
PACER_LEAVES = 6
PACER_IDS = 100

host = Host("race", game="toy_race:Race")
host.event("gun", loudness=float)


@dataclass
class Runner:
    stride: int = 0
    halted: int = 0


@host.action
def run(me, stride: int = 1) -> None:
    me.stride = stride


@host.action
def jog(me):
    try:
        while True:
            me.stride = 1
            yield
    finally:
        me.halted += 1


@host.action
def trip(me) -> None:
    raise RuntimeError("a loose lace")


class Heat:
    def __init__(self, distances, seed, number=1):
        self.tick = 0
        self.seed = seed
        self.number = number
        self.distances = list(distances)
        self._actors = self._starters = self._runners(first_id=0)
        self._deciding = []

    def _runners(self, first_id):
        return [Actor(first_id + seat, seat, Runner()) for seat in range(len(self.distances))]

    def actors(self):
        return self._actors

    def turns(self, bots):
        self._deciding = [actor for actor in self._actors if actor.id in bots]
        for actor in self._deciding:
            actor.body.stride = 0
            yield Turn(actor.id, [("gun", {"loudness": 2.0})] if self.tick == 0 else [])

    def commands(self):
        return {actor.id: actor.body.stride for actor in self._deciding}

    def step(self, commands):
        for actor, stride in commands.items():
            self.distances[actor % PACER_IDS] += stride
        self.tick += 1
        if self.tick == PACER_JOINS:
            self._actors = self._starters + self._runners(PACER_IDS)
        if self.tick == PACER_LEAVES:
            pacers, self._actors = self._actors[len(self._starters) :], self._starters
            return [Happening("death", pacer.id) for pacer in pacers]
        return []

    def state_hash(self):
        return repr((self.tick, self.seed, self.number, self.distances))

    def result(self):
        best = max(self.distances)
        if best < TRACK and self.tick < LAST_TICK:
            return None
        leaders = [seat for seat, distance in enumerate(self.distances) if distance == best]
        alone = len(leaders) == 1
        return Result(
            winner=leaders[0] if alone else None,
            drawn=frozenset(() if alone else leaders),
            counters=tuple({"distance": far, "lane": seat} for seat, far in enumerate(self.distances)),
            notable=tuple((seat, "never moved") for seat, far in enumerate(self.distances) if far == 0),
            carried=self.number,
        )


class Race(Game):
    ticks_per_second = 10

    def stage(self, seats, level, rules):
        if seats > 4:
            raise WrongCallError("the track has 4 lanes")
        return Source("track", ""), Source("rules", "")

    def new_world(self, setup):
        return Heat([0] * len(setup.names), setup.seed, (setup.carried or 0) + 1)

    def position(self, description, seed):
        return Heat(description["distances"], seed)

    def schemas(self):
        return {}
