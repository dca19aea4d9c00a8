"""The search over (tile, tick) for a way out, with waiting. All the cells of one moment are one integer.

A plan that it accepts can be walked: it allows for the tick that a walker may gain on any step, and a
bot can set off on any tick, so the plan's next step is still on offer at the next decision.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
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


class Escape(NamedTuple):
    refuges: int
    """The first cells to be reached that never burn. 0 if there is no way out."""
    tick: int
    """When they are reached, or else the last moment at which there is somewhere to stand."""
    trail: list[tuple[int, int, int, int]]
    """For each set of steps: the ticks it leaves and arrives on, and the cells it leaves and enters."""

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
        *later, first = self._way_back(width)
        return reduce(or_, later, first & ~start)

    def _way_back(self, width: int) -> list[int]:
        here, tick = self.refuges & -self.refuges, self.tick
        cells = [here] if here else []
        for leaves, arrives, left, entered in reversed(self.trail):
            if arrives <= tick and entered & here:
                before = (here << 1 | here >> 1 | here << width | here >> width) & left
                here, tick = before & -before, leaves
                cells.append(here)
        return cells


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
    arrivals: dict[int, int] = {}
    trail: list[tuple[int, int, int, int]] = []
    alive_until = tick
    while tick < NEVER - arrives:
        soonest, crossed, arrived = tick + earliest, tick + crosses, tick + arrives
        later = too_late = before_arrival = closed = 0
        next_end = NEVER + earliest
        for start, end, mask in deadly:
            if start <= arrived:
                if start <= tick and end > checked and standing & mask:
                    standing &= ~mask
                    alive_until = max(alive_until, start)
                if end <= tick:
                    continue
                before_arrival |= mask
                if start < crossed:
                    too_late |= mask
                if end > soonest:
                    closed |= mask
            else:
                later |= mask
            if soonest < end < next_end:
                next_end = end
        if tick in arrivals:
            standing |= arrivals.pop(tick)
        if refuges := standing & ~(later | before_arrival):
            return Escape(refuges, tick, trail)
        next_tick = next_end - earliest
        for start, end, mask in barriers:
            if end - 1 > tick:
                if start <= crossed:
                    closed |= mask
                if end <= next_tick:
                    next_tick = end - 1
        leaving = standing & ~too_late
        beside = leaving << 1 | leaving >> 1 | leaving << width | leaving >> width
        if entered := beside & ground & ~(closed | standing & ~before_arrival):
            arrivals[arrived] = entered
            trail.append((tick, arrived, leaving, entered))
        if not standing and not arrivals:
            break
        checked, tick = tick, min(next_tick, next(iter(arrivals), NEVER))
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


def moves(forecast: Forecast, board: Board, player: Player, now: int) -> Iterator[Move]:
    """All that a player can do before the next decision, each direction up to its first safe timing."""
    for direction in DIRECTIONS:
        if forecast.ground >> (player.cell + board.steps[direction]) & 1:
            for delay in range(PAUSE):
                if escape := after_step(forecast, board, player, now, direction, delay):
                    yield Move(direction, delay, escape)
                    if escape.refuges:
                        break
    yield Move(STAY, 0, after_waiting(forecast, board, player, now, PAUSE))
