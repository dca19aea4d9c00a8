"""The items, and the trophy for a round won."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from behave_bomberman.view.art.fire import IRON
from behave_bomberman.view.art.painter import SpritePainter, arc, faded, mirrored, star
from behave_bomberman.view.palette import ACCENT, WHITE, Colour, darker, lighter

EDGE = 3
_GOLD = (255, 196, 40)


def _bolt(canvas: SpritePainter) -> None:
    canvas.shape((255, 232, 80), [(9, -29), (-18, 5), (-3, 5), (-9, 29), (18, -7), (3, -7)], EDGE)


def _fire(canvas: SpritePainter) -> None:
    crest = [(-21, -3), (-16, -15), (-10, -7), (-6, -19), (3, -29), (8, -15), (17, -7)]
    canvas.shape((255, 160, 40), [*arc((0, 7), 21, -10, 180), *crest], EDGE)
    canvas.shape((255, 248, 190), [*arc((0, 14), 10, -20, 200), (1, -6)])


def _bomb(canvas: SpritePainter) -> None:
    canvas.line(WHITE, [(6, -8), (16, -20)], 5, EDGE)
    canvas.disc(IRON, (-3, 6), 20, EDGE)
    canvas.line(lighter(IRON, 0.75), arc((-3, 6), 13, 195, 250), 5)
    canvas.shape((255, 232, 80), star((18, -21), 11, 5, 6), edge=1.5)


def _boot(canvas: SpritePainter) -> None:
    canvas.shape(
        WHITE, [(-21, -25), (1, -25), (1, -4), *arc((13, 12), 13, -85, 10), (26, 23), (-21, 23)], EDGE
    )
    canvas.box((232, 80, 40), (-10, -20), (22, 9))
    canvas.box((232, 80, 40), (2.5, 19.5), (47, 7))


def _lob(canvas: SpritePainter) -> None:
    canvas.line(WHITE, [(-20, 8), *arc((-2, -3), 18, 180, 360)], 9, EDGE)
    canvas.shape(WHITE, [(2, 1), (30, 1), (16, 20)], EDGE)
    canvas.line(WHITE, [(16, -3), (16, 4)], 9)
    canvas.disc(IRON, (-18, 17), 9, EDGE)
    canvas.disc(WHITE, (-21, 14), 2.5)


def _gift(canvas: SpritePainter) -> None:
    for side in (-1, 1):
        canvas.shape(ACCENT, mirrored([(0, -14), (11, -28), (19, -22), (15, -14)], side), EDGE)
    canvas.box(darker(WHITE, 0.08), (0, 11), (40, 28), 2, EDGE)
    canvas.box(WHITE, (0, -7), (50, 12), 2, EDGE)
    canvas.box(ACCENT, (0, 6), (11, 38))


def _star(canvas: SpritePainter) -> None:
    canvas.disc(darker(_GOLD, 0.18), (0, -1), 29)
    canvas.shape(lighter(_GOLD, 0.7), star((0, 0), 24, 11))


ICONS: dict[str, tuple[Colour, Callable[[SpritePainter], None]]] = {
    "speed": ((44, 116, 232), _bolt),
    "reach": ((214, 52, 58), _fire),
    "bomb": ((110, 214, 236), _bomb),
    "kick": ((56, 178, 88), _boot),
    "throw": ((140, 88, 226), _lob),
    "gift": ((236, 92, 168), _gift),
    "coin": (_GOLD, _star),
}


@lru_cache(maxsize=64)
def item(size: int, kind: str, owned: bool = True) -> pygame.Surface:
    """A round token, so that it is never taken for a wall."""
    colour, draw = ICONS[kind]
    canvas = SpritePainter(size)
    canvas.disc(lighter(_GOLD, 0.5) if kind == "coin" else WHITE, (0, 0), 42, EDGE)
    canvas.disc(darker(colour, 0.25), (0, 0), 38)
    canvas.disc(colour, (0, -2), 36)
    draw(canvas)
    return canvas.finish() if owned else faded(pygame.transform.grayscale(canvas.finish()), 0.18)


@lru_cache(maxsize=16)
def trophy(size: int, won: bool) -> pygame.Surface:
    canvas = SpritePainter(size, ground=(*ACCENT, 0))
    for side in (-1, 1):
        canvas.line(darker(ACCENT, 0.2), mirrored([(20, -28), *arc((26, -14), 14, -90, 100)], side), 7)
    canvas.box(darker(ACCENT, 0.2), (0, 18), (12, 30))
    canvas.box(ACCENT, (0, 35), (46, 12), 4)
    canvas.shape(ACCENT, [(-26, -40), (26, -40), *arc((0, -14), 26, 0, 180)])
    canvas.line(lighter(ACCENT, 0.65), [(-14, -30), (-14, -12)], 6)
    return canvas.finish() if won else faded(pygame.transform.grayscale(canvas.finish()), 0.22)
