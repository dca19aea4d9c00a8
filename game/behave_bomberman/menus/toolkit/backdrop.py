"""What drifts behind every menu."""

import math
from functools import lru_cache

import pygame

from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.view.art.fire import FUSE_STEPS, bomb
from behave_bomberman.view.art.items import ICONS, item

_SQUARES = ((30, 30, 62), (35, 35, 72))
_SQUARE = 80
_UNITS_A_SECOND = 14


def draw_backdrop(sheet: Sheet, seconds: float) -> None:
    pattern = _pattern(sheet.pixels(_SQUARE))
    shift = math.floor(seconds * _UNITS_A_SECOND * sheet.scale) % pattern.width
    for x in range(shift - pattern.width, sheet.surface.width, pattern.width):
        for y in range(-shift, sheet.surface.height, pattern.height):
            sheet.surface.blit(pattern, (x, y))


@lru_cache(maxsize=2)
def _pattern(square: int) -> pygame.Surface:
    size = round(square * 0.6)
    icons = [bomb(size, None, FUSE_STEPS, 0), *(item(size, kind) for kind in ICONS)]
    pattern = pygame.Surface((6 * square, 6 * square))
    for x in range(6):
        for y in range(6):
            area = pattern.fill(_SQUARES[(x + y) % 2], (x * square, y * square, square, square))
            if x % 2 == y % 2 == 0:
                icon = icons[(x // 2 + 3 * (y // 2)) % len(icons)].copy()
                icon.set_alpha(26)
                pattern.blit(icon, icon.get_rect(center=area.center))
    return pattern
