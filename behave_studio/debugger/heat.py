"""A map as colour over the board, with the value in every tile.

Blue is below zero and yellow above: the pair that stays apart in the common kinds of colour blindness.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from behave_studio.debugger import text, theme
from behave_studio.debugger.board import Board
from behave_studio.debugger.wording import short_number
from behave_studio.spatial.maps import MapValues

_BELOW, _ABOVE = (58, 110, 255), (255, 220, 40)
_FAINTEST, _STRONGEST = 45, 225
_CLEAREST = 80
_SMALLEST_NUMBERED_TILE = 18


class Scale(NamedTuple):
    """Each side of zero has its own range, so that one great danger does not wash out small rewards."""

    low: float
    high: float

    @classmethod
    def of(cls, values: MapValues) -> "Scale":
        found = values.as_layer().values()
        return cls(min(0.0, min(found, default=0.0)), max(0.0, max(found, default=0.0)))

    def colour(self, value: float) -> tuple[int, int, int, int]:
        hue, limit = (_ABOVE, self.high) if value > 0 else (_BELOW, self.low)
        share = min(1.0, value / limit) if limit else 0.0
        return *hue, round(_FAINTEST + (_STRONGEST - _FAINTEST) * share)


class HeatMap:
    def __init__(self) -> None:
        self._drawn: object = None
        self._picture = pygame.Surface((0, 0))
        self._painted = pygame.Rect()

    def draw(self, surface: pygame.Surface, board: Board, values: MapValues) -> None:
        grid = values.grid
        area = board.tile_rect((0, 0)).union(board.tile_rect((grid.width - 1, grid.height - 1)))
        seen = area.clip(surface.get_clip())
        if (wanted := (values, area.size, seen.move(-area.x, -area.y))) != self._drawn:
            self._drawn, self._picture = wanted, _paint(board, values, seen)
            self._painted = self._picture.get_rect() if _is_numbered(board) else _extent(board, values, seen)
        surface.blit(self._picture, self._painted.move(seen.topleft), self._painted)


def _is_numbered(board: Board) -> bool:
    return board.tile_rect((0, 0)).width >= _SMALLEST_NUMBERED_TILE


def _extent(board: Board, values: MapValues, seen: pygame.Rect) -> pygame.Rect:
    """That of the tiles with a value, within `seen`. Blending a whole board for a few tiles is slow."""
    if not values.as_layer():
        return pygame.Rect()
    columns, rows = zip(*values.as_layer(), strict=True)
    area = board.tile_rect((min(columns), min(rows))).union(board.tile_rect((max(columns), max(rows))))
    return area.clip(seen).move(-seen.x, -seen.y)


@lru_cache(maxsize=4)
def _clearing(size: tuple[int, int]) -> pygame.Surface:
    """Thins a tile's colour inside its rim, so that whatever stands there keeps its own."""
    mask = pygame.Surface(size, pygame.SRCALPHA)
    mask.fill("white")
    rim = max(3, size[0] // 8)
    for inset in range(2, rim + 2):
        alpha = round(pygame.math.lerp(255, _CLEAREST, (inset - 1) / rim))
        inner = mask.get_rect().inflate(-2 * inset, -2 * inset)
        pygame.draw.rect(mask, (255, 255, 255, alpha), inner, border_radius=inset)
    return mask


def _paint(board: Board, values: MapValues, seen: pygame.Rect) -> pygame.Surface:
    picture = pygame.Surface(seen.size, pygame.SRCALPHA)
    scale, grid = Scale.of(values), values.grid
    side = board.tile_rect((0, 0)).width
    numbered = _is_numbered(board)
    for tile in product(range(grid.width), range(grid.height)) if numbered else values.as_layer():
        value = values.at(tile)
        if not value and tile in grid.blocked:
            continue
        area = board.tile_rect(tile).move(-seen.x, -seen.y)
        if value:
            picture.fill(scale.colour(value), area.inflate(-2, -2) if numbered else area)
        if value and numbered:
            picture.blit(_clearing(area.size), area, special_flags=pygame.BLEND_RGBA_MULT)
        if numbered:
            ink = theme.TEXT if value else theme.DIM
            number = text.outlined(
                short_number(value), theme.BOLD.file, min(max(9, round(side * 0.28)), 18), ink
            )
            picture.blit(number, number.get_rect(midbottom=area.midbottom))
    return picture
