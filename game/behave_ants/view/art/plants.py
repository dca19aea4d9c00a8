"""Leaves, and the litter of the forest floor. A unit is an ant length."""

import math
from random import Random

from pygame import Vector2

from behave_ants.view.art.brush import Brush
from behave_ants.view.palette import LEAF, SHADOW, Colour, mix

BITES = 8
"""A leaf with this many would be gone."""

_SUNLIT = (246, 250, 190)


def leaf(scale: float, bites: int = 0, colour: Colour = LEAF) -> Brush:
    brush = Brush(3.2, scale)
    root, tip = Vector2(-1, 0), Vector2(1.25, 0)
    vein = mix(colour, SHADOW, 0.35)
    blade(brush, mix(colour, SHADOW, 0.55), root * 1.05, tip * 1.06, 0.7)
    blade(brush, colour, root, tip, 0.63)
    for x, reach in ((-0.75, 0.42), (-0.35, 0.48), (0.05, 0.38), (0.45, 0.22)):
        brush.stroke(vein, [(x + 0.34, -reach), (x, 0), (x + 0.34, reach)], 0.035)
    brush.stroke(vein, [(-1.38, 0.12), root, tip * 0.85], 0.07)
    for bite in range(bites):
        brush.erase((1.15 - 0.235 * bite, 0.36 * (-1) ** bite), 0.86)
    return brush


def fern(scale: float, colour: Colour) -> Brush:
    """A frond that grows from the middle to the right."""
    brush = Brush(13, scale)
    spine = [Vector2(step * 0.42, step * step * 0.006) for step in range(14)]
    for step, joint in enumerate(spine[1:], 1):
        length = 1.7 * math.sin(math.pi * (0.2 + 0.054 * step))
        for side in (-1, 1):
            tip = joint + Vector2(length, 0).rotate(side * (74 - 2.4 * step) + 1.5 * step)
            blade(brush, mix(colour, _SUNLIT, step / 110), joint, tip, 0.19)
    brush.stroke(mix(colour, SHADOW, 0.3), spine, 0.08)
    return brush


def twig(scale: float, random: Random) -> Brush:
    brush = Brush(5, scale)
    joints = [Vector2(x, random.uniform(-0.16, 0.16)) for x in (-2, -0.7, 0.6, 2)]
    fork = [joints[1], joints[1] + Vector2(1.2, 0).rotate(random.choice((-38, 34)))]
    brush.stroke((126, 96, 66), fork, 0.11)
    brush.stroke((120, 90, 62), joints, 0.2)
    brush.stroke((164, 134, 98), joints, 0.07)
    return brush


def needles(scale: float, random: Random) -> Brush:
    brush = Brush(2.2, scale)
    for side in (-1, 1):
        brush.stroke(
            (196, 160, 104), [(-0.9, 0), (0, 0.06 * side), (0.9, random.uniform(0.1, 0.3) * side)], 0.04
        )
    return brush


def tuft(scale: float, random: Random) -> Brush:
    brush = Brush(2.4, scale)
    for number in range(9):
        tip = Vector2(random.uniform(0.55, 1), 0).rotate(number * 40 + random.uniform(-14, 14))
        blade(brush, mix((92, 116, 58), (136, 152, 78), random.random()), Vector2(), tip, 0.11)
    return brush


def flower(scale: float, random: Random) -> Brush:
    brush = Brush(1.2, scale)
    colour = random.choice(((236, 230, 214), (190, 196, 232)))
    for petal in range(5):
        brush.oval(colour, Vector2(0.2, 0).rotate(72 * petal), 0.26, 0.26)
    brush.oval((232, 186, 70), (0, 0), 0.18, 0.18)
    return brush


def pebble(scale: float, random: Random) -> Brush:
    brush = Brush(1, scale)
    size = random.uniform(0.28, 0.6)
    brush.oval((158, 144, 122), (0, 0), size, size * 0.75)
    brush.oval((190, 178, 154), (0, 0), size * 0.72, size * 0.5)
    return brush


def dead_leaf(scale: float, random: Random) -> Brush:
    """Never green, so that nobody takes it for food."""
    return leaf(scale * 0.7, colour=mix((170, 116, 66), (182, 146, 84), random.random()))


def blade(brush: Brush, colour: Colour, root: Vector2, tip: Vector2, half_width: float) -> None:
    """A pointed leaf, folded along the middle so that one half is lighter."""
    across = (tip - root).rotate(90).normalize() * half_width
    for side, tone in ((1, colour), (-1, mix(colour, _SUNLIT, 0.16))):
        shares = (step / 12 for step in range(13))
        brush.shape(tone, [root.lerp(tip, t) + across * side * math.sin(math.pi * t**0.8) for t in shares])
