"""Draws all that moves, comes or goes, from sprites that are made when first needed."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
import pygame

from behave_ants.snapshot import Alarm, Ants, Load, Snapshot, Spider
from behave_ants.view.art import creatures, plants
from behave_ants.view.art.brush import centred
from behave_ants.view.camera import Camera
from behave_ants.view.motion import Poses
from behave_ants.view.palette import ALARM, SHADOW, SOIL, mix

_HEADINGS = 32
_LYING_ANGLES = 12
_ANT_LOOKS = (2, len(Load), creatures.STRIDES, _HEADINGS)
_LARGER_THAN_LIFE = 1.2
_SMALLEST_ANT = 5
_MOST_RIPPLES = 16
_HEALTH = (255, 112, 122)


def sprite_scale(camera: Camera) -> int:
    """Pixels to an ant length for creatures, which stay visible however large the world."""
    return max(_SMALLEST_ANT, round(camera.scale * _LARGER_THAN_LIFE))


class Pieces:
    def __init__(self, scale: int) -> None:
        self.scale = scale
        self._ant_brush, self._spider_brush = cache(creatures.ant), cache(creatures.spider)
        self._leaf_brush = cache(plants.leaf)
        self._ant, self._spider = cache(self._make_ant), cache(self._make_spider)
        self._leaf, self._body = cache(self._make_leaf), cache(self._make_body)

    def draw_food(self, surface: pygame.Surface, camera: Camera, snapshot: Snapshot) -> None:
        for leaf in snapshot.leaves:
            bites = min(plants.BITES - 1, math.ceil((1 - leaf.left) * plants.BITES))
            surface.blit(*centred(self._leaf(_lying_angle(leaf.id), bites), camera.to_screen(leaf.x, leaf.y)))
        for body in snapshot.bodies:
            surface.blit(*centred(self._body(_lying_angle(body.id)), camera.to_screen(body.x, body.y)))

    def draw_ants(self, surface: pygame.Surface, camera: Camera, poses: Poses, ants: Ants) -> None:
        looks = np.ravel_multi_index(
            (ants.defending, ants.loads, poses.strides, _headings(poses)), _ANT_LOOKS
        )
        corners = np.rint(poses.positions * camera.scale).astype(int) + camera.board.topleft
        corners -= self._ant(0).width // 2
        surface.fblits(zip(map(self._ant, looks.tolist()), corners.tolist(), strict=True))

    def draw_spiders(
        self, surface: pygame.Surface, camera: Camera, poses: Poses, spiders: Sequence[Spider]
    ) -> None:
        rows = poses.positions.tolist(), poses.strides.tolist(), _headings(poses), sorted(spiders)
        for position, stride, heading, spider in zip(*rows, strict=True):
            x, y = camera.to_screen(*position)
            surface.blit(*centred(self._spider(stride, heading), (x, y)))
            if spider.health < 1:
                bar = pygame.Rect(x - self.scale, y - 2 * self.scale, 2 * self.scale, max(2, self.scale // 5))
                pygame.draw.rect(surface, SHADOW, bar.inflate(2, 2), border_radius=2)
                pygame.draw.rect(surface, _HEALTH, (bar.topleft, (bar.width * spider.health, bar.height)))

    def _make_ant(self, look: int) -> pygame.Surface:
        defending, load, stride, heading = map(int, np.unravel_index(look, _ANT_LOOKS))
        brush = self._ant_brush(self.scale, stride, bool(defending), Load(load))
        return brush.sprite(heading * 360 / _HEADINGS, lift=0.08)

    def _make_spider(self, stride: int, heading: int) -> pygame.Surface:
        return self._spider_brush(self.scale, stride).sprite(heading * 360 / _HEADINGS, lift=0.18)

    def _make_leaf(self, degrees: float, bites: int) -> pygame.Surface:
        return self._leaf_brush(self.scale, bites).sprite(degrees, lift=0.14)

    def _make_body(self, degrees: float) -> pygame.Surface:
        return creatures.body(self.scale).sprite(degrees, lift=0.1)


def draw_ripples(surface: pygame.Surface, camera: Camera, alarms: Sequence[Alarm], lag: float) -> None:
    """A ring runs out to where each alarm was heard. The moment shown is `lag` seconds before the alarms'."""
    for alarm in sorted(alarms, key=lambda alarm: alarm.age)[:_MOST_RIPPLES]:
        age = min(1, max(0, alarm.age - lag))
        radius = alarm.radius * camera.scale * (1 - (1 - age) ** 2)
        width = 1 + round((1 - age) * camera.scale / 7)
        pygame.draw.aacircle(
            surface, mix(ALARM, SOIL, age), camera.to_screen(alarm.x, alarm.y), radius, width
        )


def _headings(poses: Poses) -> list[int]:
    headings: list[int] = (np.rint(poses.turns * _HEADINGS).astype(int) % _HEADINGS).tolist()
    return headings


def _lying_angle(piece: int) -> float:
    return piece * 5 % _LYING_ANGLES * 360 / _LYING_ANGLES + 10
