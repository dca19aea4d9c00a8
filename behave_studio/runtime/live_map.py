"""A behaviour's priority map, kept up to date for one agent."""

from typing import Protocol

from behave_studio.language.expressions.code import Code
from behave_studio.language.program import Map, MapLayer
from behave_studio.runtime.run_context import RunContext
from behave_studio.spatial.grid import Layer
from behave_studio.spatial.maps import Ingredient, MapValues, PriorityMap

_NOTHING: Layer = {}


class _MapOwner(Protocol):
    """The scope that declares a map."""

    run: RunContext
    maps: dict[str, "LiveMap"]


class LiveMap(PriorityMap):
    def __init__(self, definition: Map, scope: _MapOwner) -> None:
        self.name = definition.name
        self.is_deleted = False
        self._values: MapValues | None = None
        self.bind(definition, scope)

    def __str__(self) -> str:
        return self.name

    def bind(self, definition: Map, scope: _MapOwner) -> None:
        self._definition, self._scope = definition, scope

    def is_bound_to(self, scope: _MapOwner) -> bool:
        return self._scope is scope

    def read(self) -> MapValues:
        run = self._scope.run
        is_outermost, run.is_gathering = not run.is_gathering, True
        try:
            values = self._current()
        finally:
            if is_outermost:
                run.is_gathering = False
                run.gathered.clear()
        if run.recorder:
            run.recorder.map_read(self.name, values)
        return values

    def _current(self) -> MapValues:
        run = self._scope.run
        if self not in run.gathered:
            grid = run.whereabouts()[0]
            farthest = grid.width * grid.height
            ingredients = tuple([self._ingredient(layer, farthest) for layer in self._definition.layers])
            inputs, values = (grid, ingredients, self._definition.combine), self._values
            if values is None or inputs != (values.grid, values.ingredients, values.combine):
                values = MapValues(*inputs)
                if not run.is_peeking:
                    self._values = values
            run.gathered[self] = values
        gathered: MapValues = run.gathered[self]
        return gathered

    def _ingredient(self, layer: MapLayer, farthest: int) -> Ingredient:
        weight = layer.weight.code.evaluate(self._scope)
        if not weight:
            return Ingredient(layer.source, _NOTHING, 0.0)
        radius = layer.radius.code.evaluate(self._scope)
        radius = 0 if radius < 0 else farthest if radius > farthest else int(radius)
        only = self._source(layer.only) if layer.only else None
        source = self._things(*layer.things) if layer.things else self._source(layer.source)
        return Ingredient(layer.source, source, weight, radius, layer.falloff, layer.spread, only)

    def _things(self, code: Code, traced_code: Code) -> Layer:
        """Traced, so that a query which only a map reads still has its table."""
        if (recorder := self._scope.run.recorder) is None:
            layer: Layer = code.evaluate(self._scope)
        else:
            with recorder.aside(self):
                layer = traced_code.evaluate(self._scope)
        return layer

    def _source(self, name: str) -> Layer:
        maps = self._scope.maps
        if name in maps and name != self.name:
            return maps[name]._current().as_layer()
        return self._scope.run.layer(name)
