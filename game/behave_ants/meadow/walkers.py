"""Moves every creature at once. A creature's row is its id, and stays after its death."""

import numpy as np
from numpy.typing import NDArray

from behave_ants.meadow.terrain import Terrain, lengths
from behave_ants.settings import TICKS_PER_SECOND
from behave_studio.steering import Vector

Ids = NDArray[np.int32]

_AGILITY = 0.2
"""How much of the gap to its wanted velocity a creature closes in a tick."""
_SLOWEST_TURNING_SPEED = 0.05
_SPACING = 1.4
"""Ants whose centres are nearer than this push each other apart."""
_PUSH = 0.16
"""The share of their overlap by which each gives way in a tick."""
_SIDESTEP = 0.3
"""How much of a push goes sideways, so that two who meet head on get past each other."""


class Walkers:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.positions, self.velocities, self.headings, self.wanted = (np.zeros((0, 2)) for _ in range(4))

    def add(self, positions: list[Vector], headings: list[Vector]) -> range:
        first, still = len(self.positions), np.zeros((len(positions), 2))
        self.positions = np.concatenate([self.positions, np.reshape(positions, (-1, 2))])
        self.headings = np.concatenate([self.headings, np.reshape(headings, (-1, 2))])
        self.velocities = np.concatenate([self.velocities, still])
        self.wanted = np.concatenate([self.wanted, still])
        self._terrain.confine(self.positions[first:])
        return range(first, len(self.positions))

    def stop(self, id: int) -> None:
        self.velocities[id] = self.wanted[id] = 0

    def move(self) -> None:
        self.velocities += (self.wanted - self.velocities) * _AGILITY
        self.positions += self.velocities / TICKS_PER_SECOND
        self._terrain.confine(self.positions)
        speeds = lengths(self.velocities)[:, None]
        np.divide(self.velocities, speeds, out=self.headings, where=speeds > _SLOWEST_TURNING_SPEED)

    def separate(self, ids: Ids, tick: int) -> None:
        """Pushes overlapping ants apart. Sorted into lanes, each is tested only against the next.

        The lanes turn and shift from tick to tick, so that no pair is overlooked for long.
        """
        points, along = self.positions.take(ids, axis=0), tick % 2
        lanes = np.floor(points[:, 1 - along] / _SPACING + tick % 6 // 2 / 3)
        order = np.lexsort((points[:, along], lanes))
        offsets = np.diff(points.take(order, axis=0), axis=0)
        gaps = lengths(offsets)
        close = np.flatnonzero(gaps < _SPACING)
        if not close.size:
            return
        offsets, gaps = offsets.take(close, axis=0), gaps.take(close)
        offsets[gaps == 0, along] = 1
        pushes = offsets * ((_SPACING - gaps) * _PUSH / lengths(offsets))[:, None]
        pushes += pushes[:, ::-1] * (-_SIDESTEP, _SIDESTEP)
        self.positions[ids[order[close]]] -= pushes
        self.positions[ids[order[close + 1]]] += pushes

    def position_of(self, id: int) -> Vector:
        return self.positions.item(id, 0), self.positions.item(id, 1)

    def velocity_of(self, id: int) -> Vector:
        return self.velocities.item(id, 0), self.velocities.item(id, 1)

    def heading_of(self, id: int) -> Vector:
        return self.headings.item(id, 0), self.headings.item(id, 1)

    def by_distance(self, ids: Ids, point: Vector, radius: float = np.inf) -> Ids:
        """Those within the radius, nearest first."""
        gaps = lengths(self.positions.take(ids, axis=0) - point)
        order = gaps.argsort(kind="stable")
        return ids[order[: np.count_nonzero(gaps <= radius)]]
