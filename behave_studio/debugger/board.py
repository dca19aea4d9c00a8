"""All that the overlay needs to know of a game's picture."""

from collections.abc import Mapping
from typing import Protocol

import pygame

from behave_studio.spatial.grid import Tile


class Board(Protocol):
    """Where things are on screen. Every game's View is one."""

    def tile_rect(self, tile: Tile) -> pygame.Rect: ...

    def actor_rects(self) -> Mapping[int, pygame.Rect]: ...
