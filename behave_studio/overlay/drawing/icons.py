"""Small symbols, drawn large and scaled down for smooth edges."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from behave_studio.overlay.drawing.theme import Colour

Points = tuple[tuple[int, int], ...]
_SIZE = 96


class _Shape(NamedTuple):
    """On a square of 96 units."""

    fill: Points = ()
    strokes: tuple[Points, ...] = ()
    disc: int = 0
    ring: int = 0


_SHAPES = {
    "running": _Shape(fill=((22, 12), (86, 48), (22, 84))),
    "success": _Shape(strokes=(((14, 52), (38, 74), (82, 24)),)),
    "failure": _Shape(strokes=(((22, 22), (74, 74)), ((22, 74), (74, 22)))),
    "halted": _Shape(fill=((22, 22), (74, 22), (74, 74), (22, 74))),
    "refused": _Shape(strokes=(((28, 68), (68, 28)),), ring=40),
    "idle": _Shape(disc=13),
    "dot": _Shape(disc=36),
    "final": _Shape(disc=20, ring=44),
    "target": _Shape(ring=47),
    "open": _Shape(strokes=(((24, 36), (48, 62), (72, 36)),)),
    "folded": _Shape(strokes=(((36, 24), (62, 48), (36, 72)),)),
    "arrow": _Shape(strokes=(((10, 48), (84, 48)), ((58, 22), (84, 48), (58, 74)))),
    "back": _Shape(
        strokes=(((36, 12), (12, 36), (36, 60)), ((12, 36), (66, 36), (84, 50), (84, 68), (66, 82), (50, 82)))
    ),
    "interrupt": _Shape(fill=((60, 2), (16, 56), (44, 56), (34, 94), (80, 38), (52, 38))),
    "alert": _Shape(strokes=(((48, 26), (48, 50)), ((48, 68), (48, 70))), ring=47),
}


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    shape, centre = _SHAPES[name], (_SIZE / 2, _SIZE / 2)
    image = pygame.Surface((_SIZE, _SIZE), pygame.SRCALPHA)
    image.fill((*colour, 0))
    if shape.fill:
        pygame.draw.polygon(image, colour, shape.fill)
    for stroke in shape.strokes:
        for start, end in pairwise(stroke):
            for step in range(25):
                pygame.draw.circle(image, colour, pygame.Vector2(start).lerp(end, step / 24), 7)
    pygame.draw.circle(image, colour, centre, shape.disc)
    pygame.draw.circle(image, colour, centre, shape.ring, 10)
    return pygame.transform.smoothscale(image, (pixels, pixels))
