"""The floor and the four walls. Each wall has its own colour, outline and emblem."""

from functools import lru_cache
from random import Random

import pygame

from behave_bomberman.view.art.painter import SpritePainter, arc, faded, polar, star
from behave_bomberman.view.palette import ALARM, INK, WHITE, Colour, darker, lighter

LAWN = ((58, 126, 96), (51, 115, 90))
STONE = (122, 134, 164)
RAMPART = (66, 74, 104)
CLAY = (208, 116, 78)
GOLD = (244, 186, 62)
CRYSTAL = (156, 108, 232)
FLOOR_VARIANTS = 7
RUBBLE_FRAMES = 12


@lru_cache(maxsize=64)
def floor(size: int, odd: bool, variant: int) -> pygame.Surface:
    """Low in contrast, since the debugger prints over it."""
    colour = LAWN[odd]
    canvas = SpritePainter(size, ground=colour)
    chance = Random(variant)
    for _ in range(variant % 3):
        x, y = chance.uniform(-32, 32), chance.uniform(-24, 38)
        for lean in (-6, 0, 6):
            canvas.line(
                lighter(colour, 0.07), [(x + lean / 2, y), (x + lean * 1.2, y - 10 + abs(lean) / 2)], 3
            )
    return canvas.finish()


@lru_cache(maxsize=4)
def wall_shadow(size: int) -> pygame.Surface:
    return SpritePainter(size, ground=(*INK, 80)).finish()


def _block(size: int, colour: Colour, radius: float) -> SpritePainter:
    """A lit top above a shaded front, all within the tile."""
    canvas = SpritePainter(size)
    canvas.box(darker(colour, 0.78), (0, 0), (100, 100), radius + 2)
    canvas.box(darker(colour, 0.42), (0, 0), (95, 95), radius)
    canvas.box(lighter(colour, 0.32), (0, -9), (95, 77), radius)
    canvas.box(colour, (0, -7), (95, 73), radius)
    return canvas


@lru_cache(maxsize=4)
def pillar(size: int) -> pygame.Surface:
    canvas = _block(size, STONE, 10)
    canvas.box(darker(STONE, 0.18), (0, -7), (62, 46), 8)
    canvas.box(lighter(STONE, 0.14), (0, -9), (58, 42), 7)
    for x in (-38, 38):
        for y in (-34, 20):
            canvas.disc(darker(STONE, 0.35), (x, y), 3)
    return canvas.finish()


@lru_cache(maxsize=8)
def border_wall(size: int, faced: bool) -> pygame.Surface:
    """The solid wall round the edge, which shows its front only where the ground lies below it."""
    canvas = SpritePainter(size, ground=darker(RAMPART, 0.45))
    height = 76 if faced else 96
    canvas.box(lighter(RAMPART, 0.13), (0, height / 2 - 48), (96, height), 6)
    canvas.box(RAMPART, (0, height / 2 - 46), (96, height - 4), 6)
    canvas.box(darker(RAMPART, 0.12), (0, height / 2 - 47), (62, height - 36), 6)
    if faced:
        canvas.box(darker(RAMPART, 0.7), (0, 48), (100, 4))
    return canvas.finish()


@lru_cache(maxsize=16)
def brick(size: int, variant: int) -> pygame.Surface:
    canvas = SpritePainter(size)
    canvas.box(darker(CLAY, 0.72), (0, 0), (100, 100), 7)
    chance = Random(variant)
    halves, thirds = ((-24, 44), (24, 44)), ((-36, 20), (0, 44), (36, 20))
    for row, y in enumerate((-35, -9, 17)):
        for x, width in thirds if row % 2 else halves:
            colour = darker(CLAY, chance.uniform(0, 0.16))
            canvas.box(lighter(colour, 0.26), (x, y), (width, 23), 4)
            canvas.box(colour, (x, y + 2), (width, 19), 4)
    for x, width in thirds:
        canvas.box(darker(CLAY, 0.45), (x, 39), (width, 15), 3)
    return canvas.finish()


@lru_cache(maxsize=4)
def item_brick(size: int) -> pygame.Surface:
    canvas = _block(size, GOLD, 6)
    for x in (-37, 37):
        for y in (-34, 20):
            canvas.disc(darker(GOLD, 0.45), (x, y), 3.5)
    for colour, drop in ((darker(GOLD, 0.55), 4), (WHITE, 0)):
        canvas.origin = (drop / 2, drop)
        canvas.line(colour, [*arc((0, -22), 13, 180, 410), (0, -5), (0, -1)], 10)
        canvas.disc(colour, (0, 15), 6)
    return canvas.finish()


@lru_cache(maxsize=4)
def linked_brick(size: int) -> pygame.Surface:
    canvas = _block(size, CRYSTAL, 20)
    for colour, drop in ((darker(CRYSTAL, 0.55), 4), (lighter(CRYSTAL, 0.85), 0)):
        canvas.origin = (0, drop - 8)
        for turn in (-35, 145):
            near, far = polar((0, 0), 12, turn), polar((0, 0), 23, turn)
            link = [*arc(near, 12, turn + 140, turn + 90), *arc(far, 12, turn + 90, turn - 90)]
            canvas.line(colour, [*link, *arc(near, 12, turn - 90, turn - 140)], 6.5)
        canvas.line(colour, [polar((0, 0), 15, -35), polar((0, 0), 15, 145)], 6.5)
    return canvas.finish()


@lru_cache(maxsize=8 * RUBBLE_FRAMES)
def rubble(size: int, colour: Colour, frame: int) -> pygame.Surface:
    """A brick that glows, bursts into chunks and leaves dust."""
    progress = frame / RUBBLE_FRAMES
    canvas = SpritePainter(size, 1.8, 1.8, ground=(*lighter(colour, 0.5), 0))
    for angle in range(0, 360, 60):
        puff = polar((0, 0), 20 + 26 * progress, angle)
        canvas.disc((*lighter(colour, 0.6), round(110 * (1 - progress))), puff, 22 - 8 * progress)
    canvas.shape((255, 214, 90), star((0, 0), max(0, 62 - 170 * progress), max(0, 40 - 120 * progress), 8))
    chance = Random(1)
    for x in (-30, 0, 30):
        for y in (-30, 0, 30):
            spread = 1 + chance.uniform(0.6, 1.3) * progress
            centre = (x * spread, y * spread - 110 * progress * (1 - progress) + 10 * progress)
            turn, radius = 45 + chance.uniform(-260, 260) * progress, 18 * (1 - progress**2)
            corners = [polar(centre, radius * chance.uniform(0.8, 1), turn + 90 * n) for n in range(4)]
            canvas.shape(darker(colour, 0.25), corners, edge=2)
            canvas.shape(lighter(colour, 0.15), corners[1:])
    return canvas.finish()


@lru_cache(maxsize=32)
def closing_warning(size: int, opacity: float) -> pygame.Surface:
    canvas = SpritePainter(size, ground=(*ALARM, 0))
    canvas.box(ALARM, (0, 0), (94, 94), 12)
    canvas.box((*darker(ALARM, 0.2), 150), (0, 0), (84, 84), 8)
    canvas.shape((255, 220, 80), [(0, -27), (28, 23), (-28, 23)], edge=4)
    canvas.line(INK, [(0, -9), (0, 6)], 7)
    canvas.disc(INK, (0, 16), 4)
    return faded(canvas.finish(), opacity)
