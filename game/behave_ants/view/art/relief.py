"""Soil, rocks and the nest: fields of colour and height, lit from the top left."""

import math
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
import pygame
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from behave_ants.view.palette import SHADOW, SOIL

Field = NDArray[np.floating[Any]]
"""Indexed [x, y], as pygame's arrays are."""

_MOSS = (106, 126, 66)
_SAND = (192, 156, 106)
_SOIL_SAMPLES = 480
_GRAIN_TILE = 192


def soil(size: tuple[int, int], extent: tuple[float, float], seed: int) -> pygame.Surface:
    """The ground of a world `extent` units across, with a grain as fine as the pixels."""
    ground = pygame.transform.smoothscale(_patches(extent, seed), size)
    specks = np.random.default_rng(seed).integers(232, 256, (_GRAIN_TILE, _GRAIN_TILE, 1), np.uint8)
    grain = _picture(specks)
    places = product(*(range(0, side, _GRAIN_TILE) for side in size))
    ground.fblits([(grain, place) for place in places], pygame.BLEND_RGB_MULT)
    return ground


@lru_cache(maxsize=2)
def _patches(extent: tuple[float, float], seed: int) -> pygame.Surface:
    """Earth, moss and sunlight: the same at any size of window."""
    random = np.random.default_rng(seed)
    longest = max(extent)
    coarse = (
        max(2, round(_SOIL_SAMPLES * extent[0] / longest)),
        max(2, round(_SOIL_SAMPLES * extent[1] / longest)),
    )
    patch = _SOIL_SAMPLES / min(14, max(3, longest / 16))
    x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in coarse), indexing="ij")
    rim = (x**4 + y**4) ** 0.5
    earth = _blend((142, 108, 76), SOIL, 0.7 + 1.6 * _noise(coarse, patch, random))
    clumps = _noise(coarse, patch / 9, random)
    moss = _blend(_MOSS, (138, 152, 80), 0.4 + 2.2 * clumps)
    colours = _blend(
        earth, moss, 0.88 * _step(_noise(coarse, patch, random) + 0.3 * (rim + clumps), 0.17, 0.24)
    )
    light = 1.04 + 0.13 * _step(_noise(coarse, patch * 0.8, random), 0, 0.25) - 0.2 * rim**2
    return _picture(colours * light[..., None])


def rock(radius: float, random: Generator) -> pygame.Surface:
    """A mossy boulder, `radius` pixels round, with its shadow."""
    x, y = _plane(radius, 1.45)
    height = np.full_like(x, 0.5) + 0.1 * x * random.uniform(-1, 1)
    for facet in range(9):
        angle, slope = (facet + random.uniform(-0.3, 0.3)) * math.tau / 9, random.uniform(0.8, 1.7)
        outward = x * math.cos(angle) + y * math.sin(angle)
        height = np.minimum(height, slope * (random.uniform(0.92, 1) - outward))
    reach = np.hypot(x, y)
    height = np.minimum(height, 2.2 * (1.03 - reach))
    stone = _blend((122, 124, 128), (168, 166, 158), 0.5 + 1.5 * _noise(x.shape, radius * 0.7, random))
    mossy = _step(_noise(x.shape, radius * 0.9, random) + 0.1 * (x + y), 0.08, 0.2)
    colours = _blend(stone, _MOSS, 0.8 * mossy) * _light(height, radius, 0.3)
    colours *= (0.62 + 0.38 * _step(height, 0, 0.14))[..., None]
    cover = _step(height * radius, -0.8, 0.8)
    shadow = 0.5 * _step(np.hypot(x - 0.13, y - 0.18), 1.22, 0.85)
    return _picture(_blend(SHADOW, colours, cover), np.maximum(cover, shadow))


def nest(radius: float, random: Generator) -> pygame.Surface:
    """A mound of sand round a dark shaft."""
    x, y = _plane(radius, 1.7)
    reach = np.hypot(x, y) * (1 + 0.16 * _noise(x.shape, radius * 0.6, random))
    height = 0.42 * _step(reach, 1.25, 0.3) - 0.4 * _step(reach, 0.46, 0.1)
    crumbs = _noise(x.shape, max(2.5, radius / 13), random)
    sand = _blend((168, 124, 82), _SAND, 0.25 + 2 * height + crumbs)
    lit = sand * _light(height + 0.022 * crumbs, radius, 0.38)
    colours = _blend(lit, (22, 13, 10), _step(reach, 0.33, 0.17))
    cover = _step(reach + 0.4 * crumbs, 1.26, 1.06)
    shadow = 0.42 * _step(np.hypot(x - 0.1, y - 0.14), 1.5, 1.05)
    return _picture(_blend(SHADOW, colours, cover), np.maximum(cover, shadow))


def _plane(radius: float, reach: float) -> tuple[Field, Field]:
    """Each pixel's place, in radii from the middle."""
    half = math.ceil(radius * reach) + 1
    axis = (np.arange(-half, half, dtype=np.float32) + 0.5) / radius
    x, y = np.meshgrid(axis, axis, indexing="ij")
    return x, y


def _noise(size: tuple[int, ...], grain: float, random: Generator) -> Field:
    """Clouds about `grain` pixels across, within -0.5 to 0.5."""
    total = np.zeros(size, np.float32)
    for weight, finer in ((0.53, 1), (0.27, 2.3), (0.13, 5), (0.07, 11)):
        knots = [2 + round(side / max(1, grain / finer)) for side in size]
        # A stream of its own, since how much is drawn depends on the size.
        values = random.spawn(1)[0].integers(0, 256, (*knots, 1), np.uint8)
        layer = pygame.transform.smoothscale(_picture(values), size)
        total += weight * (pygame.surfarray.array_red(layer) / np.float32(255) - 0.5)
    return total


def _light(height: Field, radius: float, strength: float) -> Field:
    across, down = np.gradient(height * radius)
    light: Field = 1 + strength * np.clip(0.6 * across + 0.8 * down, -1.3, 1.1)[..., None]
    return light


def _step(value: Field, zero_at: float, one_at: float) -> Field:
    share = np.clip((value - zero_at) / (one_at - zero_at), 0, 1)
    eased: Field = share * share * (3 - 2 * share)
    return eased


def _blend(start: ArrayLike, end: ArrayLike, share: Field) -> Field:
    first, second = np.asarray(start, np.float32), np.asarray(end, np.float32)
    return first + (second - first) * np.clip(share, 0, 1)[..., None]


def _picture(colours: Field | NDArray[np.uint8], opacity: Field | None = None) -> pygame.Surface:
    picture = pygame.Surface(colours.shape[:2], 0 if opacity is None else pygame.SRCALPHA, 32)
    pygame.surfarray.pixels3d(picture)[:] = np.clip(colours, 0, 255)
    if opacity is not None:
        pygame.surfarray.pixels_alpha(picture)[:] = 255 * opacity
    return picture
