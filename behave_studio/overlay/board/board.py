"""All that the overlay needs to know of a game's picture."""

from collections.abc import Callable, Mapping
from typing import Protocol

import pygame
from pygame.typing import Point

from behave_studio.spatial.grid import Place, Tile

_POINT_SIZE = 22
"""The pixels across a mark on a point."""

PlaceRect = Callable[[Place], pygame.Rect]
"""The pixels to mark for a place that a sketch or a query names."""


class BoardGeometry(Protocol):
    """Where things are on screen. Every game's View is one."""

    def tile_rect(self, tile: Tile) -> pygame.Rect: ...

    def actor_rects(self) -> Mapping[int, pygame.Rect]: ...


def around_points(to_screen: Callable[[Place], Point]) -> PlaceRect:
    return lambda place: pygame.Rect(0, 0, _POINT_SIZE, _POINT_SIZE).move_to(center=to_screen(place))


def on_tiles(board: BoardGeometry) -> PlaceRect:
    return lambda place: board.tile_rect((int(place[0]), int(place[1])))
