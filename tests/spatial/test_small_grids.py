"""Small grids spread by bit masks and large ones by sets of tiles. Both must give the same map."""

import math
from itertools import product
from random import Random

import numpy as np
import pytest

from behave_studio.spatial.grid import Grid
from behave_studio.spatial.maps import Ingredient, MapValues

LARGE = 70
VALUES = (1.0, 2.0, -2.0, 0.5, 3, 0.0, -0.0, 5e-324, math.inf)


def walled_in(grid):
    """The same tiles, in the corner of a large grid."""
    outside = {tile for tile in product(range(LARGE), repeat=2) if not grid.contains(tile)}
    return Grid(LARGE, LARGE, grid.blocked | outside)


@pytest.mark.parametrize("seed", range(60))
def test_a_small_grid_spreads_as_a_large_one_does(seed):
    random = Random(seed)
    width, height = random.randint(1, 12), random.randint(1, 12)
    tiles = list(product(range(width), range(height)))
    around = list(product(range(-2, width + 2), range(-2, height + 2)))
    small = Grid(width, height, random.sample(around, len(around) // random.randint(3, 9)))
    large = walled_in(small)
    for falloff, spread in product(("linear", "exponential", "none"), ("walk", "air")):
        layer = {tile: random.choice(VALUES) for tile in random.choices(tiles, k=random.randint(1, 6))}
        weight, radius = random.choice((1.0, -0.5)), random.choice((1, 2, 5, 30))
        off_the_grid = {(-1, 0): 9.0, (width, 0): 9.0, (0, height): 9.0}
        found = MapValues(small, (Ingredient("a", layer | off_the_grid, weight, radius, falloff, spread),))
        wanted = MapValues(large, (Ingredient("a", layer, weight, radius, falloff, spread),))
        values = {tile: wanted.at(tile) if small.contains(tile) else 0.0 for tile in around}

        assert {tile: found.at(tile) for tile in around} == values
        assert found.as_layer() == {tile: value for tile, value in values.items() if value}
        assert {tile: found.at(tile) for tile in around} == values  # now that every tile is worked out
        assert found.best() == wanted.best()


@pytest.mark.parametrize(("number", "width"), [(np.int64, 23), (float, 29)])
def test_a_grids_size_may_be_any_kind_of_number(number, width):
    grid = Grid(number(width), number(9))
    values = MapValues(grid, (Ingredient("a", {(8, 8): 2.0}, radius=1),))
    assert values.as_layer() == {(8, 8): 2, (7, 8): 1, (9, 8): 1, (8, 7): 1}
