"""The board that searches and priority maps work on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

Tile = tuple[int, int]
Place = tuple[float, float]
"""A tile, or a point in a world that has none."""
"""(x, y), from the top left."""

Layer = Mapping[Tile, float]
"""Values on some tiles; the rest are 0. Never changed once handed over, so it can be cached and rewound."""

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True, init=False)
class Grid:
    """A rectangle of tiles, some of which cannot be walked on."""

    width: int
    height: int
    blocked: frozenset[Tile]

    def __init__(self, width: int, height: int, blocked: Iterable[Tile] = ()) -> None:
        # A copy: maps are cached by their grid, and a game may hand over a set that it goes on changing.
        for name, value in (("width", width), ("height", height), ("blocked", frozenset(blocked))):
            object.__setattr__(self, name, value)

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def is_open(self, tile: Tile) -> bool:
        return self.contains(tile) and tile not in self.blocked

    @property
    def beside(self) -> Mapping[Tile, tuple[Tile, ...]]:
        """For any tile, those of the rectangle that share a side with it, blocked or not."""
        return _neighbours(self.width, self.height)


class _Neighbours(dict[Tile, tuple[Tile, ...]]):
    """Filled as it is read, so that a large grid costs only what is visited."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, tile: Tile) -> tuple[Tile, ...]:
        around = ((tile[0] + dx, tile[1] + dy) for dx, dy in SIDES)
        found = self[tile] = tuple(filter(self._grid.contains, around))
        return found


@lru_cache(maxsize=8)
def _neighbours(width: int, height: int) -> _Neighbours:
    return _Neighbours(Grid(width, height))
