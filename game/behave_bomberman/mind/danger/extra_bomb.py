"""Quick tests of what one more bomb would do to a known way out. In doubt, they report it as blocked."""

from functools import lru_cache

from behave_bomberman.mind.danger.escape import Escape, pace
from behave_bomberman.mind.danger.forecast import Forecast, lasting_stops
from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.rules.board import blast_of, cells_of
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round

_LONGEST_DODGE = 3


class ExtraBombCheck:
    __slots__ = ("_calm", "_fuses", "_solid", "_start", "_step_takes", "_stops", "_width")

    def __init__(self, round: Round, forecast: Forecast, player: Player) -> None:
        self._width, self._solid = round.board.width, round.board.solid
        self._stops, self._calm = lasting_stops(round, forecast), forecast.calm
        self._start, self._step_takes = 1 << player.cell, pace(player.speed)[1]
        # (tick, end, cells): a new bomb there goes off no sooner, by its own fuse or in another's flames.
        self._fuses = ((round.tick + 1 + round.timing.fuse, 0, -1), *forecast.deadly)

    def blast(self, cell: int, reach: int) -> int:
        return blast_of(self._width, self._solid, self._stops, cell, reach)

    def of(self, escape: Escape, reach: int) -> int:
        """Where a bomb could block the route, burn someone who walks it, or corner them at its end."""
        width, solid, stops, arrival = self._width, self._solid, self._stops, escape.tick
        refuge = (escape.refuges & -escape.refuges).bit_length() - 1
        # Cut down to what lies near and moved to one spot, the same few shapes come up all over the board.
        spot, dodges, near = _surroundings(width, reach)
        exposed = _exposure(
            width,
            solid << spot >> refuge & near,
            stops << spot >> refuge & near,
            self._calm << spot >> refuge & dodges,
            spot,
            reach,
        )
        in_line, cells, during_walk = exposed[0] << refuge >> spot, 0, 0
        for explodes, _, places in self._fuses:
            if explodes <= arrival:
                during_walk |= places
            elif places & in_line:
                steps = (explodes - 1 - arrival) // self._step_takes
                if unescaped := exposed[steps if steps < _LONGEST_DODGE else _LONGEST_DODGE]:
                    cells |= places & unescaped << refuge >> spot
        if not escape.trail and escape.refuges == self._start:
            return cells | during_walk & in_line
        entered = escape.entered(width, self._start)
        if during_walk:
            for cell in cells_of(entered | self._start):
                cells |= during_walk & blast_of(width, solid, stops, cell, reach)
        return cells | entered

    def leaves_open(self, escape: Escape, cell: int, laid_at: int, explodes: int, blast: int) -> bool:
        """This one bomb leaves the route alone, and time to walk on from its end until out of the blast."""
        width, reached = self._width, escape.refuges
        if laid_at <= escape.tick:
            entered = escape.entered(width, self._start)
            if entered >> cell & 1 or (explodes <= escape.tick and blast & (entered | self._start)):
                return False
            reached &= -reached
        steps, ground = (explodes - 1 - escape.tick) // self._step_takes, self._calm & ~(1 << cell)
        while not reached & ~blast:
            wider = reached | (reached << 1 | reached >> 1 | reached << width | reached >> width) & ground
            if steps <= 0 or wider == reached:
                return False
            steps, reached = steps - 1, wider
        return True


@lru_cache(maxsize=64)
def _surroundings(width: int, reach: int) -> tuple[int, int, int]:
    """A cell with room above it, those that a dodge from it could get to, and those with all in line."""
    spot = max(reach, _LONGEST_DODGE) * width
    dodges = within_steps(width, spot, _LONGEST_DODGE)
    return spot, dodges, dodges | blast_of(width, 0, 0, spot, reach)


@lru_cache(maxsize=2048)
def _exposure(width: int, solid: int, stops: int, calm: int, cell: int, reach: int) -> list[int]:
    """The places from which a bomb hits someone on `cell` who has time for 0, 1, 2 or 3 steps on `calm`."""
    here = 1 << cell
    row = (here << width) - (here >> width - 1)
    in_line = unescaped = blast_of(width, solid, stops, cell, reach) & ~stops
    # One step across a line leaves every blast along it.
    if (here << width | here >> width) & calm:
        unescaped &= ~row | here
    if (here << 1 | here >> 1) & calm:
        unescaped &= row
    exposed = [in_line] + [0] * _LONGEST_DODGE
    for bomb in cells_of(unescaped):
        reached, ground = here, calm & ~(1 << bomb)
        spared = ~blast_of(width, solid, stops, bomb, reach)
        for steps in range(1, _LONGEST_DODGE + 1):
            reached |= (reached << 1 | reached >> 1 | reached << width | reached >> width) & ground
            if reached & spared:
                break
            exposed[steps] |= 1 << bomb
    return exposed
