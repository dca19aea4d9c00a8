"""A spread layer on a small grid, kept as bit masks.

Most are read at a few tiles and then replaced, so a dictionary of every tile is made only if it is asked for.
"""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from behave_studio.spatial.grid import Grid, Tile

MOST_TILES = 4096
"""Each step on a mask costs as much as the whole grid, so on a larger one sets of tiles are quicker."""


class Bits:
    """A bit for each tile of a grid. Each row ends in a spare one, so that a step never wraps."""

    def __init__(self, width: int, height: int) -> None:
        self.row = width + 1
        self.of = {(x, y): 1 << y * self.row + x for y in range(height) for x in range(width)}
        self.all = sum(self.of.values())

    def mask(self, tiles: Iterable[Tile]) -> int:
        """Of distinct tiles. Those off the grid are left out."""
        return sum(filter(None, map(self.of.get, tiles)))

    def tiles(self, mask: int) -> Iterator[Tile]:
        while mask:
            y, x = divmod(place := mask.bit_length() - 1, self.row)
            mask ^= 1 << place
            yield x, y


@lru_cache(maxsize=8)
def bits_of(width: int, height: int) -> Bits:
    return Bits(width, height)


@lru_cache(maxsize=16)
def _open_tiles(grid: Grid) -> int:
    bits = bits_of(grid.width, grid.height)
    return bits.all ^ bits.mask(grid.blocked)


def rings_round_walls(grid: Grid, sources: Iterable[Tile]) -> Iterator[int]:
    bits = bits_of(grid.width, grid.height)
    row, ring = bits.row, bits.mask(sources)
    unseen = _open_tiles(grid) & ~ring
    while ring:
        yield ring
        ring = (ring << 1 | ring >> 1 | ring << row | ring >> row) & unseen
        unseen ^= ring


class Bands(Mapping[Tile, float]):
    """`bands` are (value, mask), and the first that holds a tile counts."""

    __slots__ = ("_bands", "_bits", "_whole")

    def __init__(self, bits: Bits, bands: list[tuple[float, int]]) -> None:
        self._bits, self._bands = bits, bands
        self._whole: dict[Tile, float] | None = None

    def get(self, tile: Tile, default: Any = None) -> Any:
        if self._whole is not None:
            return self._whole.get(tile, default)
        bit = self._bits.of.get(tile, 0)
        for value, mask in self._bands:
            if mask & bit:
                return value
        return default

    def items(self) -> ItemsView[Tile, float]:
        return self._as_dict().items()

    def __getitem__(self, tile: Tile) -> float:
        return self._as_dict()[tile]

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._as_dict())

    def __len__(self) -> int:
        return len(self._as_dict())

    def _as_dict(self) -> dict[Tile, float]:
        if self._whole is None:
            bands = reversed(self._bands)
            self._whole = {tile: value for value, mask in bands for tile in self._bits.tiles(mask)}
        return self._whole
