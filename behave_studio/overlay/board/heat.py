"""A map as colour over the board, with each value but 0 in its tile if there is room.

Blue is below zero and yellow above: the pair that stays apart in the common kinds of colour blindness.
"""

from functools import lru_cache
from typing import NamedTuple

import pygame

from behave_studio.debugger.agents.map_reading import value_range
from behave_studio.debugger.wording import short_number
from behave_studio.overlay.board.board import BoardGeometry
from behave_studio.overlay.drawing import text, theme
from behave_studio.spatial.grid import Tile
from behave_studio.spatial.maps import MapValues

_BELOW, _ABOVE = (58, 110, 255), (255, 220, 40)
_RIM_OPACITY = 95, 225
"""From the faintest value to the strongest. The faintest must be plain: in a countdown it matters most."""
_WASH_OPACITY = 20, 88
"""A tile with no number has no clear middle either, so all that stands on it is seen through this."""
_CLEAREST = 80
_MOST_COARSE_TILES = 600
"""On a finer grid the actors are no larger than the numbers, which would bury them."""
_SMALLEST_NUMBERED_TILE, _SMALLEST_NUMBERED_FINE_TILE = 18, 32


class ColourScale(NamedTuple):
    """Each side of zero has its own range, so that one great danger does not wash out small rewards."""

    low: float
    high: float

    @classmethod
    def of(cls, values: MapValues) -> "ColourScale":
        return cls(*value_range(values.as_layer().values()))

    def colour(self, value: float, opacity: tuple[int, int] = _RIM_OPACITY) -> tuple[int, int, int, int]:
        hue, limit = (_ABOVE, self.high) if value > 0 else (_BELOW, self.low)
        share = min(1.0, value / limit) if limit else 0.0
        return *hue, round(opacity[0] + (opacity[1] - opacity[0]) * share)


class HeatMap:
    def __init__(self) -> None:
        self._drawn: object = None
        self._picture = pygame.Surface((0, 0))
        self._offset = (0, 0)

    def draw(self, surface: pygame.Surface, board: BoardGeometry, values: MapValues) -> None:
        grid = values.grid
        area = board.tile_rect((0, 0)).union(board.tile_rect((grid.width - 1, grid.height - 1)))
        seen = area.clip(surface.get_clip())
        if (wanted := (values, area.size, seen.move(-area.x, -area.y))) != self._drawn:
            self._picture, painted = _paint(board, values, seen)
            self._drawn, self._offset = wanted, (painted.x - seen.x, painted.y - seen.y)
        surface.blit(self._picture, seen.move(self._offset))


def _paint(board: BoardGeometry, values: MapValues, seen: pygame.Rect) -> tuple[pygame.Surface, pygame.Rect]:
    """The picture and its place. Blending a whole board for a few tiles is slow, so it is cut to them."""
    grid, side = values.grid, board.tile_rect((0, 0)).width
    is_fine = grid.width * grid.height > _MOST_COARSE_TILES
    is_numbered = side >= (_SMALLEST_NUMBERED_FINE_TILE if is_fine else _SMALLEST_NUMBERED_TILE)
    tiles = values.as_layer()
    areas = _areas(board, list(tiles))
    extent = areas[0].unionall(areas).clip(seen) if areas else pygame.Rect()
    picture, scale = pygame.Surface(extent.size, pygame.SRCALPHA), ColourScale.of(values)
    for area, value in zip(areas, tiles.values(), strict=True):
        area.move_ip(-extent.x, -extent.y)
        if is_numbered:
            _paint_numbered(picture, area, value, scale, min(max(9, round(side * 0.28)), 18))
        else:
            pygame.draw.rect(picture, scale.colour(value, _WASH_OPACITY), area)
    return picture, extent


def _areas(board: BoardGeometry, tiles: list[Tile]) -> list[pygame.Rect]:
    """Tiles lie in rows and columns, so the board is asked once for each of those."""
    columns = {x: board.tile_rect((x, 0)) for x in {x for x, _ in tiles}}
    rows = {y: board.tile_rect((0, y)) for y in {y for _, y in tiles}}
    return [pygame.Rect(columns[x].x, rows[y].y, columns[x].width, rows[y].height) for x, y in tiles]


def _paint_numbered(
    picture: pygame.Surface, area: pygame.Rect, value: float, scale: ColourScale, text_size: int
) -> None:
    pygame.draw.rect(picture, scale.colour(value), area.inflate(-2, -2))
    picture.blit(_clearing(area.size), area, special_flags=pygame.BLEND_RGBA_MULT)
    if (digits := short_number(value)) != "0":
        number = text.outlined(digits, theme.BOLD.file, text_size, theme.TEXT)
        picture.blit(number, number.get_rect(midbottom=area.midbottom))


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
