"""Chooses the moment of a round for a screenshot."""

from collections import deque
from collections.abc import Mapping, Sequence

from behave_studio.match.game import Command, Happening
from behave_studio.match.match import Match, Observer

_SECONDS_OF_ACTION = 3


class BusiestMoment(Observer):
    """`tick` is where recent happenings times living actors was highest, while the first bot lived."""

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
        if (activity := sum(self._recent) * len(alive)) > self._best:
            self._best, self.tick = activity, world.tick
