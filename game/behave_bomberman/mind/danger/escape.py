"""The search over (tile, tick) for a way out, with waiting. All the cells of one moment are one integer.

A plan that it accepts can be walked: it allows for the tick that a walker may gain on any step, and a
bot can set off on any tick, so the plan's next step is still on offer at the next decision.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from behave_bomberman.mind.danger.forecast import NEVER, Forecast
from behave_bomberman.rules.board import Board
from behave_bomberman.rules.commands import DIRECTIONS, STAY, Direction
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.units import HALF_TILE, TILE, ticks

PAUSE = ticks(0.1)
"""The longest that a standing bot goes without deciding."""


@cache
def pace(speed: int, carry: int = 0) -> tuple[int, int]:
    """The ticks from leaving a centre until a walker counts as on the next tile, and until its centre."""
    return max(1, (HALF_TILE - carry) // speed + 1), max(1, -((carry - TILE) // speed))


@dataclass(slots=True, eq=False)
class Escape:
    refuges: int
    """The first cells to be reached that never burn. 0 if there is no way out."""
    tick: int
    """When they are reached, or else the last moment at which there is somewhere to stand."""
    trail: list[tuple[int, int, int, int]]
    """For each set of steps: the ticks it leaves and arrives on, and the cells it leaves and enters."""
    _way: list[int] | None = None

    @property
    def rank(self) -> tuple[bool, int]:
        """Lower is better: safe soonest, or else alive longest."""
        return (False, self.tick) if self.refuges else (True, -self.tick)

    @property
    def explored(self) -> int:
        cells = 0
        for _, _, left, entered in self.trail:
            cells |= left | entered
        return cells

    def route(self, board: Board) -> list[int]:
        """The cells of one way to a refuge, from the start of the search."""
        return [cell.bit_length() - 1 for cell in reversed(self._way_back(board.width))]

    def entered(self, width: int, start: int) -> int:
        """The cells that someone on the mask `start` steps onto, to take that way."""
        if not self.trail:
            return self.refuges & ~start
        way = self._way_back(width)
        cells = way[-1] & ~start
        for cell in way[:-1]:
            cells |= cell
        return cells

    def _way_back(self, width: int) -> list[int]:
        if self._way is None:
            here, tick = self.refuges & -self.refuges, self.tick
            self._way = [here] if here else []
            for leaves, arrives, left, entered in reversed(self.trail):
                if arrives <= tick and entered & here:
                    before = (here << 1 | here >> 1 | here << width | here >> width) & left
                    here, tick = before & -before, leaves
                    self._way.append(here)
        return self._way


class Move(NamedTuple):
    """A step that starts after `delay` ticks, or a pause, and the way out that is left after it."""

    direction: Direction
    delay: int
    escape: Escape


def find_escape(forecast: Forecast, width: int, speed: int, cell: int, tick: int) -> Escape:
    """The quickest way to safety for someone on the centre of `cell` at `tick`.

    Setting off sooner is never worse, so only two kinds of tick matter: those on which a set of steps
    arrives, and those from which a step is just late enough to miss a flame or a barrier.
    """
    if not forecast.threatened >> cell & 1:
        return Escape(1 << cell, tick, [])
    deadly, barriers, ground = forecast.deadly, forecast.barriers, forecast.ground
    crosses, arrives = pace(speed)
    earliest = crosses - 1  # with distance carried over from the step before
    standing, checked = 1 << cell, tick
    trail: list[tuple[int, int, int, int]] = []
    landed = 0  # how many of the trail's sets of steps have arrived
    alive_until, last_tick = tick, NEVER - arrives
    while tick < last_tick:
        soonest, crossed, arrived = tick + earliest, tick + crosses, tick + arrives
        later = too_late = before_arrival = closed = 0
        next_end = NEVER + earliest
        for start, end, mask in deadly:
            if start <= arrived:
                if start <= tick and end > checked and standing & mask:
                    standing &= ~mask
                    if start > alive_until:
                        alive_until = start
                if end <= tick:
                    continue
                before_arrival |= mask
                if start < crossed:
                    too_late |= mask
                if end > soonest:
                    closed |= mask
            else:
                later |= mask
            if end < next_end and end > soonest:
                next_end = end
        if landed < len(trail) and trail[landed][1] == tick:
            standing |= trail[landed][3]
            landed += 1
        next_tick = next_end - earliest
        unhurried = standing & ~before_arrival if before_arrival else standing
        if refuges := unhurried & ~later:
            return Escape(refuges, tick, trail)
        for start, end, mask in barriers:
            if end > tick + 1:
                if start <= crossed:
                    closed |= mask
                if end <= next_tick:
                    next_tick = end - 1
        leaving = standing & ~too_late if too_late else standing
        beside = leaving << 1 | leaving >> 1 | leaving << width | leaving >> width
        if entered := beside & ground & ~(closed | unhurried):
            trail.append((tick, arrived, leaving, entered))
        if landed < len(trail):
            if trail[landed][1] < next_tick:
                next_tick = trail[landed][1]
        elif not standing:
            break
        checked, tick = tick, next_tick
    last_stands = [start for start, end, mask in deadly if mask & standing and end > checked]
    return Escape(0, max([alive_until, *last_stands]), trail)


def way_out_of(forecast: Forecast, board: Board, other: Player, now: int) -> Escape:
    """For another player, who may be between two centres and so on the way out already."""
    head_start = (abs(other.dx + other.dy) + other.speed - 1) // other.speed
    return find_escape(forecast, board.width, other.speed, other.cell, now - head_start)


def after_waiting(forecast: Forecast, board: Board, player: Player, now: int, wait: int) -> Escape:
    """The way out for a player who first stands for `wait` ticks."""
    if forecast.is_deadly(player.cell, now + 1, now + wait):
        return Escape(0, now, [])
    return find_escape(forecast, board.width, player.speed, player.cell, now + wait)


def after_step(
    forecast: Forecast, board: Board, player: Player, now: int, direction: Direction, delay: int = 0
) -> Escape | None:
    """The way out after one step, or None if that step is blocked or fatal in itself."""
    target, leaves = player.cell + board.steps[direction], now + delay
    crosses, arrives = pace(player.speed, 0 if delay else player.carry)
    if (
        forecast.is_blocked(target, leaves + 1, leaves + crosses)
        or (crosses + delay > 1 and forecast.is_deadly(player.cell, now + 1, leaves + crosses - 1))
        or forecast.is_deadly(target, leaves + crosses, leaves + arrives)
    ):
        return None
    return find_escape(forecast, board.width, player.speed, target, leaves + arrives)


# A decision asks whether there is a way out, and then which is best.
@lru_cache(maxsize=2)
def moves(forecast: Forecast, board: Board, player: Player, now: int) -> tuple[Move, ...]:
    """All that a player can do before the next decision, each direction up to its first safe timing."""
    found = []
    for direction in DIRECTIONS:
        if forecast.ground >> (player.cell + board.steps[direction]) & 1:
            for delay in range(PAUSE):
                if escape := after_step(forecast, board, player, now, direction, delay):
                    found.append(Move(direction, delay, escape))
                    if escape.refuges:
                        break
    return (*found, Move(STAY, 0, after_waiting(forecast, board, player, now, PAUSE)))
