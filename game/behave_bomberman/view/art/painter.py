"""Smooth shapes at any size: drawn large, then scaled down."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from behave_bomberman.view.palette import INK, Colour

Point = tuple[float, float]
Paint = Colour | tuple[int, int, int, int]
"""Translucent paint replaces what is under it, so it goes on first."""

CLEAR = (*INK, 0)
SUPERSAMPLE = 3


class SpritePainter:
    """A tile is 100 units wide, and (0, 0) is its centre. `edge` is the width of an ink outline."""

    def __init__(self, size: int, width: float = 1, height: float = 1, ground: Paint = CLEAR) -> None:
        self._pixels = max(1, round(size * width)), max(1, round(size * height))
        self._surface = pygame.Surface([side * SUPERSAMPLE for side in self._pixels], pygame.SRCALPHA)
        self._surface.fill(ground)
        self._scale = size * SUPERSAMPLE / 100
        self.origin: Point = (0, 0)
        """Shifts whatever is drawn next."""

    def box(self, paint: Paint, centre: Point, size: Point, radius: float = 0, edge: float = 0) -> None:
        if edge:
            self.box(INK, centre, (size[0] + 2 * edge, size[1] + 2 * edge), radius + edge)
        rect = self._rect(centre, size)
        pygame.draw.rect(self._surface, paint, rect, border_radius=round(radius * self._scale))

    def oval(self, paint: Paint, centre: Point, size: Point, edge: float = 0) -> None:
        if edge:
            self.oval(INK, centre, (size[0] + 2 * edge, size[1] + 2 * edge))
        pygame.draw.ellipse(self._surface, paint, self._rect(centre, size))

    def disc(self, paint: Paint, centre: Point, radius: float, edge: float = 0) -> None:
        self.oval(paint, centre, (2 * radius, 2 * radius), edge)

    def shape(self, paint: Paint, points: Sequence[Point], edge: float = 0) -> None:
        if edge:
            self.line(INK, [*points, points[0]], 2 * edge)
        pygame.draw.polygon(self._surface, paint, [self._place(point) for point in points])

    def line(self, paint: Paint, points: Sequence[Point], width: float, edge: float = 0) -> None:
        """A stroke with round ends and corners."""
        if edge:
            self.line(INK, points, width + 2 * edge)
        for (x0, y0), (x1, y1) in pairwise(points):
            dx, dy = polar((0, 0), width / 2, math.degrees(math.atan2(y1 - y0, x1 - x0)) + 90)
            self.shape(
                paint, [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            )
        for point in points:
            self.disc(paint, point, width / 2)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._pixels)

    def _place(self, point: Point) -> Point:
        return (
            self._surface.width / 2 + (point[0] + self.origin[0]) * self._scale,
            self._surface.height / 2 + (point[1] + self.origin[1]) * self._scale,
        )

    def _rect(self, centre: Point, size: Point) -> pygame.Rect:
        left, top = map(round, self._place((centre[0] - size[0] / 2, centre[1] - size[1] / 2)))
        right, bottom = map(round, self._place((centre[0] + size[0] / 2, centre[1] + size[1] / 2)))
        return pygame.Rect(left, top, right - left, bottom - top)


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Angles run clockwise from the right."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    return [polar(centre, radius, start + (end - start) * step / 12) for step in range(13)]


def star(centre: Point, outer: float, inner: float, points: int = 5, turn: float = -90) -> list[Point]:
    return [
        polar(centre, inner if step % 2 else outer, turn + step * 180 / points) for step in range(2 * points)
    ]


def mirrored(points: Sequence[Point], side: int) -> list[Point]:
    return [(x * side, y) for x, y in points]


def faded(sprite: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = sprite.copy()
    copy.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return copy
