"""The board that searches and priority maps work on."""

from collections.abc import Mapping
from dataclasses import dataclass

Tile = tuple[int, int]
"""(x, y), from the top left."""

Layer = Mapping[Tile, float]
"""Values on some tiles; the rest are 0. Never changed once handed over, so it can be cached and rewound."""


@dataclass(frozen=True)
class Grid:
    """A rectangle of tiles, some of which cannot be walked on."""

    width: int
    height: int
    blocked: frozenset[Tile] = frozenset()
