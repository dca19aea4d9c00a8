"""What every view says of a map: which there are, what one is made of, and what it adds up at a tile."""

from collections.abc import Iterable
from functools import lru_cache

from behave_studio.debugger.agents.traced_agent import MapChoice
from behave_studio.explain.condition_reasons import value_text
from behave_studio.language.program import Behaviour
from behave_studio.spatial.grid import Tile
from behave_studio.spatial.maps import MapValues


@lru_cache(maxsize=16)
def map_choices(behaviour: Behaviour) -> tuple[MapChoice, ...]:
    """Its priority maps, and then the game's layers."""
    layers = (MapChoice(name, is_layer=True) for name in behaviour.host.layers)
    return (*map(MapChoice, behaviour.maps), *layers) if behaviour.host.locate else ()


def about_map(behaviour: Behaviour, choice: MapChoice) -> str:
    if choice.is_layer:
        return behaviour.host.layers[choice.name].description
    priority_map = behaviour.maps[choice.name]
    layers = [f"{layer.source} \N{MULTIPLICATION SIGN} {layer.weight.text}" for layer in priority_map.layers]
    return f"the highest of {', '.join(layers)}" if priority_map.combine == "max" else "  +  ".join(layers)


def value_range(values: Iterable[float]) -> tuple[float, float]:
    """The lowest and the highest, with zero between them."""
    found = [0.0, *values]
    return min(found), max(found)


def tile_parts(values: MapValues, choice: MapChoice, tile: Tile) -> list[tuple[str, str]]:
    """Each layer's name, and what it adds. One of the game's layers has no parts."""
    plus = "+" if values.combine == "sum" else ""
    parts = () if choice.is_layer else values.parts(tile)
    return [(layer, plus * (added > 0) + value_text(added)) for layer, added in parts]
