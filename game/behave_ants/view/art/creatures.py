"""Ants and spiders from above, facing right. A unit is an ant length."""

import math

from pygame import Vector2

from behave_ants.snapshot import Load
from behave_ants.view.art.brush import Brush
from behave_ants.view.art.plants import blade
from behave_ants.view.palette import LEAF, SHADOW, SPIDER, Colour, mix

STRIDES = 4
"""Pictures in a walk. The first is also how a creature stands."""

_WORKER = (58, 32, 22)
_DEFENDER = (214, 44, 30)
_JAWS = (255, 236, 200)
_MARKING = (255, 206, 92)
_DEAD = (176, 160, 190)
# Each leg's angle from straight ahead, at the knee and at the foot.
_ANT_LEGS = ((58, 38), (92, 100), (128, 146))
_SPIDER_LEGS = ((40, 20), (72, 56), (104, 118), (134, 156))


def ant(scale: float, stride: int, defending: bool, load: Load, worker: Colour = _WORKER) -> Brush:
    """A defender is red, with a great head and pale jaws."""
    brush = Brush(2.3, scale)
    colour = _DEFENDER if defending else worker
    limb, head = mix(colour, SHADOW, 0.45), 0.4 if defending else 0.28
    for side in (-1, 1):
        for leg in _legs(_ANT_LEGS, side, stride, 0.27, 0.5, swing=17):
            brush.stroke(limb, [point + Vector2(0.05, 0) for point in leg], 0.042)
        brush.stroke(limb, [(0.4, 0.05 * side), (0.52, 0.22 * side), (0.7, 0.2 * side)], 0.032)
        if defending:
            brush.stroke(_JAWS, [(0.48, 0.12 * side), (0.64, 0.14 * side), (0.74, 0.03 * side)], 0.075)
    brush.stroke(limb, [(-0.3, 0), (0.3, 0)], 0.08)
    brush.bead(colour, (-0.34, 0), 0.5, 0.36, gloss=0.3)
    brush.bead(colour, (0.07, 0), 0.3, 0.19, gloss=0.2)
    brush.bead(colour, (0.22 + head / 2, 0), head, head, gloss=0.25)
    if load is Load.LEAF:
        root, tip, rim = Vector2(0.5, 0.3), Vector2(0.86, -0.46), Vector2(-0.02, 0.04)
        blade(brush, mix(LEAF, SHADOW, 0.5), root + rim, tip - rim, 0.3)
        blade(brush, LEAF, root, tip, 0.26)
        brush.stroke(mix(LEAF, SHADOW, 0.35), [root, tip], 0.03)
    elif load is Load.BODY:
        _curl_up(brush, Vector2(0.62, 0), 0.55)
    return brush


def spider(scale: float, stride: int) -> Brush:
    brush = Brush(3.8, scale)
    limb = mix(SPIDER, SHADOW, 0.55)
    for side in (-1, 1):
        for leg in _legs(_SPIDER_LEGS, side, stride, 0.92, 1.55, swing=9):
            hip, knee, foot = (point + Vector2(0.15, 0) for point in leg)
            brush.stroke(limb, [hip, knee], 0.15)
            brush.stroke(limb, [knee, foot], 0.09)
            brush.oval(_MARKING, knee, 0.14, 0.14)
        brush.stroke(limb, [(0.5, 0.13 * side), (0.76, 0.17 * side), (0.88, 0.06 * side)], 0.11)
    brush.bead(SPIDER, (0.27, 0), 0.74, 0.64, gloss=0.25)
    brush.bead(SPIDER, (-0.52, 0), 1.2, 0.98, gloss=0.25)
    for x, size in ((-0.26, 0.26), (-0.54, 0.22), (-0.79, 0.15)):
        brush.shape(_MARKING, [(x + 0.12, 0), (x - 0.1, size), (x - 0.02, 0), (x - 0.1, -size)])
    for side in (-1, 1):
        brush.oval((255, 84, 72), (0.5, 0.11 * side), 0.12, 0.12)
    return brush


def body(scale: float) -> Brush:
    brush = Brush(2.4, scale)
    _curl_up(brush, Vector2(), 1)
    return brush


def _curl_up(brush: Brush, centre: Vector2, size: float) -> None:
    """A dead spider: pale, on its back, with its legs drawn in."""
    brush.bead(_DEAD, centre + Vector2(-0.35, 0) * size, size, 0.85 * size)
    brush.bead(_DEAD, centre + Vector2(0.3, 0) * size, 0.62 * size, 0.56 * size)
    for angle in (35, 70, 105, 138, -35, -70, -105, -138):
        bends = ((0.2, 1), (0.74, 1), (0.62, 0.72), (0.36, 0.62))
        leg = [centre + Vector2(reach * size, 0).rotate(angle * turn) for reach, turn in bends]
        brush.stroke(SPIDER, leg, 0.09 * size)


def _legs(
    angles: tuple[tuple[int, int], ...], side: int, stride: int, knee: float, foot: float, swing: float
) -> list[list[Vector2]]:
    """Hip, knee and foot of each. Neighbours swing against each other, as do the two sides."""
    legs = []
    for number, (to_knee, to_foot) in enumerate(angles):
        turn = swing * math.sin(math.tau * stride / STRIDES) * (-1) ** number
        bends = ((knee, to_knee), (foot, to_foot))
        legs.append([Vector2(), *(Vector2(reach, 0).rotate(angle * side + turn) for reach, angle in bends)])
    return legs
