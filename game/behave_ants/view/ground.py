"""The picture of all that stays put in a round."""

from random import Random

import numpy as np
import pygame

from behave_ants.snapshot import Scenery
from behave_ants.view.art import plants, relief
from behave_ants.view.art.brush import centred
from behave_ants.view.palette import mix

_SEED = 7
# What lies about: how it is drawn, how many to 1,000 square units, and how high it stands.
_LITTER = (
    (plants.needles, 26, 0),
    (plants.pebble, 22, 0.07),
    (plants.dead_leaf, 4, 0.08),
    (plants.twig, 1.5, 0.1),
    (plants.tuft, 6, 0.08),
    (plants.flower, 3, 0.08),
)
_LITTER_VARIANTS = 10
_LITTER_OPACITY = 170
_WIDEST_IN_UNITS = 150
"""A wider world's litter is drawn larger than life, or it would be mere noise."""


def paint_ground(scenery: Scenery, size: tuple[int, int], scale: float) -> pygame.Surface:
    ground = relief.soil(size, (scenery.width, scenery.height), _SEED)
    enlarged = max(1, max(scenery.width, scenery.height) / _WIDEST_IN_UNITS)
    extent = scenery.width / enlarged, scenery.height / enlarged
    _scatter_litter(ground, extent, scale * enlarged)
    _plant_ferns(ground, extent, scale * enlarged)
    landmarks = [(relief.nest, scenery.nest), *((relief.rock, rock) for rock in scenery.rocks)]
    for number, (draw, disc) in enumerate(landmarks):
        sprite = draw(max(1, disc.radius * scale), np.random.default_rng([_SEED, number]))
        ground.blit(*centred(sprite, (disc.x * scale, disc.y * scale)))
    return ground


def _scatter_litter(ground: pygame.Surface, extent: tuple[float, float], scale: float) -> None:
    random = Random(_SEED)
    for draw, density, lift in _LITTER:
        count = round(density * extent[0] * extent[1] / 1000)
        variants = [
            draw(scale, random).sprite(random.uniform(0, 360), lift)
            for _ in range(min(count, _LITTER_VARIANTS))
        ]
        for variant in variants:
            variant.set_alpha(_LITTER_OPACITY)
        places = [(random.random() * ground.width, random.random() * ground.height) for _ in range(count)]
        ground.fblits([centred(random.choice(variants), place) for place in places])


def _plant_ferns(ground: pygame.Surface, extent: tuple[float, float], scale: float) -> None:
    """Fronds reach in at each corner."""
    random = Random(_SEED)
    size = scale * min(1.7, min(extent) / 36)
    fronds = [plants.fern(size, mix((44, 80, 48), (74, 112, 58), light)) for light in (0, 1)]
    whole = ground.get_rect()
    for quarter, corner in enumerate((whole.topleft, whole.topright, whole.bottomright, whole.bottomleft)):
        for number, angle in enumerate((2, 72, 36)):
            frond = fronds[number // 2].sprite(90 * quarter + angle + random.uniform(-7, 7), 0.25)
            ground.blit(*centred(frond, corner))
