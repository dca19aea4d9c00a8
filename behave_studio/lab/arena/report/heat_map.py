"""Lays out the report's map of where a bot died."""

import base64
from collections.abc import Mapping
from typing import NamedTuple

from behave_studio.lab.arena.deaths import DeathTally
from behave_studio.spatial.grid import Tile

Box = tuple[float, float, float, float]
"""Left, top, width and height."""

_PLAIN_TILE = 40


class Backdrop(NamedTuple):
    """The board as the game draws it."""

    jpeg: bytes
    size: tuple[int, int]
    boxes: Mapping[Tile, Box]


class HeatCell(NamedTuple):
    tile: Tile
    box: Box
    deaths: int
    heat: float
    """From 0 to 1, for the worst tile of its layer."""


class DeathMap(NamedTuple):
    bounds: Box
    picture: str
    """A data URL, or empty."""
    layers: list[tuple[str, list[HeatCell]]]
    """All causes, and then each by itself if there are several."""


def heat_map(deaths: DeathTally, backdrop: Backdrop | None) -> DeathMap | None:
    """None if the game does not say where. With no backdrop, the tiles stand on plain ground."""
    if not deaths.tiles:
        return None
    bounds: Box
    if backdrop:
        boxes, bounds = backdrop.boxes, (0.0, 0.0, *backdrop.size)
        picture = f"data:image/jpeg;base64,{base64.b64encode(backdrop.jpeg).decode()}"
    else:
        boxes = {(x, y): _plain_box(x, y, 1, 1) for x, y in deaths.tiles}
        xs, ys = ([0, *along] for along in zip(*deaths.tiles, strict=True))
        bounds, picture = _plain_box(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2), ""

    def cells(counts: Mapping[Tile, int]) -> list[HeatCell]:
        most = max(counts.values())
        return [HeatCell(tile, boxes[tile], count, count / most) for tile, count in counts.items() if count]

    layers = [("all causes", cells({tile: causes.total() for tile, causes in deaths.tiles.items()}))]
    for cause, _ in deaths.causes.most_common() if len(deaths.causes) > 1 else ():
        if counts := {tile: causes[cause] for tile, causes in deaths.tiles.items() if causes[cause]}:
            layers.append((cause, cells(counts)))
    return DeathMap(bounds, picture, layers)


def _plain_box(x: int, y: int, width: int, height: int) -> Box:
    return x * _PLAIN_TILE, y * _PLAIN_TILE, width * _PLAIN_TILE, height * _PLAIN_TILE
