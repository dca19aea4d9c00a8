"""Routes over the board, as lists of cells."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from behave_bomberman.mind.geometry.masks import grid_of, layer_of, tiles_of
from behave_bomberman.rules.board import Board, Tile
from behave_studio.navigation import Method, Route, find_route

# Sums of the same layers in another order differ by about this much.
_LEVEL = 1e-9
_PLATEAU = 8
"""Level ground of more cells than this is crossed only if the map has somewhere higher."""


class Heights(Protocol):
    """What climbing reads of a priority map."""

    def at(self, tile: Tile) -> float: ...

    def best(self) -> float:
        """The highest value on an open tile."""


class Nearness:
    """Heights below 0 around opponents. `rings` are the cells 0, 1, 2 and more steps from them."""

    def __init__(self, board: Board, rings: Sequence[int], distance: int) -> None:
        self._floor = board.floor
        self._rings = [(ring, steps - distance) for steps, ring in enumerate(rings)]
        self._values = layer_of(board.width, *self._rings)

    def at(self, tile: Tile) -> float:
        return self._values.get(tile, 0.0)

    def best(self) -> float:
        unseen = self._floor
        for ring, height in self._rings:
            if not (unseen := unseen & ~ring):
                return height
        return 0.0


def climb(board: Board, heights: Heights, ground: int, start: int, *, to_the_top: bool) -> list[int]:
    """From `start` uphill by the steepest step, across level ground, and never down.

    Without `to_the_top` it ends on the first cell that is higher, which is enough to take a step.
    """
    route = [start, *to_higher_ground(board, heights, ground, start)]
    while to_the_top and route[1:] and (leg := to_higher_ground(board, heights, ground, route[-1])):
        route += leg
    return route


def to_higher_ground(board: Board, heights: Heights, ground: int, start: int, bridges: int = 0) -> list[int]:
    """The steps to the nearest higher cell, over level ground and `bridges` of any height."""
    width, steps, level = board.width, board.steps[1:], heights.at(board.tile(start))
    ground |= bridges
    came_from, ring = {start: start}, [start]
    best, best_height = start, level + _LEVEL
    while ring and best == start and (len(came_from) <= _PLATEAU or heights.best() > best_height):
        inner, ring = ring, []
        for cell in inner:
            for step in steps:
                near = cell + step
                if ground >> near & 1 and near not in came_from:
                    came_from[near] = cell
                    height = heights.at((near % width, near // width))
                    if height > best_height:
                        best, best_height = near, height
                    elif height > level - _LEVEL or bridges >> near & 1:
                        ring.append(near)
    leg = []
    while best != start:
        leg.append(best)
        best = came_from[best]
    return leg[::-1]


def route_through(
    board: Board, start: int, goals: int, costly: int, cost: float, method: Method, closed: int = 0
) -> Route:
    """Only solid walls and `closed` stop it. A step onto one of `costly` counts as `cost` steps."""
    return _search(
        board.width, board.height, board.solid | closed & ~(1 << start), start, goals, costly, cost, method
    )


# A bot that waits asks the same thing ten times a second.
@lru_cache(maxsize=32)
def _search(
    width: int, height: int, solid: int, start: int, goals: int, costly: int, cost: float, method: Method
) -> Route:
    grid, costs = grid_of(width, height, solid), layer_of(width, (costly, cost))
    return find_route(grid, (start % width, start // width), tiles_of(width, goals), method, costs=costs)
