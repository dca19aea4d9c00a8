import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio.spatial.grid import Grid
from behave_studio.spatial.maps import Ingredient, MapValues
from behave_studio.spatial.search import find_route

CORRIDOR = Grid(5, 1)
SPLIT = Grid(3, 3, frozenset({(1, 0), (1, 1)}))


def row(*ingredients, combine="sum", grid=CORRIDOR):
    values = MapValues(grid, ingredients, combine)
    return [values.at((x, 0)) for x in range(grid.width)]


@pytest.mark.parametrize(
    ("falloff", "expected"),
    [("linear", [8, 6, 4, 2, 0]), ("exponential", [8, 4, 2, 1, 0]), ("none", [8, 8, 8, 8, 0])],
)
def test_a_source_fades_with_distance_and_ends_at_the_radius(falloff, expected):
    assert row(Ingredient("a", {(0, 0): 1}, 8, 3, falloff)) == expected


@pytest.mark.parametrize(
    ("spread", "behind", "round_the_corner"), [("walk", 2, 5), ("line", 0, 0), ("air", 6, 5)]
)
def test_the_spread_decides_what_a_wall_hides(spread, behind, round_the_corner):
    values = MapValues(SPLIT, (Ingredient("a", {(0, 0): 8}, radius=7, spread=spread),))
    assert [values.at(tile) for tile in [(0, 2), (2, 0), (1, 2)]] == [6, behind, round_the_corner]


def test_within_a_layer_the_strongest_source_counts_even_if_it_is_negative():
    assert row(Ingredient("a", {(0, 0): 4, (4, 0): -8}, radius=3)) == [4, 3, -4, -6, -8]


def test_a_source_on_a_blocked_tile_spreads_but_is_never_the_best():
    values = MapValues(SPLIT, (Ingredient("bricks", {(1, 0): 2}, radius=1),))
    assert values.as_layer() == {(1, 0): 2, (0, 0): 1, (2, 0): 1}
    assert values.best() == 1


def test_layers_add_up_or_the_largest_wins():
    layers = Ingredient("a", {(0, 0): 1, (1, 0): 1}, 3), Ingredient("b", {(1, 0): 1, (2, 0): -1}, 2)
    assert row(*layers) == [3, 5, -2, 0, 0]
    assert row(*layers, combine="max") == [3, 3, 0, 0, 0]


def test_a_mask_applies_after_spreading():
    assert row(Ingredient("a", {(0, 0): 4}, radius=3, only={(2, 0): 9, (3, 0): 0})) == [0, 0, 2, 0, 0]


def test_a_tile_says_what_each_layer_added():
    values = MapValues(CORRIDOR, (Ingredient("a", {(0, 0): 1}, 4, 1), Ingredient("b", {(3, 0): 1}, -5)))
    assert repr(values.parts((1, 0))) == "(('a', 2.0), ('b', 0.0))"


def test_the_best_is_negative_only_when_every_open_tile_is():
    assert MapValues(CORRIDOR, (Ingredient("a", {(0, 0): -5}, radius=3),)).best() == 0
    assert MapValues(CORRIDOR, (Ingredient("a", {(0, 0): -5}, radius=4),)).best() == pytest.approx(-1)


def test_maps_from_equal_inputs_are_equal_whether_or_not_they_were_read():
    first, second = (MapValues(CORRIDOR, (Ingredient("a", {(0, 0): 1}, radius=2),)) for _ in range(2))
    first.best()
    assert first == second


tiles = st.tuples(st.integers(0, 5), st.integers(0, 5))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.frozensets(tiles, max_size=12),
    st.dictionaries(tiles, st.integers(1, 9), max_size=4),
    st.integers(1, 6),
)
def test_walking_spread_agrees_with_route_lengths(blocked, sources, radius):
    grid = Grid(6, 6, blocked)
    values = MapValues(grid, (Ingredient("a", sources, radius=radius),))
    for tile in [(x, y) for x in range(6) for y in range(6)]:
        felt = [
            value * (1 - find_route(grid, at, [tile]).cost / (radius + 1)) for at, value in sources.items()
        ]
        assert values.at(tile) == pytest.approx(max([0, *felt]))


weights = st.floats(-9, 9)
ingredients = st.builds(
    Ingredient, st.just("a"), st.dictionaries(tiles, weights, max_size=4), weights, st.integers(0, 4)
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(ingredients, max_size=4), st.sampled_from(["sum", "max"]))
def test_one_tile_reads_exactly_as_it_does_in_the_whole_map(layers, combine):
    values = MapValues(Grid(6, 6, {(2, 2)}), tuple(layers), combine)
    by_tile = {(x, y): values.at((x, y)) for x in range(6) for y in range(6)}
    assert {tile: value for tile, value in by_tile.items() if value} == values.as_layer()
