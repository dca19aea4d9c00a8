"""Where the world and the strip of counters lie on screen."""

from typing import NamedTuple

import pygame

from behave_ants.snapshot import Scenery

SMALLEST_AREA = 16
"""Pixels each way that `Camera.fit` needs."""
_LARGEST_SCALE = 48
_LEGIBLE_STRIP = 44
_STRIP_SHAPE = 18
"""A strip this many times wider than high holds every counter."""


class Camera(NamedTuple):
    strip: pygame.Rect
    board: pygame.Rect
    scale: float
    """Pixels to an ant length."""

    @classmethod
    def fit(cls, area: pygame.Rect, scenery: Scenery) -> "Camera":
        unit = min(area.width / 16, area.height / 12)
        margin = round(unit / 7)
        strip_height = round(max(unit * 0.9, min(unit * 1.3, _LEGIBLE_STRIP)))
        width, height = area.width - 2 * margin, area.height - 3 * margin - strip_height
        scale = min(width / scenery.width, height / scenery.height, _LARGEST_SCALE)
        board = pygame.Rect(0, 0, max(1, round(scenery.width * scale)), max(1, round(scenery.height * scale)))
        board.midtop = area.centerx, area.top + 2 * margin + strip_height + (height - board.height) // 2
        strip = pygame.Rect(0, 0, min(width, max(board.width, _STRIP_SHAPE * strip_height)), strip_height)
        strip.midbottom = area.centerx, board.top - margin
        return cls(strip, board, scale)

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        return self.board.x + round(x * self.scale), self.board.y + round(y * self.scale)

    def to_world(self, pixel: tuple[int, int]) -> tuple[float, float]:
        return (pixel[0] - self.board.x) / self.scale, (pixel[1] - self.board.y) / self.scale
