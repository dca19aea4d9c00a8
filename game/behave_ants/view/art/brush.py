"""Smooth shapes: drawn large, then turned and scaled down."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from behave_ants.view.palette import SHADOW, Colour, mix

Point = tuple[float, float] | Vector2

_CLEAR = (*SHADOW, 0)
_GLINT = (255, 244, 224)
_SHADES = 6
_CIRCLE = [tuple(Vector2(0.5, 0).rotate(degrees)) for degrees in range(0, 360, 15)]


class Brush:
    """A square picture, `span` units wide with (0, 0) in the middle, at `scale` pixels a unit."""

    def __init__(self, span: float, scale: float) -> None:
        self._side = 2 * math.ceil(span * scale / 2)
        oversize = 4 if scale < 24 else 2
        self._surface = pygame.Surface((self._side * oversize,) * 2, pygame.SRCALPHA)
        self._surface.fill(_CLEAR)
        self._scale, self._zoom = scale, scale * oversize

    def shape(self, colour: Colour | tuple[int, int, int, int], points: Iterable[Point]) -> None:
        middle = self._surface.width / 2
        corners = [(middle + x * self._zoom, middle + y * self._zoom) for x, y in points]
        pygame.draw.polygon(self._surface, colour, corners)

    def oval(self, colour: Colour, centre: Point, length: float, width: float) -> None:
        self.shape(colour, _outline(centre, length, width))

    def bead(self, colour: Colour, centre: Point, length: float, width: float, gloss: float = 0.4) -> None:
        """An oval that is dark at the rim and catches the light on top."""
        for shade in range(_SHADES):
            height = shade / (_SHADES - 1)
            tone = mix(mix(SHADOW, colour, min(1, 0.45 + 1.5 * height)), _GLINT, gloss * height**3)
            size = 1 - 0.72 * height
            self.oval(tone, centre, length * size, width * size)

    def stroke(self, colour: Colour, points: Sequence[Point], width: float) -> None:
        for start, end in pairwise(map(Vector2, points)):
            side = (end - start).rotate(90).normalize() * width / 2
            self.shape(colour, [start + side, end + side, end - side, start - side])
        for joint in points[1:-1]:
            self.oval(colour, joint, width, width)

    def erase(self, centre: Point, diameter: float) -> None:
        self.shape(_CLEAR, _outline(centre, diameter, diameter))

    def sprite(self, degrees: float = 0, lift: float = 0) -> pygame.Surface:
        """Turned clockwise, with the shadow of something `lift` units above the ground."""
        turned = pygame.transform.rotate(self._surface, -degrees)
        kept = self._surface.get_rect(center=turned.get_rect().center).clip(turned.get_rect())
        picture = pygame.transform.smoothscale(turned.subsurface(kept), (self._side, self._side))
        if not lift:
            return picture
        shadow = picture.copy()
        shadow.fill((0, 0, 0, 84), special_flags=pygame.BLEND_RGBA_MULT)
        sprite = pygame.Surface(picture.size, pygame.SRCALPHA)
        sprite.blit(shadow, (round(lift * self._scale * 0.8), round(lift * self._scale)))
        sprite.blit(picture)
        return sprite


def _outline(centre: Point, length: float, width: float) -> list[Point]:
    return [(centre[0] + x * length, centre[1] + y * width) for x, y in _CIRCLE]


def centred(sprite: pygame.Surface, centre: tuple[float, float]) -> tuple[pygame.Surface, tuple[int, int]]:
    """An entry for `fblits`."""
    return sprite, (round(centre[0]) - sprite.width // 2, round(centre[1]) - sprite.height // 2)
