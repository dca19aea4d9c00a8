"""Two spatial hashes, so that the cost of looking around does not grow with the meadow."""

from collections import defaultdict
from typing import Generic, TypeVar

import numpy as np

from behave_ants.meadow.terrain import Terrain
from behave_ants.meadow.walkers import Ids, Walkers
from behave_ants.things import Thing, Tile
from behave_studio.steering import Vector, distance

Seen = TypeVar("Seen", bound=Thing)


class SightIndex(Generic[Seen]):
    """For a few things that are looked up often. Each is listed in every square from which it may be seen."""

    def __init__(self, sight: float) -> None:
        self.all: dict[int, Seen] = {}
        self._sight = sight
        self._homes: dict[int, Tile] = {}
        self._positions: dict[int, Vector] = {}
        self._squares: defaultdict[Tile, set[int]] = defaultdict(set)

    def put(self, thing: Seen) -> None:
        """Call it again when the thing has moved."""
        x, y = self._positions[thing.id] = thing.position
        home = int(x / self._sight), int(y / self._sight)
        if home != self._homes.get(thing.id):
            self._unfile(thing.id)
            self.all[thing.id], self._homes[thing.id] = thing, home
            for square in _around(home):
                self._squares[square].add(thing.id)

    def remove(self, thing: Seen) -> None:
        self._unfile(thing.id)
        del self.all[thing.id], self._positions[thing.id]

    def nearest(self, point: Vector) -> Seen | None:
        """Within sight."""
        ids = self._squares.get((int(point[0] / self._sight), int(point[1] / self._sight)))
        if not ids:
            return None
        gap, id = min([(distance(point, self._positions[id]), id) for id in ids])
        return self.all[id] if gap <= self._sight else None

    def _unfile(self, id: int) -> None:
        if home := self._homes.pop(id, None):
            for square in _around(home):
                self._squares[square].remove(id)


class TileIndex:
    """For many creatures that are looked up seldom: their ids at one moment, sorted by tile."""

    def __init__(self, ids: Ids, walkers: Walkers, terrain: Terrain) -> None:
        self._walkers, self._terrain = walkers, terrain
        tiles = terrain.tiles_of(walkers.positions.take(ids, axis=0))
        order = tiles.argsort(kind="stable")
        self._ids, self._tiles = ids[order], tiles[order]

    def near(self, point: Vector, radius: float) -> Ids:
        """Nearest first."""
        rows = self._tiles.searchsorted(self._terrain.rows_around(point, radius)).tolist()
        candidates = np.concatenate([self._ids[start:stop] for start, stop in rows])
        return self._walkers.by_distance(candidates, point, radius)


def _around(square: Tile) -> list[Tile]:
    return [(square[0] + dx, square[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
