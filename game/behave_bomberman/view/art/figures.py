"""The players: small robots that walk, blink and fall apart."""

import math
from functools import lru_cache
from typing import Literal

import pygame

from behave_bomberman.view.art.headgear import EDGE, HEADGEAR
from behave_bomberman.view.art.painter import SpritePainter, arc, faded, polar, star
from behave_bomberman.view.palette import ACCENT, INK, SEAT_COLOURS, WHITE, Colour, darker, lighter, mix

Facing = tuple[int, int]
Eyes = Literal["open", "shut", "happy", "out"]

FRONT = (0, 1)
WALK_FRAMES = 8
DEATH_FRAMES = 15
VISOR = (26, 30, 52)
GLOW = (214, 250, 255)


@lru_cache(maxsize=1024)
def figure(size: int, seat: int, facing: Facing, frame: int = 0, eyes: Eyes = "open") -> pygame.Surface:
    """Frame 0 of the walk is also the standing pose."""
    canvas = SpritePainter(size, 1.2, 2)
    colour = SEAT_COLOURS[seat]
    swing = math.sin(2 * math.pi * frame / WALK_FRAMES)
    canvas.oval((*INK, 90), (0, 37), (66, 22))
    for side in (-1, 1):
        step = swing * side
        foot = (side * 5 + 15 * step, 35 - 3 * abs(step)) if facing[0] else (side * 13, 34 + 6 * step)
        canvas.oval(darker(colour, 0.4), foot, (22, 14), EDGE)
    bob = -4 * abs(swing)
    canvas.origin = (0, bob)
    _body(canvas, colour, facing, swing, cheering=eyes == "happy")
    _head(canvas, seat, (3 * facing[0], bob - 20), facing, eyes)
    return canvas.finish()


@lru_cache(maxsize=64)
def portrait(size: int, seat: int, alive: bool) -> pygame.Surface:
    canvas = SpritePainter(round(size * 0.92), 1.1, 1.1)
    _head(canvas, seat, (0, 17), FRONT, "open" if alive else "out")
    return canvas.finish() if alive else faded(canvas.finish(), 0.4)


@lru_cache(maxsize=16 * DEATH_FRAMES)
def dying(size: int, seat: int, frame: int) -> pygame.Surface:
    """Knocked out, then spun away in a ring of stars."""
    progress = frame / DEATH_FRAMES
    leaving = max(0, progress - 0.3) / 0.7
    canvas = SpritePainter(size, 2.2, 2.2)
    for turn in range(0, 360, 45):
        centre = polar((0, -10), 46 + 44 * math.sqrt(progress), turn + 70 * progress)
        radius = 13 * (1 - progress**2)
        colour = ACCENT if turn % 90 else SEAT_COLOURS[seat]
        canvas.shape(colour, star(centre, radius, radius / 2, turn=turn), edge=2)
    sprite = canvas.finish()
    body = figure(size, seat, FRONT, eyes="out")
    body = pygame.transform.rotozoom(body, 12 * math.sin(frame * 2) + 400 * leaving**2, 1 - 0.9 * leaving)
    sprite.blit(body, body.get_rect(center=(sprite.width / 2, sprite.height / 2 - size * leaving / 3)))
    return sprite


@lru_cache(maxsize=32)
def pointer(size: int, seat: int) -> pygame.Surface:
    """Hangs over a person's figure, to tell it from the bots."""
    canvas = SpritePainter(size, 0.6, 0.5)
    canvas.shape(SEAT_COLOURS[seat], [(-18, -12), (18, -12), (0, 12)], edge=5)
    return canvas.finish()


def _body(canvas: SpritePainter, colour: Colour, facing: Facing, swing: float, cheering: bool) -> None:
    if facing[0]:
        canvas.disc(darker(WHITE, 0.3), (17 * swing, 18), 6.5, EDGE)
    width = 34 if facing[0] else 42
    canvas.box(darker(colour, 0.22), (0, 16), (width, 30), 12, EDGE)
    canvas.box(colour, (0, 13), (width - 4, 22), 10)
    if facing == FRONT:
        canvas.box(darker(colour, 0.6), (0, 23), (width, 5))
        canvas.box(ACCENT, (0, 23), (10, 8), 2)
    if facing[0]:
        canvas.disc(WHITE, (-15 * swing, 21), 7, EDGE)
        return
    for side in (-1, 1):
        canvas.disc(WHITE, (side * 42, 4) if cheering else (side * 28, 19 - 6 * swing * side), 7, EDGE)


def _head(canvas: SpritePainter, seat: int, centre: tuple[float, float], facing: Facing, eyes: Eyes) -> None:
    colour = SEAT_COLOURS[seat]
    canvas.origin = (centre[0], centre[1] - 29)
    HEADGEAR[seat](canvas, colour)
    canvas.origin = centre
    canvas.box(darker(colour, 0.24), (0, 0), (72, 58), 26, EDGE)
    canvas.box(colour, (-1, -3.5), (69, 51), 25)
    canvas.line(lighter(colour, 0.65), arc((-9, -3), 20, 228, 268), 4.5)
    if facing[1] < 0:
        for y in (3, 11):
            canvas.line(darker(colour, 0.45), [(-11, y), (11, y)], 4)
        return
    if facing[0]:
        canvas.disc(darker(colour, 0.35), (-19 * facing[0], 5), 7)
    middle = 15 * facing[0]
    canvas.box(VISOR, (middle, 5), (42 if facing[0] else 54, 31), 14)
    canvas.box(mix(VISOR, colour, 0.2), (middle, -5), (24 if facing[0] else 34, 4), 2)
    for side in (-1, 1):
        _eye(canvas, middle + 3 * facing[0] + side * (8 if facing[0] else 12), eyes)


def _eye(canvas: SpritePainter, x: float, eyes: Eyes) -> None:
    if eyes == "open":
        canvas.box(GLOW, (x, 6), (9, 16), 4.5)
    elif eyes == "shut":
        canvas.line(GLOW, [(x - 4, 8), (x + 4, 8)], 4)
    elif eyes == "happy":
        canvas.line(GLOW, [(x - 6, 9), (x, 2), (x + 6, 9)], 4.5)
    else:
        for slant in (-6, 6):
            canvas.line(GLOW, [(x - 6, 6 - slant), (x + 6, 6 + slant)], 4)
