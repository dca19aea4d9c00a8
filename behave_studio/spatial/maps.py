"""Priority maps: weighted layers, spread over a grid and combined."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from behave_studio.spatial.grid import Grid, Layer, Tile

Falloff = Literal["linear", "exponential", "none"]
Spread = Literal["walk", "line", "air"]
Combine = Literal["sum", "max"]


@dataclass(frozen=True, slots=True)
class Ingredient:
    """One layer of a map, with everything that decides what it adds."""

    name: str
    layer: Layer
    weight: float = 1.0
    radius: int = 0
    falloff: Falloff = "linear"
    spread: Spread = "walk"
    only: Layer | None = None


@dataclass(frozen=True)
class MapValues:
    """A priority map at one moment. Equal inputs compare equal; values are worked out on first use."""

    grid: Grid
    ingredients: tuple[Ingredient, ...]
    combine: Combine = "sum"


class PriorityMap(ABC):
    """What an action or sense receives for a map argument. It stays up to date, through reloads too."""

    name: str

    @abstractmethod
    def read(self) -> MapValues:
        """The map as it is now: the same object for as long as nothing it depends on has changed."""
