"""Routes on seeded random layouts, judged against the polygons as they were given."""

from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from math import cos, dist, inf, sin, tau
from random import Random
from statistics import fmean

import pytest
import shapely
from shapely import LinearRing, LineString, Point, Polygon

from behave_studio.navigation import NavMesh, VisibilityGraph

SQUARE = [(0, 0), (40, 0), (40, 40), (0, 40)]
NOTCHED = [(0, 0), (40, 0), (40, 40), (26, 40), (20, 18), (14, 40), (0, 40)]
ROUNDING = 1e-4


def star(random):
    x, y, count = random.uniform(0, 40), random.uniform(0, 40), random.randint(3, 8)
    spokes = [((n + random.uniform(0, 0.4)) / count * tau, random.uniform(1, 5)) for n in range(count)]
    return [(x + reach * cos(angle), y + reach * sin(angle)) for angle, reach in spokes]


def tile(random):
    """Tiles share sides and corners, and put many corners in a line."""
    x, y = random.randrange(10) * 4, random.randrange(10) * 4
    return [(x, y), (x + 4, y), (x + 4, y + 4), (x, y + 4)]


def scribble(random):
    x, y = random.randint(0, 34), random.randint(0, 34)
    return [(x + random.randint(0, 6), y + random.randint(0, 6)) for _ in range(random.randint(4, 7))]


def layout(seed):
    random = Random(seed)
    shape, count = [(star, 14), (tile, 35), (scribble, 12)][seed % 3]
    radius = [0, 0.3, 1, 1.5][seed % 4]
    return random.choice([SQUARE, NOTCHED]), [shape(random) for _ in range(count)], radius


def places(seed, count):
    """Every other one is on whole numbers, so often on a wall or a portal."""
    random = Random(-seed)
    draws = [(random.uniform, random.randint)[n % 2] for n in range(count)]
    return [(draw(-2, 42), draw(-2, 42)) for draw in draws]


@cache
def routes(seed):
    outline, obstacles, radius = layout(seed)
    mesh, graph = (kind(outline, obstacles, radius=radius) for kind in (NavMesh, VisibilityGraph))
    ends = [mesh.nearest(place) for place in places(seed, 16)]
    return [(mesh.route(*trip), graph.route(*trip)) for trip in pairwise(ends)]


def walls_of(outline, obstacles):
    solids = [shapely.make_valid(Polygon(corners)) for corners in obstacles]
    return shapely.GeometryCollection([LinearRing(outline), *solids, *map(LinearRing, obstacles)])


SEEDS = range(24)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_stays_inside_the_outline_and_its_radius_away_from_every_wall(seed):
    outline, obstacles, radius = layout(seed)
    walls = walls_of(outline, obstacles)
    lines = [LineString(route.points) for pair in routes(seed) for route in pair if 0 < route.length < inf]
    assert lines
    for line in lines:
        assert Polygon(outline).contains(line)
        assert walls.distance(line) > max(0, radius - ROUNDING)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_mesh_finds_a_route_just_when_the_graph_does_and_never_a_shorter_one(seed):
    for found, shortest in routes(seed):
        assert bool(found.points) == bool(shortest.points)
        assert found.length >= shortest.length - ROUNDING


def test_the_mesh_is_within_five_percent_of_the_shortest_on_average_where_a_route_must_turn():
    pairs = [pair for seed in SEEDS for pair in routes(seed) if len(pair[1].points) > 2]
    assert len(pairs) > 150
    assert fmean(found.length / shortest.length for found, shortest in pairs) < 1.05


@pytest.mark.parametrize("seed", SEEDS)
def test_the_nearest_reachable_place_can_be_walked_to(seed):
    outline, obstacles, radius = layout(seed)
    mesh = NavMesh(outline, obstacles, radius=radius)
    walls = walls_of(outline, obstacles)
    for origin, place in pairwise(places(seed, 10)):
        start, goal = mesh.nearest(origin), mesh.nearest(place, reachable_from=origin)
        assert mesh.route(start, goal).points[-1] == goal
        assert walls.distance(Point(goal)) > radius - ROUNDING
        assert dist(place, mesh.nearest(place)) <= dist(place, goal) + ROUNDING
        if mesh.route(start, place).points:
            assert dist(place, goal) < ROUNDING


def shortest_by_brute_force(free, start, goal):
    corners = {goal, *map(tuple, shapely.get_coordinates(free).tolist())}
    frontier = [(0, start)]
    while frontier:
        spent, place = heappop(frontier)
        if place == goal:
            return spent
        if place == start or place in corners:
            corners.discard(place)
            for corner in corners:
                if free.covers(LineString([place, corner])):
                    heappush(frontier, (spent + dist(place, corner), corner))
    return inf


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_agrees_with_brute_force_on_sight_and_on_the_shortest_route(seed):
    random = Random(seed)
    obstacles = [star(random) for _ in range(8)]
    free = Polygon(NOTCHED) - shapely.union_all([Polygon(corners) for corners in obstacles])
    shapely.prepare(free)
    graph = VisibilityGraph(NOTCHED, obstacles)
    for start, goal in pairwise(places(seed, 16)[::2]):
        assert graph.line_of_sight(start, goal) == free.covers(LineString([start, goal]))
        assert graph.route(start, goal).length == pytest.approx(
            shortest_by_brute_force(free, start, goal), 1e-5
        )


def test_a_route_does_not_depend_on_what_was_asked_before():
    outline, obstacles, radius = layout(9)
    for kind in (NavMesh, VisibilityGraph):
        one, other = (kind(outline, obstacles, radius=radius) for _ in range(2))
        trips = list(pairwise(places(9, 40)))
        forwards = [one.route(*trip) for trip in trips]
        assert any(len(route.points) > 2 for route in forwards)
        assert forwards == [other.route(*trip) for trip in reversed(trips)][::-1]
