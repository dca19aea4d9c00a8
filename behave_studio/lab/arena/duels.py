"""A round robin: every bot plays every other, one against one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from behave_studio.lab.arena.rounds import ArenaContest, RoundResult
from behave_studio.lab.arena.standings import Standings


def duel_of(everyone: ArenaContest, pair: tuple[int, int]) -> ArenaContest:
    entrants = tuple(everyone.entrants[bot] for bot in pair)
    return replace(everyone, entrants=entrants, traces_first=everyone.traces_first and pair[0] == 0)


class RoundRobin:
    """Give `add` the rounds of `plan_rounds(contests, ...)`, in order."""

    def __init__(self, everyone: ArenaContest, names: Sequence[str]) -> None:
        self._pairs = list(combinations(range(len(names)), 2))
        self.contests = [duel_of(everyone, pair) for pair in self._pairs]
        self.by_pair = {pair: Standings([names[bot] for bot in pair]) for pair in self._pairs}
        self.overall = Standings(names)

    def add(self, played: RoundResult) -> None:
        pair = self._pairs[self.overall.rounds % len(self._pairs)]
        self.by_pair[pair].add(played)
        self.overall.add(played, pair)

    def as_json(self, wall_seconds: float) -> dict[str, Any]:
        duels = [
            {"pair": pair, "rounds": duel.rounds, "bots": [bot.as_json() for bot in duel.bots]}
            for pair, duel in self.by_pair.items()
        ]
        return {**self.overall.as_json(wall_seconds), "duels": duels}
