"""Chooses the cells that a route passes through, by A* over points on their portals.

The estimate comes from distances to a few landmarks, worked out once. Unlike a straight line it allows for
the walls, so that a route across the map visits little more than its own cells.
"""

from heapq import heappop, heappush
from itertools import combinations, pairwise, product
from math import ceil, inf
from statistics import median

import numpy as np

from behave_studio.spatial.polygons.cells import Cells
from behave_studio.spatial.polygons.funnel import Portal, cross, turns_through
from behave_studio.spatial.steering import Vector, distance

_LANDMARKS = 16
_MOST_NODES_A_PORTAL = 4
_NODE_SPACING = 1.5
"""In widths of the median portal."""
# Open ground has many nearly equal routes. Overestimating a little saves trying them all.
_ESTIMATE_WEIGHT = 1.05
_GOAL = _START = -1


class CorridorSearch:
    """A node is a point on a portal, known by its index."""

    def __init__(self, cells: Cells, tolerance: float) -> None:
        self._cells, self._tolerance = cells, tolerance
        self._places: list[Vector] = []
        self._cells_beside: list[tuple[int, int]] = []
        self._portal_nodes: list[list[range]] = [[] for _ in cells.corners]
        self._place_nodes()
        self._links: list[list[tuple[int, float]]] = [[] for _ in self._places]
        self._link_nodes()
        self._from_landmarks = self._measure_landmarks()

    def turns(self, start: Vector, goal: Vector) -> list[Vector] | None:
        """The corners at which a route turns, or None if there is no route."""
        first, last = self._cells.cell_at(start), self._cells.cell_at(goal)
        if self._cells.regions[first] != self._cells.regions[last]:
            return None
        if first == last:
            return []
        nodes = self._search(self._distances_in(first, start), self._distances_in(last, goal))
        corridor = self._corridor(first, nodes, last)
        portals = [self._cells.portals[cell][following] for cell, following in pairwise(corridor)]
        # The funnel cannot tell left from right in a portal that it is standing on.
        while portals and _is_on(portals[0], start, self._tolerance):
            del portals[0]
        while portals and _is_on(portals[-1], goal, self._tolerance):
            del portals[-1]
        # Only rounding makes a turn partway along a straight wall.
        return [turn for turn in turns_through(start, portals, goal) if turn in self._cells.wall_corners]

    def _corridor(self, first: int, nodes: list[int], last: int) -> list[int]:
        """The cells that the steps between nodes cross, each once."""
        beside = self._cells_beside
        crossed = [beside[a][0] if beside[a][0] in beside[b] else beside[a][1] for a, b in pairwise(nodes)]
        corridor: dict[int, None] = {}
        for cell in (first, *crossed, last):
            while cell in corridor:
                corridor.popitem()
            corridor[cell] = None
        return list(corridor)

    def _place_nodes(self) -> None:
        """A wide portal gets several, because its middle may be far from where a route would cross it."""
        portals = [
            (cell, neighbour, portal)
            for cell, exits in enumerate(self._cells.portals)
            for neighbour, portal in exits.items()
            if cell < neighbour
        ]
        spacing = median([distance(*portal) for _, _, portal in portals] or [0]) * _NODE_SPACING
        for cell, neighbour, (a, b) in portals:
            count = min(_MOST_NODES_A_PORTAL, ceil(distance(a, b) / spacing))
            nodes = range(len(self._places), len(self._places) + count)
            for index in range(count):
                share = (index + 0.5) / count
                self._places.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
                self._cells_beside.append((cell, neighbour))
            self._portal_nodes[cell].append(nodes)
            self._portal_nodes[neighbour].append(nodes)

    def _link_nodes(self) -> None:
        for portals in self._portal_nodes:
            for one, other in combinations(portals, 2):
                for a, b in product(one, other):
                    length = distance(self._places[a], self._places[b])
                    self._links[a].append((b, length))
                    self._links[b].append((a, length))

    def _measure_landmarks(self) -> np.ndarray:
        """Row n has each node's distance from the nth landmark of its own region."""
        regions: dict[int, list[int]] = {}
        for node, (cell, _) in enumerate(self._cells_beside):
            regions.setdefault(self._cells.regions[cell], []).append(node)
        table = np.zeros((_LANDMARKS, len(self._places)))
        landmarks = [nodes[0] for nodes in regions.values()]
        for row in range(_LANDMARKS):
            table[row] = self._distances_from(landmarks)
            from_nearest = table[: row + 1].min(axis=0).tolist()
            landmarks = [max(nodes, key=from_nearest.__getitem__) for nodes in regions.values()]
        return table

    def _distances_from(self, sources: list[int]) -> list[float]:
        spent = [inf] * len(self._places)
        for node in sources:
            spent[node] = 0.0
        frontier = sorted((0.0, node) for node in sources)
        while frontier:
            so_far, node = heappop(frontier)
            if so_far == spent[node]:
                for near, length in self._links[node]:
                    if (cost := so_far + length) < spent[near]:
                        spent[near] = cost
                        heappush(frontier, (cost, near))
        return spent

    def _distances_in(self, cell: int, point: Vector) -> dict[int, float]:
        """From the point to each node round its cell."""
        return {
            node: distance(point, self._places[node]) for nodes in self._portal_nodes[cell] for node in nodes
        }

    def _estimates(self, to_goal: dict[int, float]) -> list[float]:
        """A node is at least as far from the goal as their distances from any landmark differ."""
        table = self._from_landmarks
        at_goal = (table[:, list(to_goal)] + list(to_goal.values())).min(axis=1, keepdims=True)
        estimates: list[float] = (np.abs(table - at_goal).max(axis=0) * _ESTIMATE_WEIGHT).tolist()
        return estimates

    def _search(self, from_start: dict[int, float], to_goal: dict[int, float]) -> list[int]:
        """The nodes on the way, which must exist."""
        links, estimates = self._links, self._estimates(to_goal)
        spent = [inf] * len(links)
        for node, cost in from_start.items():
            spent[node] = cost
        came_from = dict.fromkeys(from_start, _START)
        frontier = sorted((cost + estimates[node], node) for node, cost in from_start.items())
        best = inf
        while (node := heappop(frontier)[1]) != _GOAL:
            # A visited node's cost is set to -inf, so that nothing improves on it.
            so_far, spent[node] = spent[node], -inf
            if so_far < 0:
                continue
            if node in to_goal and (cost := so_far + to_goal[node]) < best:
                best, came_from[_GOAL] = cost, node
                heappush(frontier, (cost, _GOAL))
            for near, length in links[node]:
                if (cost := so_far + length) < spent[near]:
                    spent[near], came_from[near] = cost, node
                    heappush(frontier, (cost + estimates[near], near))
        nodes = []
        while (node := came_from[node]) != _START:
            nodes.append(node)
        return nodes[::-1]


def _is_on(portal: Portal, point: Vector, tolerance: float) -> bool:
    a, b = portal
    width = distance(a, b)
    is_between = max(distance(a, point), distance(b, point)) <= width + tolerance
    return is_between and abs(cross(a, b, point)) <= width * tolerance
