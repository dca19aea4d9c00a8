"""The forecasts that all of a round's bots share."""

from operator import attrgetter

from behave_bomberman.mind.danger.forecast import AssumedBombs, Forecast, predict, walls_in_sight
from behave_bomberman.rules.pieces import Bomb, Player
from behave_bomberman.rules.round import Round

_heading = attrgetter("heading")


class ForecastCache:
    """Works a forecast out when it is first asked for, and again only after the world has changed."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._tick = -1
        self._world: object = None
        self._forecasts: dict[bool, Forecast] = {}
        self._with_bombs: dict[tuple[Player, bool], Forecast] = {}

    def forecast(self, chains: bool) -> Forecast:
        if self._round.tick != self._tick:
            self._refresh()
        if chains not in self._forecasts:
            self._forecasts[chains] = predict(self._round, chains)
        return self._forecasts[chains]

    def with_bomb(self, player: Player, chains: bool) -> Forecast:
        """The forecast if that player laid a bomb on the next tick."""
        round, key = self._round, (player, chains)
        if round.tick != self._tick:
            self._refresh()
        if key not in self._with_bombs:
            bombs = AssumedBombs([*round.bombs.values(), next_bomb(round, player)], round.flying)
            self._with_bombs[key] = predict(round, chains, bombs)
        return self._with_bombs[key]

    def _refresh(self) -> None:
        round = self._round
        self._tick = round.tick
        self._with_bombs.clear()
        sliding = any(map(_heading, round.bombs.values()))
        # The revision covers walls that have dropped. The count covers those that have come into sight.
        world = (
            round.revision,
            len(walls_in_sight(round)),
            sliding and [player.cell for player in round.living],
        )
        if world != self._world:
            self._world = world
            self._forecasts.clear()


def next_bomb(round: Round, player: Player) -> Bomb:
    """The bomb that this player would lay on the next tick."""
    return Bomb(0, player.cell, player.seat, player.reach, round.tick + 1 + round.timing.fuse)
