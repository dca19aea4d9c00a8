"""Notes each death of a round, and adds up a bot's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from behave_studio.match.game import Actor, Command, Death, Happening, deaths_among
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.agent import Agent
from behave_studio.spatial.grid import Tile


class TimedDeath(NamedTuple):
    seconds: float
    cause: str
    words: str
    tile: Tile | None
    killer: int | None
    """An entrant of that round."""


class DeathLog(Observer):
    def __init__(self, match: Match, entrants: Sequence[int]) -> None:
        """`entrants` are by seat."""
        self._match, self._entrants = match, entrants
        self._seats: dict[int | None, int] = {}
        """By actor, the dead too, since a killer may die first."""
        self.by_seat: defaultdict[int, list[TimedDeath]] = defaultdict(list)

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        self._seats[actor.id] = actor.seat

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        for death in deaths_among(happenings) if happenings else ():
            if death.actor in self._seats:
                killer = self._entrants[self._seats[death.killer]] if death.killer in self._seats else None
                timed = TimedDeath(self._match.time, death.cause, death.words, death.tile, killer)
                self.by_seat[self._seats[death.actor]].append(timed)


@dataclass
class DeathTally:
    causes: Counter[str] = field(default_factory=Counter)
    tiles: defaultdict[Tile, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """The causes at each tile."""
    killers: Counter[int] = field(default_factory=Counter)
    """By entrant."""

    @property
    def has_causes(self) -> bool:
        """The game said why, at least once."""
        return any(cause != Death.cause for cause in self.causes)

    def add(self, deaths: Iterable[TimedDeath], players: Sequence[int]) -> None:
        """`players` are the entrants of their round, which in a duel are not all."""
        for death in deaths:
            self.causes[death.cause] += 1
            if death.tile is not None:
                x, y = death.tile
                self.tiles[x, y][death.cause] += 1
            if death.killer is not None:
                self.killers[players[death.killer]] += 1
