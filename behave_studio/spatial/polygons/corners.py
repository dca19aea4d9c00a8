"""Shortest routes, by A* over the visibility graph of the corners that stick out into free space."""

from heapq import heappop, heappush
from math import inf

import numpy as np

from behave_studio.spatial.polygons.free_space import FreeSpace
from behave_studio.spatial.polygons.funnel import cross
from behave_studio.spatial.steering import Vector, distance, seek

_START = -1


class CornerSearch:
    """A corner is known by its index. Its links are found when a search first reaches it, and then kept."""

    def __init__(self, space: FreeSpace) -> None:
        self._space = space
        bends = [
            (before, corner, after)
            for ring in space.rings
            for before, corner, after in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
            if cross(before, corner, after) < 0
        ]
        self._corners = [corner for _, corner, _ in bends]
        self._places = np.array(self._corners).reshape(-1, 2)
        walls = [(seek(corner, before, 1), seek(corner, after, 1)) for before, corner, after in bends]
        self._walls = np.array(walls).reshape(-1, 2, 2)
        """The directions of the two walls that leave each corner."""
        self._links: dict[int, dict[int, float]] = {}

    def turns(self, start: Vector, goal: Vector) -> list[Vector] | None:
        """The corners at which the shortest route turns, or None if there is no route."""
        spent, to_goal = self._in_view(start), self._in_view(goal)
        came_from = dict.fromkeys(spent, _START)
        frontier = sorted((cost + distance(self._corners[near], goal), near) for near, cost in spent.items())
        visited: set[int] = set()
        while frontier and to_goal:
            corner = heappop(frontier)[1]
            if corner in to_goal:
                # Its estimate was exact, and no other corner's was lower.
                return [turn for turn in self._trace_back(came_from, corner) if turn not in (start, goal)]
            if corner in visited:
                continue
            visited.add(corner)
            if corner not in self._links:
                self._links[corner] = self._in_view(self._corners[corner], corner)
            for near, length in self._links[corner].items():
                if near not in visited and (cost := spent[corner] + length) < spent.get(near, inf):
                    spent[near], came_from[near] = cost, corner
                    heappush(frontier, (cost + distance(self._corners[near], goal), near))
        return None

    def _in_view(self, point: Vector, own_corner: int | None = None) -> dict[int, float]:
        """The distance to each corner that a shortest route could go straight to from the point."""
        lines = self._places - point
        is_useful = self._are_tangent(lines, self._walls)
        if own_corner is not None:
            is_useful &= self._are_tangent(lines, self._walls[[own_corner]])
            is_useful[own_corner] = False
        useful: list[int] = np.flatnonzero(is_useful).tolist()
        are_clear = self._space.are_clear(point, [self._corners[corner] for corner in useful])
        return {
            corner: distance(point, self._corners[corner])
            for corner, is_clear in zip(useful, are_clear, strict=True)
            if is_clear
        }

    def _are_tangent(self, lines: np.ndarray, walls: np.ndarray) -> np.ndarray:
        """A shortest route only grazes a corner: both of its walls are on one side of the line."""
        sides = lines[:, :1] * walls[:, :, 1] - lines[:, 1:] * walls[:, :, 0]
        margin = self._space.margin
        return np.asarray((sides.min(axis=1) >= -margin) | (sides.max(axis=1) <= margin))

    def _trace_back(self, came_from: dict[int, int], corner: int) -> list[Vector]:
        turns = []
        while corner != _START:
            turns.append(self._corners[corner])
            corner = came_from[corner]
        return turns[::-1]
