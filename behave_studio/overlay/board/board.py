"""All that the overlay needs to know of a game's picture."""

from collections.abc import Callable, Container, Mapping
from typing import Protocol

import pygame
from pygame.typing import Point

from behave_studio.spatial.grid import Place, Tile

_REACH = 6
"""Pixels by which a click may miss, since an actor may be small and quick."""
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


def actor_at(places: Mapping[int, pygame.Rect], pixel: tuple[int, int], among: Container[int]) -> int | None:
    """Where several overlap, the one whose middle is nearest."""
    keys, near = list(places), pygame.Rect(pixel, (1, 1)).inflate(2 * _REACH, 2 * _REACH)
    found = (keys[index] for index in near.collidelistall(list(places.values())) if keys[index] in among)
    return min(found, key=lambda key: pygame.Vector2(places[key].center).distance_to(pixel), default=None)
