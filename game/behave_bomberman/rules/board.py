"""The walls. A cell is `y * width + x`, and a mask is an integer with bit `1 << cell` set for each cell."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from behave_bomberman.rules.commands import VECTORS

Tile = tuple[int, int]
"""(x, y), from the top left."""


class Terrain(StrEnum):
    FLOOR = "."
    SOLID = "#"
    BRICK = "+"
    ITEM_BRICK = "?"
    LINKED_BRICK = "%"


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


@lru_cache(maxsize=2048)
def blast_of(width: int, solid: int, stops: int, cell: int, reach: int) -> int:
    up, left, right, down = _arms(width, cell, reach)
    stops |= solid
    # The first stop is the highest bit of an arm that runs back, and the lowest of one that runs on.
    if met := up & stops:
        up &= -1 << met.bit_length() - 1
    if met := left & stops:
        left &= -1 << met.bit_length() - 1
    if met := right & stops:
        right &= met ^ met - 1
    if met := down & stops:
        down &= met ^ met - 1
    return 1 << cell | (up | left | right | down) & ~solid


@lru_cache(maxsize=4096)
def _arms(width: int, cell: int, reach: int) -> tuple[int, ...]:
    """Up, left, right and down, as if there were no walls."""
    return tuple(
        mask_of(along for along in range(cell + step, cell + step * (reach + 1), step) if along >= 0)
        for step in (-width, -1, 1, width)
    )


class Board:
    """The edge is always solid, so a step or a shift from an inner cell never wraps or leaves the board."""

    __slots__ = ("bricks", "floor", "height", "linked", "rows", "solid", "steps", "walls", "width")

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows = tuple(rows)
        """One `Terrain` character a tile. A new tuple whenever a wall comes or goes."""
        self.width, self.height = len(rows[0]), len(rows)
        self.steps = tuple(x + y * self.width for x, y in VECTORS)
        """What a step in each direction adds to a cell."""
        self.solid = self.marked(Terrain.SOLID)
        self.linked = self.marked(Terrain.LINKED_BRICK)
        self.bricks = self.marked(Terrain.BRICK) | self.marked(Terrain.ITEM_BRICK) | self.linked
        """All three kinds, those that are crumbling too."""
        self.walls = self.solid | self.bricks
        self.floor = self.marked(Terrain.FLOOR)

    def marked(self, terrain: Terrain) -> int:
        return mask_of(cell for cell, mark in enumerate("".join(self.rows)) if mark == terrain)

    def cell(self, tile: Tile) -> int:
        return tile[1] * self.width + tile[0]

    def tile(self, cell: int) -> Tile:
        return cell % self.width, cell // self.width

    def spread(self, mask: int) -> int:
        """Inner cells, together with their four neighbours."""
        return mask | mask << 1 | mask >> 1 | mask << self.width | mask >> self.width

    def flood(self, start: int, ground: int) -> int:
        """The cells of `ground` that can be walked to from the mask `start`."""
        while (wider := self.spread(start) & ground) != start:
            start = wider
        return start

    def blast(self, cell: int, reach: int, stops: int) -> int:
        """The cells that a bomb hits: each arm ends on the first cell of `stops`, and before a solid wall."""
        return blast_of(self.width, self.solid, stops, cell, reach)

    def clear(self, cell: int) -> None:
        self.floor |= 1 << cell
        self._replace(cell, Terrain.FLOOR)

    def close(self, cell: int) -> None:
        self.floor &= ~(1 << cell)
        self.solid |= 1 << cell
        self._replace(cell, Terrain.SOLID)

    def _replace(self, cell: int, terrain: Terrain) -> None:
        self.bricks &= ~(1 << cell)
        self.linked &= self.bricks
        self.walls = self.solid | self.bricks
        x, y = self.tile(cell)
        row = self.rows[y]
        self.rows = (*self.rows[:y], row[:x] + terrain + row[x + 1 :], *self.rows[y + 1 :])
