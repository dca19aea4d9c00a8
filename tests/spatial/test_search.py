from itertools import pairwise
from math import dist, inf, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio.spatial.grid import Grid
from behave_studio.spatial.search import find_route

SIZE = 6
TILES = [(x, y) for x in range(SIZE) for y in range(SIZE)]
tiles = st.sampled_from(TILES)


def step_cost(grid, costs, diagonal, a, b):
    swept = {b, (a[0], b[1]), (b[0], a[1])} - {a}
    allowed = 0 < dist(a, b) < (1.5 if diagonal else 1.1) and not swept & grid.blocked
    return dist(a, b) * costs.get(b, 1) if allowed else inf


def cheapest_by_relaxation(grid, costs, diagonal, start):
    steps = [
        (a, b, cost) for a in TILES for b in TILES if (cost := step_cost(grid, costs, diagonal, a, b)) < inf
    ]
    best = dict.fromkeys(TILES, inf) | {start: 0}
    for _ in TILES:
        for a, b, cost in steps:
            best[b] = min(best[b], best[a] + cost)
    return best


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.frozensets(tiles, max_size=14),
    st.dictionaries(tiles, st.sampled_from([0.25, 2, 7])),
    st.booleans(),
    tiles,
    st.sets(tiles, min_size=1, max_size=3),
)
def test_routes_are_walkable_and_only_best_first_may_be_dearer_than_need_be(
    blocked, costs, diagonal, start, goals
):
    grid = Grid(SIZE, SIZE, blocked)
    best = cheapest_by_relaxation(grid, costs, diagonal, start)
    optimum = min(best[goal] for goal in goals)
    for method in ("a_star", "dijkstra", "best_first"):
        route = find_route(grid, start, goals, method, costs=costs, diagonal=diagonal)
        assert bool(route.tiles) == (optimum < inf)
        if route.tiles:
            assert route.tiles[0] == start and route.tiles[-1] in goals
            walked = sum(step_cost(grid, costs, diagonal, a, b) for a, b in pairwise(route.tiles))
            assert route.cost == pytest.approx(walked)
        if method != "best_first":
            assert route.cost == pytest.approx(optimum)


def test_a_diagonal_step_does_not_cut_a_corner():
    assert find_route(Grid(2, 2), (0, 0), [(1, 1)], diagonal=True).cost == sqrt(2)
    assert find_route(Grid(2, 2, frozenset({(1, 0)})), (0, 0), [(1, 1)], diagonal=True).cost == 2


def test_on_open_ground_a_star_explores_only_its_route_and_dijkstra_everything():
    a_star, dijkstra = (find_route(Grid(9, 9), (0, 0), [(8, 8)], method) for method in ("a_star", "dijkstra"))
    assert a_star.explored == a_star.tiles
    assert len(dijkstra.explored) == 81


def test_a_failed_search_still_reports_what_it_explored():
    route = find_route(Grid(4, 1, frozenset({(2, 0)})), (0, 0), [(3, 0)])
    assert route == ((), inf, ((0, 0), (1, 0)))


def test_a_cost_of_nothing_is_refused():
    with pytest.raises(ValueError, match="more than 0"):
        find_route(Grid(2, 1), (0, 0), [(1, 0)], costs={(1, 0): 0})
