"""Views of an agent's priority maps and the game's layers."""

from math import isfinite
from typing import Any, TypedDict

from behave_studio.debugger.agents.map_reading import about_map, map_choices, tile_parts, value_range
from behave_studio.debugger.agents.traced_agent import MapChoice, TracedAgent
from behave_studio.debugger.session import Session
from behave_studio.debugger.values.inner_params import params_read
from behave_studio.debugger.wording import short_number
from behave_studio.explain.condition_reasons import value_text


class MapView(TypedDict):
    name: str
    is_layer: bool
    about: str
    params: list[str]
    """Those that its weights and radii read, as the view `params` names them."""


class TileView(TypedDict):
    value: str
    parts: list[dict[str, str]]
    """The `name` of each layer of a map, and what it `adds`."""


def maps(session: Session, agent: TracedAgent) -> list[MapView]:
    version, views = session.moment_of(agent).frame.behaviour, []
    for choice in map_choices(version):
        (name, is_layer), params = choice, []
        if not is_layer:
            found, files = version.maps[name], (version.definitions, *version.inner_definitions)
            file = next(each for each in files if each.maps.get(name) is found)
            read = (each for layer in found.layers for each in (layer.weight, layer.radius))
            params = params_read(version, file, read)
        views.append(MapView(name=name, is_layer=is_layer, about=about_map(version, choice), params=params))
    return views


def map_tiles(session: Session, agent: TracedAgent, name: str, is_layer: bool = False) -> dict[str, Any]:
    """`tiles` has `[x, y, value]` where the value is not 0, and `texts` a short form of each.

    Ask again until `progress` is None. An infinity, which JSON cannot hold, is given as the largest value.
    """
    values, progress = session.sample_map(agent, choice := MapChoice(name, is_layer))
    tiles = values.as_layer() if values and session.work_out_map(values, choice) else {}
    low, high = value_range(filter(isfinite, tiles.values()))
    return {
        "tiles": [[x, y, max(low, min(high, value))] for (x, y), value in tiles.items()],
        "texts": [short_number(value) for value in tiles.values()],
        "low": low,
        "high": high,
        "progress": progress,
        "is_retuned": session.is_trying_params and not is_layer,
    }


def map_tile(
    session: Session, agent: TracedAgent, name: str, x: int, y: int, is_layer: bool = False
) -> TileView | None:
    """None while the map cannot be had."""
    choice = MapChoice(name, is_layer)
    if (values := session.work_out_map(session.sample_map(agent, choice).values, choice)) is None:
        return None
    parts = [{"name": layer, "adds": adds} for layer, adds in tile_parts(values, choice, (x, y))]
    return {"value": value_text(values.at((x, y))), "parts": parts}
