"""The logo, and the parade under it, made of the game's own sprites."""

import math
from functools import lru_cache

import pygame

from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.view.art import fire, terrain
from behave_bomberman.view.art.figures import FRONT, WALK_FRAMES, figure
from behave_bomberman.view.art.painter import polar
from behave_bomberman.view.lettering import Lettering
from behave_bomberman.view.palette import ACCENT, INK, SEAT_COLOURS, WHITE

_LETTER_SIZE = 132
_TILE = 80
_GROUND = 600
_CROWD = ((110, 6), (210, 4), (310, 2), (410, 0), (870, 1), (970, 3), (1070, 5), (1170, 7))
"""Where each seat's figure stands."""
_BLAST_EVERY, _BLAST_SECONDS = 4.0, 0.7


def draw_logo(sheet: Sheet, seconds: float) -> None:
    letters = [_letter(sheet.lettering, letter, sheet.pixels(_LETTER_SIZE)) for letter in "BOMBERMAN"]
    widths = [letter.width / sheet.scale - 22 for letter in letters]
    x = 640 - sum(widths) / 2
    for index, (letter, width) in enumerate(zip(letters, widths, strict=True)):
        place = (x + width / 2, 160 + 6 * math.sin(2.4 * seconds - 0.6 * index))
        if index == 1:
            sheet.sprite(
                fire.bomb,
                130,
                1,
                fire.FUSE_STEPS,
                int(10 * seconds) % fire.PULSE_FRAMES,
                center=(place[0], place[1] - 2),
            )
        else:
            sheet.picture(letter, center=place)
        x += width
    sheet.text("B E H A V E   S T U D I O", 22, center=(640, 58))


def draw_stage(sheet: Sheet, seconds: float) -> None:
    """It runs to the window's edges, however wide or tall that is."""
    size = sheet.pixels(_TILE)
    middle, top = sheet.point(640, _GROUND)
    reach = middle // size + 1
    for column in range(-reach, reach):
        x = middle + column * size
        wall = terrain.pillar(size) if column % 3 == 1 else terrain.brick(size, column % 3)
        for row, y in enumerate(range(top - size, sheet.surface.height, size)):
            sheet.surface.blit(
                terrain.floor(size, (column + row) % 2 == 1, (3 * column + row) % terrain.FLOOR_VARIANTS),
                (x, y),
            )
        sheet.surface.blit(wall, (x, top - size))
    sheet.surface.fill(INK, (0, sheet.point(0, 684)[1], sheet.surface.width, sheet.surface.height))
    blast = (seconds % _BLAST_EVERY - _BLAST_EVERY + _BLAST_SECONDS) / _BLAST_SECONDS
    _draw_bomb(sheet, seconds, blast)
    for x, seat in _CROWD:
        hop = 34 * math.sin(math.pi * blast) if blast >= 0 else 0
        frame = int(9 * seconds + 3 * seat) % WALK_FRAMES
        sheet.sprite(fire.ground_shadow, 96, center=(x, 622))
        sheet.sprite(figure, 96, seat, FRONT, frame, "happy" if blast >= 0 else "open", center=(x, 622 - hop))


def _draw_bomb(sheet: Sheet, seconds: float, blast: float) -> None:
    """`blast` is how much of the explosion has gone by: below 0 while the fuse burns."""
    if blast < 0:
        fuse = math.ceil(-blast * _BLAST_SECONDS / (_BLAST_EVERY - _BLAST_SECONDS) * fire.FUSE_STEPS)
        sheet.sprite(fire.ground_shadow, _TILE, center=(640, 638))
        sheet.sprite(
            fire.bomb,
            _TILE,
            None,
            min(fuse, fire.FUSE_STEPS),
            int(10 * seconds) % fire.PULSE_FRAMES,
            center=(640, 638),
        )
        return
    size, (x, y) = sheet.pixels(_TILE), sheet.point(640, 640)
    for step in range(-2, 3):
        arms = tuple((side, 0) for side in (-1, 1) if abs(step + side) <= 2)
        flame = fire.flame(size, arms, int(blast * len(fire.FLAME_WIDTHS)), step == 0)
        sheet.surface.blit(flame, flame.get_rect(center=(x + step * size, y)))


@lru_cache(maxsize=16)
def _letter(lettering: Lettering, letter: str, size: int) -> pygame.Surface:
    """Thickened, outlined, and raised on a darker side."""
    face = lettering.line(letter, size, WHITE)
    edge, depth = round(size * 0.08), size * 0.06
    picture = pygame.Surface((face.width + 2 * edge, face.height + 2 * edge), pygame.SRCALPHA)
    layers = ((INK, 1, depth), (INK, 1, 0), (SEAT_COLOURS[1], 0.4, depth), (ACCENT, 0.4, 0))
    for colour, spread, drop in layers:
        stamp = lettering.line(letter, size, colour)
        for degrees in range(0, 360, 15):
            picture.blit(stamp, polar((edge, edge + drop), edge * spread, degrees))
    picture.blit(lettering.line(letter, size, (255, 220, 96)), (edge, edge - size * 0.012))
    return picture
