"""Routes over a grid: A*, Dijkstra and best-first, as one search with three ways to rank a tile."""

from collections.abc import Callable, Collection, Iterator, Mapping
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Literal, NamedTuple

from behave_studio.spatial.grid import Grid, Tile

Method = Literal["a_star", "dijkstra", "best_first"]

_DIAGONAL = sqrt(2)
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


class Route(NamedTuple):
    tiles: tuple[Tile, ...]
    """From the start to the goal, both included. Empty when no goal can be reached."""
    cost: float
    explored: tuple[Tile, ...]
    """The tiles that the search expanded, in order."""


def find_route(
    grid: Grid,
    start: Tile,
    goals: Collection[Tile],
    method: Method = "a_star",
    *,
    costs: Mapping[Tile, float] | None = None,
    diagonal: bool = False,
) -> Route:
    """A route from `start` to one of `goals`.

    A* and Dijkstra find the cheapest; Dijkstra is the quicker when there are many goals. Best-first heads
    straight for a goal, so it explores least but may find a dearer route.

    Stepping onto a tile costs 1, or its entry in `costs`, which must be positive. A diagonal step costs
    √2 times as much and never cuts the corner of a blocked tile.
    """
    costs = costs or {}
    cheapest = min(1.0, min(costs.values(), default=1.0))
    if cheapest <= 0:
        raise ValueError(f"a tile's cost must be more than 0, not {cheapest}")
    goals = frozenset(goals)
    estimate = _no_estimate if method == "dijkstra" else _estimator(goals, cheapest, diagonal)
    counts_cost_so_far = method != "best_first"
    beside, blocked = grid.beside, grid.blocked

    spent = {start: 0.0}
    came_from: dict[Tile, Tile] = {}
    explored: dict[Tile, None] = {}
    # Among equals, the tile nearer a goal goes first: on open ground that saves most of the work.
    frontier = [(0.0, 0.0, start)] if goals else []
    while frontier:
        tile = heappop(frontier)[2]
        if tile in explored:
            continue
        explored[tile] = None
        if tile in goals:
            return Route(_trace_back(came_from, tile), spent[tile], tuple(explored))
        steps = [(near, 1.0) for near in beside[tile] if near not in blocked]
        if diagonal:
            steps += _diagonal_steps(grid, tile)
        so_far = spent[tile]
        for near, length in steps:
            if near in explored:
                continue
            cost = so_far + length * costs.get(near, 1.0)
            if cost < spent.get(near, inf):
                spent[near], came_from[near] = cost, tile
                left = estimate(near)
                heappush(frontier, (cost + left if counts_cost_so_far else left, left, near))
    return Route((), inf, tuple(explored))


def _no_estimate(tile: Tile) -> float:
    return 0.0


def _estimator(goals: Collection[Tile], cheapest: float, diagonal: bool) -> Callable[[Tile], float]:
    """The cost to the nearest goal over open ground, which no route can beat."""
    saved_by_a_diagonal = 2 - _DIAGONAL if diagonal else 0.0

    def estimate(tile: Tile) -> float:
        x, y = tile
        nearest = inf
        for goal_x, goal_y in goals:
            across, down = abs(goal_x - x), abs(goal_y - y)
            distance = across + down - saved_by_a_diagonal * (across if across < down else down)
            if distance < nearest:
                nearest = distance
        return nearest * cheapest

    return estimate


def _diagonal_steps(grid: Grid, tile: Tile) -> Iterator[tuple[Tile, float]]:
    x, y = tile
    for dx, dy in _CORNERS:
        if grid.is_open((x + dx, y + dy)) and grid.is_open((x + dx, y)) and grid.is_open((x, y + dy)):
            yield (x + dx, y + dy), _DIAGONAL


def _trace_back(came_from: Mapping[Tile, Tile], goal: Tile) -> tuple[Tile, ...]:
    tiles = [goal]
    while tiles[-1] in came_from:
        tiles.append(came_from[tiles[-1]])
    return tuple(reversed(tiles))
