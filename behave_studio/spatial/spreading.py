"""How the values of a layer reach the tiles around them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Literal, TypeVar

from behave_studio.spatial import bands
from behave_studio.spatial.grid import SIDES, Grid, Layer, Tile

Falloff = Literal["linear", "exponential", "none"]
Spread = Literal["walk", "line", "air"]

Ring = TypeVar("Ring")

_CACHED_LAYERS = 256
_MOST_BANDED_VALUES = 8
"""Reading a tile goes through every band of every value."""


def spread_layer(grid: Grid, layer: Layer, radius: int, falloff: Falloff, spread: Spread) -> Layer:
    """The layer with each source spread up to `radius` steps away. On each tile the strongest counts.

    A linear falloff would reach 0 one step past the radius; an exponential one halves with each step.
    A source on a blocked tile spreads to the open tiles beside it.
    """
    if radius <= 0 or not layer:
        return layer
    if spread == "air":
        grid = Grid(grid.width, grid.height)
    return _spread(grid, frozenset(layer.items()), radius, falloff, spread)


# Keyed by content, so that agents who see the same thing share the work.
@lru_cache(maxsize=_CACHED_LAYERS)
def _spread(
    grid: Grid, sources: frozenset[tuple[Tile, float]], radius: int, falloff: Falloff, spread: Spread
) -> Layer:
    by_value: defaultdict[float, set[Tile]] = defaultdict(set)
    for tile, value in sources:
        if value and grid.contains(tile):
            by_value[value].add(tile)
    if spread != "line" and _suits_bands(grid, by_value):
        masks = _weakest_first(bands.rings_round_walls, grid, by_value, radius, falloff)
        return bands.Bands(bands.bits_of(grid.width, grid.height), masks[::-1])
    rings = _along_lines if spread == "line" else _round_walls
    values: dict[Tile, float] = {}
    for value, ring in _weakest_first(rings, grid, by_value, radius, falloff):
        values.update(dict.fromkeys(ring, value))
    return values


def _suits_bands(grid: Grid, by_value: Mapping[float, set[Tile]]) -> bool:
    size = grid.width * grid.height
    # A mask that is shifted by one of NumPy's integers is cut to 64 bits.
    if type(size) is not int or size > bands.MOST_TILES or len(by_value) > _MOST_BANDED_VALUES:
        return False
    whole_tiles = bands.bits_of(grid.width, grid.height).of.keys()
    return all(whole_tiles >= tiles for tiles in by_value.values())


def _weakest_first(
    rings: Callable[[Grid, set[Tile]], Iterator[Ring]],
    grid: Grid,
    by_value: Mapping[float, set[Tile]],
    radius: int,
    falloff: Falloff,
) -> list[tuple[float, Ring]]:
    valued = [
        (value * _share(falloff, distance, radius), ring)
        for value, tiles in by_value.items()
        for distance, ring in zip(range(radius + 1), rings(grid, tiles), strict=False)
    ]
    return sorted(valued, key=lambda pair: (abs(pair[0]), pair[0]))


def _share(falloff: Falloff, distance: int, radius: int) -> float:
    if falloff == "linear":
        return 1 - distance / (radius + 1)
    return 0.5**distance if falloff == "exponential" else 1.0


def _round_walls(grid: Grid, sources: set[Tile]) -> Iterator[set[Tile]]:
    beside, ring, closed = grid.beside, sources, sources | grid.blocked
    while ring:
        yield ring
        ring = set(chain.from_iterable(map(beside.__getitem__, ring))) - closed
        closed |= ring


def _along_lines(grid: Grid, sources: set[Tile]) -> Iterator[set[Tile]]:
    rays = [(x, y, dx, dy) for x, y in sources for dx, dy in SIDES]
    while rays:
        yield {(x, y) for x, y, _, _ in rays}
        rays = [(x + dx, y + dy, dx, dy) for x, y, dx, dy in rays if grid.is_open((x + dx, y + dy))]
