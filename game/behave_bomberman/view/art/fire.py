"""Bombs and their flames."""

import math
from functools import lru_cache

import pygame

from behave_bomberman.view.art.painter import Paint, Point, SpritePainter, arc, polar, star
from behave_bomberman.view.palette import ACCENT, INK, SEAT_COLOURS, WHITE, lighter, mix

IRON = (44, 48, 72)
HOT_IRON = (226, 58, 50)
FUSE_STEPS = 6
PULSE_FRAMES = 6

FLAME_WIDTHS = (0.62, 1, 1, 0.94, 0.98, 0.86, 0.66, 0.36)
"""How thick a flame is at each stage of its life."""
FLAME_LAYERS: tuple[tuple[Paint, float], ...] = (
    ((255, 110, 30, 70), 48),
    ((236, 66, 36), 40),
    ((255, 146, 36), 32),
    ((255, 218, 78), 22),
    ((255, 252, 228), 11),
)


@lru_cache(maxsize=1024)
def bomb(size: int, seat: int | None, fuse: int, pulse: int) -> pygame.Surface:
    """`fuse` runs from FUSE_STEPS down to 1. The band has the colour of whoever laid it."""
    canvas = SpritePainter(size, 1.2, 1.4)
    swell = (1 - math.cos(2 * math.pi * pulse / PULSE_FRAMES)) / 2
    iron = mix(IRON, HOT_IRON, max(0, 3 - fuse) / 2 * (0.4 + 0.6 * swell))
    radius = 32 + 3.5 * swell
    centre = (0, 39 - radius)
    neck = polar(centre, radius + 3, -65)
    cord = arc((neck[0] + 13, neck[1] - 4), 13, 180, 205 + 130 * fuse / FUSE_STEPS)
    canvas.line((236, 214, 170), [neck, *cord], 4.5, edge=2.5)
    canvas.line((170, 178, 200), [polar(neck, 6, 25), polar(neck, 6, 205)], 11, edge=3)
    canvas.disc(mix(iron, INK, 0.45), centre, radius, edge=3.5)
    canvas.disc(iron, (centre[0] - 3, centre[1] - 3), radius - 5)
    if seat is not None:
        canvas.line(SEAT_COLOURS[seat], arc((0, centre[1] - radius * 0.95), radius * 1.4, 57, 123), 7)
    canvas.line(lighter(iron, 0.6), arc(centre, radius - 10, 200, 245), 6.5)
    canvas.shape((255, 120, 36), star(cord[-1], 13 + 3 * (pulse % 2), 6, 6, pulse * 25))
    canvas.shape(lighter(ACCENT, 0.4), star(cord[-1], 9, 4.5, 6, pulse * 25 + 30))
    canvas.disc(WHITE, cord[-1], 3)
    return canvas.finish()


@lru_cache(maxsize=4)
def ground_shadow(size: int) -> pygame.Surface:
    canvas = SpritePainter(size)
    canvas.oval((*INK, 90), (0, 36), (68, 24))
    return canvas.finish()


@lru_cache(maxsize=16)
def speed_lines(size: int, heading: tuple[int, int]) -> pygame.Surface:
    canvas = SpritePainter(size, 2, 2, ground=(*WHITE, 0))
    dx, dy = heading
    for across, length in ((-19, 66), (0, 88), (19, 72)):
        ends = [(-dx * back + dy * across, 6 - dy * back + dx * across) for back in (20, length)]
        canvas.line((*WHITE, 150), ends, 6)
    return canvas.finish()


@lru_cache(maxsize=512)
def flame(size: int, arms: tuple[tuple[int, int], ...], stage: int, burst: bool) -> pygame.Surface:
    """One tile of fire, reaching to each side in `arms`. Its ripples repeat every tile, so tiles join up."""
    canvas = SpritePainter(size, ground=(255, 110, 30, 0))
    for layer, (paint, full_width) in enumerate(FLAME_LAYERS):
        width = full_width * FLAME_WIDTHS[stage]
        ripple = stage * 2.1 + layer * 0.7
        for arm in arms:
            canvas.shape(paint, _tongue(arm, width, ripple, tip=False))
        if len(arms) == 1:
            canvas.shape(paint, _tongue((-arms[0][0], -arms[0][1]), width, ripple, tip=True))
        if burst or not arms:
            outer = min(50, width * 1.1 + 14)
            canvas.shape(paint, star((0, 0), outer, outer * 0.8, 10, stage * 18))
    return canvas.finish()


def _tongue(arm: tuple[int, int], width: float, ripple: float, tip: bool) -> list[Point]:
    """From the tile's centre to one side, or to a point just short of it."""
    length = min(49, 14 + width) if tip else 51
    outline: list[Point] = []
    for bank in (-1, 1):
        for step in range(13)[::bank]:
            along = length * step / 12 * sum(arm)
            taper = (1 - (step / 12) ** 2) ** 0.75 if tip else 1
            across = bank * taper * (width - 1 + 3 * math.sin(along * math.pi / 25 + ripple + bank))
            outline.append((along, across) if arm[0] else (across, along))
    return outline
