"""The marks of teams and lives."""

from functools import lru_cache

import pygame

from behave_bomberman.view.art.painter import Point, SpritePainter, arc, star
from behave_bomberman.view.palette import ALARM, FAINT_TEXT, TEAM_COLOURS, WHITE, team_colour

_EDGE = 8
_SHAPES: tuple[list[Point], ...] = (
    arc((0, 0), 35, 0, 180) + arc((0, 0), 35, 180, 360),
    [(0, -36), (39, 31), (-39, 31)],
    [(-30, -30), (30, -30), (30, 30), (-30, 30)],
    star((0, 3), 42, 20),
)
_HEART = [*arc((-18, -12), 20, 140, 335), *arc((18, -12), 20, 205, 400), (0, 37)]


@lru_cache(maxsize=64)
def team_badge(size: int, team: int) -> pygame.Surface:
    """The first four teams differ in both shape and colour, and the first sixteen in at least one."""
    lap, place = divmod(team - 1, len(TEAM_COLOURS))
    canvas = SpritePainter(size)
    canvas.shape(team_colour(team), _SHAPES[(place + lap) % len(_SHAPES)], _EDGE)
    return canvas.finish()


@lru_cache(maxsize=32)
def team_ring(size: int, team: int) -> pygame.Surface:
    """Lies under a player's feet."""
    canvas = SpritePainter(size, 1.1, 0.6)
    canvas.oval(team_colour(team), (0, 0), (92, 42), edge=4)
    return canvas.finish()


@lru_cache(maxsize=16)
def heart(size: int, is_full: bool) -> pygame.Surface:
    canvas = SpritePainter(size)
    canvas.shape(ALARM if is_full else FAINT_TEXT, _HEART, _EDGE if is_full else 0)
    return canvas.finish()


@lru_cache(maxsize=32)
def shield(size: int, opacity: float) -> pygame.Surface:
    """A bubble round a player whom flames cannot hurt."""
    canvas = SpritePainter(size, 1.5, 1.5)
    canvas.disc((*WHITE, round(255 * opacity)), (0, 0), 70)
    canvas.disc((150, 220, 255, round(90 * opacity)), (0, 0), 64)
    canvas.line((*WHITE, round(255 * opacity)), arc((0, 0), 53, 200, 245), 6)
    return canvas.finish()
