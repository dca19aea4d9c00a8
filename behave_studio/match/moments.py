"""Finds a moment of a round that is worth a picture."""

from collections import deque
from collections.abc import Mapping, Sequence

from behave_studio.match.game import Command, Happening
from behave_studio.match.match import Match, Observer

_SECONDS_OF_ACTION = 3


class LivelyMoment(Observer):
    """`tick` is when most had lately happened, among the most actors, while the first bot was alive."""

    def __init__(self, match: Match) -> None:
        self.tick = 1
        self._match = match
        self._round = match.round
        self._first_bot = next(iter(match.agents), None)
        self._recent: deque[int] = deque(maxlen=_SECONDS_OF_ACTION * match.game.ticks_per_second)
        self._best = 0

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        world = self._match.world
        alive = [actor.id for actor in world.actors()]
        if self._match.round != self._round or self._first_bot not in alive or world.result() is not None:
            return
        self._recent.append(len(happenings))
        if (liveliness := sum(self._recent) * len(alive)) > self._best:
            self._best, self.tick = liveliness, world.tick
