"""Priority maps: weighted layers, spread over a grid and combined."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from behave_studio.spatial.grid import Grid, Layer, Tile
from behave_studio.spatial.spreading import Falloff, Spread, spread_layer

__all__ = ["Combine", "Falloff", "Ingredient", "MapValues", "PriorityMap", "Spread"]

Combine = Literal["sum", "max"]


class Ingredient(NamedTuple):
    """One layer of a map, with everything that decides what it adds."""

    name: str
    layer: Layer
    weight: float = 1.0
    radius: int = 0
    falloff: Falloff = "linear"
    spread: Spread = "walk"
    only: Layer | None = None

    def spread_over(self, grid: Grid) -> Layer:
        """The layer once spread and masked, before its weight."""
        if not self.weight:
            return {}
        values = spread_layer(grid, self.layer, self.radius, self.falloff, self.spread)
        if self.only is None:
            return values
        return {tile: value for tile, value in values.items() if self.only.get(tile)}


@dataclass(frozen=True)
class MapValues:
    """A priority map at one moment. Equal inputs compare equal; values are worked out on first use."""

    grid: Grid
    ingredients: tuple[Ingredient, ...]
    combine: Combine = "sum"

    def at(self, tile: Tile) -> float:
        # Most maps are read at a few tiles before they change, so the rest of a sum is not worked out.
        if self.combine != "sum":
            return self._values.get(tile, 0.0)
        total = 0.0
        for ingredient, values in self._spread_layers:
            if (value := values.get(tile)) is not None:
                total += ingredient.weight * value
        return total

    def best(self) -> float:
        """The highest value on an open tile."""
        return self._best

    def as_layer(self) -> Layer:
        """The values that are not 0."""
        return self._values

    def parts(self, tile: Tile) -> tuple[tuple[str, float], ...]:
        """What each layer gives this tile, in the order written. With `max`, the largest is the value."""
        return tuple(
            (ingredient.name, ingredient.weight * values.get(tile, 0.0) or 0.0)  # never -0.0
            for ingredient, values in self._spread_layers
        )

    @cached_property
    def _spread_layers(self) -> tuple[tuple[Ingredient, Layer], ...]:
        return tuple([(ingredient, ingredient.spread_over(self.grid)) for ingredient in self.ingredients])

    @cached_property
    def _values(self) -> Layer:
        totals: dict[Tile, float] = {}
        if self.combine == "sum":
            for ingredient, values in self._spread_layers:
                weight = ingredient.weight
                if totals:
                    for tile, value in values.items():
                        totals[tile] = totals.get(tile, 0.0) + weight * value
                else:
                    totals = {tile: 0.0 + weight * value for tile, value in values.items()}
        else:
            for tile in dict.fromkeys(tile for _, values in self._spread_layers for tile in values):
                totals[tile] = max(added for _, added in self.parts(tile))
        return totals if all(totals.values()) else {tile: value for tile, value in totals.items() if value}

    @cached_property
    def _best(self) -> float:
        grid = self.grid
        values = [value for tile, value in self._values.items() if grid.is_open(tile)]
        highest = max(values, default=0.0)
        if highest > 0:
            return highest
        open_tiles = grid.width * grid.height - sum(map(grid.contains, grid.blocked))
        return highest if len(values) == open_tiles else 0.0


class PriorityMap(ABC):
    """What an action or sense receives for a map argument. It stays up to date, through reloads too."""

    name: str

    @abstractmethod
    def read(self) -> MapValues:
        """The map as it is now: the same object for as long as nothing it depends on has changed."""
