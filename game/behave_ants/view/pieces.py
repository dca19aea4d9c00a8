"""Draws all that moves, comes or goes, from sprites that are made when first needed."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from behave_ants.snapshot import Alarm, Ants, Load, Snapshot, Spider
from behave_ants.view.art import creatures, plants
from behave_ants.view.camera import Camera
from behave_ants.view.motion import Poses
from behave_ants.view.palette import ALARM, SHADOW, SOIL, mix

_HEADINGS = 32
_LYING_ANGLES = 12
_GOLDEN_ANGLE = 137.5
_ANT_LOOKS = (2, len(Load), creatures.STRIDES, _HEADINGS)
_LARGER_THAN_LIFE = 1.3
_SMALLEST_ANT = 6
_MOST_RIPPLES = 8
_HEALTH = (255, 112, 122)

_Stamp = tuple[pygame.Surface, int, int]
"""A picture, and the offset from its centre to its top left corner."""


def sprite_scale(camera: Camera) -> int:
    """Pixels to an ant length for creatures, which stay visible however large the world."""
    return max(_SMALLEST_ANT, round(camera.scale * _LARGER_THAN_LIFE))


def _cut(sprite: pygame.Surface) -> _Stamp:
    """Cropped and premultiplied, a sprite is several times quicker to draw."""
    ink = sprite.get_bounding_rect()
    picture = sprite.subsurface(ink).copy().premul_alpha()
    return picture, ink.left - sprite.width // 2, ink.top - sprite.height // 2


class Pieces:
    def __init__(self, scale: int) -> None:
        self.scale = scale
        self._ant_brush, self._spider_brush = cache(creatures.ant), cache(creatures.spider)
        self._leaf_brush = cache(plants.leaf)
        self._ant, self._spider = cache(self._make_ant), cache(self._make_spider)
        self._leaf, self._body = cache(self._make_leaf), cache(self._make_body)

    def draw_food(self, surface: pygame.Surface, camera: Camera, snapshot: Snapshot) -> None:
        stamps = [self._leaf(leaf.id % _LYING_ANGLES, _bites(leaf.left)) for leaf in snapshot.leaves]
        stamps += [self._body(body.id % _LYING_ANGLES) for body in snapshot.bodies]
        _stamp(surface, camera, stamps, [piece[1:3] for piece in snapshot.leaves + snapshot.bodies])

    def draw_ants(self, surface: pygame.Surface, camera: Camera, poses: Poses, ants: Ants) -> None:
        looks = np.ravel_multi_index(
            (ants.defending, ants.loads, poses.strides, _headings(poses)), _ANT_LOOKS
        )
        _stamp(surface, camera, map(self._ant, looks.tolist()), poses.positions)

    def draw_spiders(
        self, surface: pygame.Surface, camera: Camera, poses: Poses, spiders: Sequence[Spider]
    ) -> None:
        stamps = map(self._spider, poses.strides.tolist(), _headings(poses).tolist())
        _stamp(surface, camera, stamps, poses.positions)
        for position, spider in zip(poses.positions.tolist(), sorted(spiders), strict=True):
            if spider.health < 1:
                x, y = camera.to_screen(*position)
                bar = pygame.Rect(x - self.scale, y - 2 * self.scale, 2 * self.scale, max(2, self.scale // 5))
                pygame.draw.rect(surface, SHADOW, bar.inflate(2, 2), border_radius=2)
                pygame.draw.rect(surface, _HEALTH, (bar.topleft, (bar.width * spider.health, bar.height)))

    def _make_ant(self, look: int) -> _Stamp:
        defending, load, stride, heading = map(int, np.unravel_index(look, _ANT_LOOKS))
        brush = self._ant_brush(self.scale, stride, bool(defending), Load(load))
        return _cut(brush.sprite(heading * 360 / _HEADINGS, lift=0.08))

    def _make_spider(self, stride: int, heading: int) -> _Stamp:
        return _cut(self._spider_brush(self.scale, stride).sprite(heading * 360 / _HEADINGS, lift=0.18))

    def _make_leaf(self, angle: int, bites: int) -> _Stamp:
        return _cut(self._leaf_brush(self.scale, bites).sprite(angle * _GOLDEN_ANGLE, lift=0.14))

    def _make_body(self, angle: int) -> _Stamp:
        return _cut(creatures.body(self.scale).sprite(angle * _GOLDEN_ANGLE, lift=0.1))


def draw_ripples(surface: pygame.Surface, camera: Camera, alarms: Sequence[Alarm], lag: float) -> None:
    """A ring grows to each alarm's range. The rings are drawn as they were `lag` seconds earlier."""
    for alarm in _apart(alarms):
        age = min(1, max(0, alarm.age - lag))
        radius = alarm.radius * camera.scale * (1 - (1 - age) ** 2)
        width = 1 + round((1 - age) * camera.scale / 7)
        pygame.draw.aacircle(
            surface, mix(ALARM, SOIL, age), camera.to_screen(alarm.x, alarm.y), radius, width
        )


def _apart(alarms: Sequence[Alarm]) -> list[Alarm]:
    """Alarms that are close together share one ring."""
    kept: list[Alarm] = []
    for alarm in sorted(alarms, key=lambda alarm: -alarm.age):
        if all(math.dist(alarm[:2], other[:2]) > alarm.radius / 2 for other in kept):
            kept.append(alarm)
            if len(kept) == _MOST_RIPPLES:
                break
    return kept


def _stamp(surface: pygame.Surface, camera: Camera, stamps: Iterable[_Stamp], positions: ArrayLike) -> None:
    pixels = np.rint(np.reshape(positions, (-1, 2)) * camera.scale).astype(int) + camera.board.topleft
    placed = zip(stamps, *pixels.T.tolist(), strict=True)
    blits = ((picture, (x + left, y + top)) for (picture, left, top), x, y in placed)
    surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def _headings(poses: Poses) -> NDArray[np.integer]:
    return np.mod(np.rint(poses.turns * _HEADINGS).astype(np.int64), _HEADINGS)


def _bites(left: float) -> int:
    return min(plants.BITES - 1, math.ceil((1 - left) * plants.BITES))
