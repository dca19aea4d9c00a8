"""A behaviour's priority map, kept up to date for one agent."""

from typing import TYPE_CHECKING

from behave_studio.language.program import Map, MapLayer
from behave_studio.spatial.grid import Layer
from behave_studio.spatial.maps import Ingredient, MapValues, PriorityMap

if TYPE_CHECKING:
    from behave_studio.runtime.scope import Scope

_NOTHING: Layer = {}


class LiveMap(PriorityMap):
    def __init__(self, definition: Map, scope: "Scope") -> None:
        self.name = definition.name
        self._values: MapValues | None = None
        self.bind(definition, scope)

    def __str__(self) -> str:
        return self.name

    def bind(self, definition: Map, scope: "Scope") -> None:
        self._definition, self._scope = definition, scope

    def read(self) -> MapValues:
        values = self._current({})
        if recorder := self._scope.run.recorder:
            recorder.maps[self.name] = values
        return values

    def _current(self, seen: dict[str, MapValues]) -> MapValues:
        """`seen` holds the maps already gathered for this reading: several layers may come from one."""
        if self.name not in seen:
            run = self._scope.run
            grid = run.whereabouts()[0]
            farthest = grid.width * grid.height
            ingredients = tuple(
                [self._ingredient(layer, farthest, seen) for layer in self._definition.layers]
            )
            values = MapValues(grid, ingredients, self._definition.combine)
            if self._values is not None and values == self._values:
                values = self._values
            elif not run.is_peeking:
                self._values = values
            seen[self.name] = values
        return seen[self.name]

    def _ingredient(self, layer: MapLayer, farthest: int, seen: dict[str, MapValues]) -> Ingredient:
        weight = layer.weight.evaluate(self._scope)
        if not weight:
            return Ingredient(layer.source, _NOTHING, 0.0)
        radius = int(max(0, min(layer.radius.evaluate(self._scope), farthest)))
        only = self._source(layer.only, seen) if layer.only else None
        source = self._source(layer.source, seen)
        return Ingredient(layer.source, source, weight, radius, layer.falloff, layer.spread, only)

    def _source(self, name: str, seen: dict[str, MapValues]) -> Layer:
        maps = self._scope.maps
        if name in maps and name != self.name:
            return maps[name]._current(seen).as_layer()
        return self._scope.run.layer(name)
