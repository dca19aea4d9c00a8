"""What senses and actions get as `me`."""

from dataclasses import replace
from typing import NamedTuple

from behave_bomberman.mind.danger.forecast import Forecast
from behave_bomberman.mind.danger.forecast_cache import ForecastCache
from behave_bomberman.mind.danger.threats import Threats
from behave_bomberman.mind.geometry.masks import distance, nearest_of, tiles_of
from behave_bomberman.mind.geometry.terrain import innermost
from behave_bomberman.mind.habits import Habits
from behave_bomberman.mind.motor import Motor
from behave_bomberman.mind.words import Foresight
from behave_bomberman.rules.board import Tile, mask_of
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round


class Peak(NamedTuple):
    """Where `follow` last stood with nowhere higher to go."""

    cell: int
    time: float
    bombs_left: int


class Body:
    """One player, as their bot knows the round. Only an action may change anything here."""

    def __init__(self, round: Round, player: Player, forecasts: ForecastCache, habits: Habits) -> None:
        self.peaks: dict[str, Peak] = {}
        """By the name of the map."""
        self.motor = Motor(round, player)
        self.enter(round, player, forecasts, habits)

    def enter(self, round: Round, player: Player, forecasts: ForecastCache, habits: Habits) -> None:
        """A `Bot` moves its body to a new round between decisions, so no action keeps these over a yield."""
        self.round, self.board, self.player = round, round.board, player
        self.forecasts, self.habits = forecasts, habits
        self._own_side = {player, *filter(player.is_ally_of, round.players)}
        self.motor.enter(round, player)
        self._threats_tick = self._opponents_tick = -1
        self._opponent_cells = 0
        self._nearest: tuple[int, Player | None] = -1, None
        self._threats: dict[tuple[Forecast, int], Threats] = {}

    @property
    def opponents(self) -> list[Player]:
        return [other for other in self.round.living if other not in self._own_side]

    @property
    def allies(self) -> list[Player]:
        return [other for other in self.round.living if other.is_ally_of(self.player)]

    @property
    def blocking_cells(self) -> int:
        """Where other players, allies too, are in the way."""
        if not self.round.rules.players_block:
            return 0
        return mask_of([other.cell for other in self.round.living if other is not self.player])

    @property
    def opponent_cells(self) -> int:
        if self._opponents_tick != self.round.tick:
            cells = 0
            for other in self.round.living:
                if other not in self._own_side:
                    cells |= 1 << other.cell
            self._opponents_tick, self._opponent_cells = self.round.tick, cells
        return self._opponent_cells

    @property
    def nearest_opponent(self) -> Player | None:
        """By walking, or in a straight line if none can be walked to."""
        if self._nearest[0] != self.round.tick:
            self._nearest = self.round.tick, self._find_nearest_opponent()
        return self._nearest[1]

    def _find_nearest_opponent(self) -> Player | None:
        cell, cells = self.player.cell, self.opponent_cells
        nearest = nearest_of(self.board.width, cell, cells, self.board.floor)[1] or cells
        candidates = [other for other in self.opponents if nearest >> other.cell & 1]
        if len(candidates) == 1:
            return candidates[0]
        return min(candidates, key=lambda other: distance(self.board, cell, other.cell), default=None)

    @property
    def bombs_left(self) -> int:
        return self.player.bombs_left - self.motor.laying_bomb

    @property
    def why_no_bomb(self) -> str:
        """What keeps the bot from laying a bomb here, if anything."""
        if self.motor.laying_bomb or self.player.cell in self.round.bombs:
            return "there is a bomb here already"
        return "" if self.bombs_left > 0 else "no bombs left"

    @property
    def blast(self) -> int:
        """The cells that a bomb laid here would hit, as the walls stand."""
        return self.board.blast(self.player.cell, self.player.reach, self.round.flame_stops)

    @property
    def standing_bricks(self) -> int:
        """Those that no bomb is going to break."""
        return self.board.bricks & ~self.forecast().ground

    @property
    def last_ground(self) -> int:
        """The cell that the closing walls reach last. Until they start, the innermost cells."""
        board, closing = self.board, self.round.closing
        if self.round.in_sudden_death and closing:
            return 1 << closing[-1][1]
        return innermost(board.width, board.height, board.solid)

    def forecast(self, foresight: Foresight = "full", with_bomb: bool = False) -> Forecast:
        """What is coming. It includes a bomb that this same decision has dropped."""
        if with_bomb or self.motor.bomb_at == self.round.tick:
            return self.forecasts.with_bomb(self.player, foresight == "full")
        return self.forecasts.forecast(foresight == "full")

    def hazards(self, forecast: Forecast) -> Forecast:
        """The forecast, with other players' bodies if those block."""
        if self.round.rules.players_block:
            return replace(forecast, ground=forecast.ground & ~self.blocking_cells)
        return forecast

    def threats(self, forecast: Forecast, caution: int) -> Threats:
        if self._threats_tick != self.round.tick:
            self._threats_tick, self._threats = self.round.tick, {}
        key = forecast, caution
        if key not in self._threats:
            self._threats[key] = Threats(self.hazards(forecast), self.round, self.player, caution)
        return self._threats[key]

    def tiles(self, mask: int) -> tuple[Tile, ...]:
        return tiles_of(self.board.width, mask)
