"""All that the overlay needs to know of a game's picture."""

from collections.abc import Container, Mapping
from typing import Protocol

import pygame

from behave_studio.spatial.grid import Tile

_REACH = 6
"""Pixels by which a click may miss, since an actor may be small and quick."""


class BoardGeometry(Protocol):
    """Where things are on screen. Every game's View is one."""

    def tile_rect(self, tile: Tile) -> pygame.Rect: ...

    def actor_rects(self) -> Mapping[int, pygame.Rect]: ...


def actor_at(places: Mapping[int, pygame.Rect], pixel: tuple[int, int], among: Container[int]) -> int | None:
    """Where several overlap, the one whose middle is nearest."""
    keys, near = list(places), pygame.Rect(pixel, (1, 1)).inflate(2 * _REACH, 2 * _REACH)
    found = (keys[index] for index in near.collidelistall(list(places.values())) if keys[index] in among)
    return min(found, key=lambda key: pygame.Vector2(places[key].center).distance_to(pixel), default=None)
