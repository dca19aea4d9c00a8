"""Where one more bomb could spoil a way out. It is a quick upper bound, which saves most searches."""

from functools import lru_cache

from behave_bomberman.mind.forecast import Forecast, lasting_stops
from behave_bomberman.mind.safety import Escape, pace
from behave_bomberman.rules.board import blast_of, cells_of, mask_of
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round

_LONGEST_DODGE = 3


class Spoilers:
    def __init__(self, round: Round, forecast: Forecast, player: Player) -> None:
        board = self._board = round.board
        self._walls = board.width, board.solid, lasting_stops(round, forecast)
        self._calm, self._start = forecast.calm, player.cell
        self._step_takes = pace(player.speed)[1]
        # (tick, end, cells): a new bomb there goes off no sooner, by its own fuse or in another's flames.
        self._fuses = ((round.tick + 1 + round.timing.fuse, 0, -1), *forecast.deadly)

    def of(self, escape: Escape, reach: int) -> int:
        """Where a bomb could block the route, burn someone who walks it, or corner them at its end."""
        exposed = _exposure(
            self._walls, self._calm, (escape.refuges & -escape.refuges).bit_length() - 1, reach
        )
        cells = during_walk = 0
        for explodes, _, places in self._fuses:
            if explodes <= escape.tick:
                during_walk |= places
            elif places & exposed[0]:
                steps = (explodes - 1 - escape.tick) // self._step_takes
                cells |= places & exposed[steps if steps < _LONGEST_DODGE else _LONGEST_DODGE]
        if not escape.trail and escape.refuges >> self._start & 1:
            return cells | during_walk & exposed[0]
        route = escape.route(self._board)
        if during_walk:
            for cell in {self._start, *route}:
                cells |= during_walk & blast_of(*self._walls, cell, reach)
        return cells | mask_of(route[1:] if route[0] == self._start else route)


@lru_cache(maxsize=1024)
def _exposure(walls: tuple[int, int, int], calm: int, cell: int, reach: int) -> list[int]:
    """The places from which a bomb hits someone on `cell` who has time for 0, 1, 2 or 3 steps on `calm`."""
    width, _, stops = walls
    here, row = 1 << cell, (1 << width) - 1 << cell - cell % width
    own_blast = blast_of(*walls, cell, reach)
    in_line = unescaped = own_blast & ~stops
    # One step across a line leaves every blast along it.
    if (here << width | here >> width) & calm:
        unescaped &= ~row | here
    if (here << 1 | here >> 1) & calm:
        unescaped &= row
    exposed = [in_line] + [0] * _LONGEST_DODGE
    for bomb in cells_of(unescaped):
        reached, ground = here, calm & ~(1 << bomb)
        spared = ~(own_blast if bomb == cell else blast_of(*walls, bomb, reach))
        for steps in range(1, _LONGEST_DODGE + 1):
            reached |= (reached << 1 | reached >> 1 | reached << width | reached >> width) & ground
            if reached & spared:
                break
            exposed[steps] |= 1 << bomb
    return exposed
