"""The scent that ants leave on the tiles of the meadow."""

import numpy as np

from behave_ants.meadow.terrain import Terrain
from behave_ants.things import Tile, tile_at
from behave_studio.steering import Vector

STRONGEST = 255
SETTLING_TIME = 0.25
"""Seconds between updates of the scent that ants can smell."""


class Scent:
    def __init__(self, terrain: Terrain, fading_time: float) -> None:
        self.amounts = np.zeros((terrain.rows, terrain.columns))
        self._fade = SETTLING_TIME / fading_time
        self.settle()

    def mark(self, point: Vector, amount: float) -> None:
        x, y = tile_at(point)
        self.amounts[y, x] = min(1.0, self.amounts.item(y, x) + amount)

    def settle(self) -> None:
        self.smelt = (self.amounts * STRONGEST).astype(np.uint8)
        """Replaced, never changed, so that snapshots can share it."""
        self.smelt.flags.writeable = False
        np.maximum(self.amounts - self._fade, 0, out=self.amounts)
        self._everywhere: dict[Tile, float] | None = None

    def at(self, tile: Tile) -> float:
        return self.smelt.item(tile[1], tile[0]) / STRONGEST

    def around(self, tile: Tile, steps: int) -> dict[Tile, float]:
        left, top = max(0, tile[0] - steps), max(0, tile[1] - steps)
        patch = self.smelt[top : tile[1] + steps + 1, left : tile[0] + steps + 1].tolist()
        return {
            (x, y): value / STRONGEST
            for y, row in enumerate(patch, top)
            for x, value in enumerate(row, left)
            if value
        }

    def everywhere(self) -> dict[Tile, float]:
        if self._everywhere is None:
            self._everywhere = self.around((0, 0), max(self.smelt.shape))
        return self._everywhere
