import re
import subprocess
import sys
from math import inf, nan, sqrt

import pytest

from behave_studio.navigation import NavMesh, VisibilityGraph


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


ROOM = box(0, 0, 10, 10)
CRATE = box(4, 3, 6, 8)
NO_ROUTE = ((), inf)
BARRIERS = {
    "sharing a side": [box(4, 0, 6, 5), box(4, 5, 6, 10)],
    "sharing only a corner": [box(3, 0, 5, 5), box(5, 5, 7, 10)],
    "apart by a rounding error": [box(4, 0, 6, 0.3), box(4, 0.1 + 0.2, 6, 10)],
    "overlapping, and past the outline": [box(4, -5, 6, 6), box(3, 4, 7, 15)],
    "crossing itself": [[(3, 0), (7, 0), (3, 10), (7, 10)]],
    "of two corners": [[(5, 0), (5, 10)]],
    "of corners in a line": [[(5, 0), (5, 4), (5, 10)]],
    "with a spike of no thickness": [[(4, 0), (6, 0), (5, 2), (5, 10), (5, 2)]],
}


@pytest.fixture(params=[NavMesh, VisibilityGraph])
def kind(request):
    return request.param


def test_a_route_over_open_ground_is_a_straight_line(kind):
    assert kind(ROOM).route((0, 0), (3, 4)) == (((0, 0), (3, 4)), 5)
    assert kind(ROOM).route((1, 1), (1, 1)) == (((1, 1), (1, 1)), 0)


@pytest.mark.parametrize(
    "crate", [CRATE, CRATE[::-1], [*CRATE, CRATE[0]], sorted(CRATE * 2, key=CRATE.index)]
)
def test_a_route_turns_only_at_corners_however_they_are_listed(kind, crate):
    route = kind(ROOM, [crate]).route((1, 5), (9, 5))
    assert [(round(x, 4), round(y, 4)) for x, y in route.points] == [(1, 5), (4, 3), (6, 3), (9, 5)]
    assert route.length == pytest.approx(2 + 2 * sqrt(13), 1e-5)


@pytest.mark.parametrize(("scale", "shift"), [(1e-3, 0), (1e6, 0), (1, 1e8)])
def test_the_units_and_the_origin_do_not_matter(kind, scale, shift):
    def moved(points):
        return [(x * scale + shift, y * scale - shift) for x, y in points]

    route = kind(moved(ROOM), [moved(CRATE)], radius=scale / 2).route(*moved([(1, 5), (9, 5)]))
    usual = kind(ROOM, [CRATE], radius=0.5).route((1, 5), (9, 5))
    assert route.length == pytest.approx(usual.length * scale, 1e-4)


def test_a_body_passes_a_door_just_wider_than_itself_and_no_narrower(kind):
    walls = [box(4, 0, 6, 4), box(4, 6, 6, 10)]
    assert kind(ROOM, walls, radius=0.999).route((2, 2), (8, 2)).points
    assert kind(ROOM, walls, radius=1.001).route((2, 2), (8, 2)) == NO_ROUTE


@pytest.mark.parametrize("radius", [0, 0.5])
@pytest.mark.parametrize("barrier", BARRIERS)
def test_a_barrier_stops_routes_and_sight(kind, barrier, radius):
    room = kind(ROOM, BARRIERS[barrier], radius=radius)
    assert room.route((1, 9), (9, 1)) == NO_ROUTE
    assert room.route((1, 9), (1, 1)).length == 8
    assert not VisibilityGraph(ROOM, BARRIERS[barrier], radius=radius).line_of_sight((1, 9), (9, 1))


def test_an_obstacle_of_one_corner_is_a_post(kind):
    assert 8.2 < kind(ROOM, [[(5, 5)]], radius=1).route((1, 5), (9, 5)).length < 8.4


def test_the_middle_of_a_five_pointed_star_is_solid():
    assert not NavMesh(ROOM, [[(5, 1), (8, 9), (1, 4), (9, 4), (2, 9)]]).contains((5, 5))


def test_an_outline_that_crosses_itself_is_two_rooms(kind):
    rooms = kind([(0, 0), (10, 10), (10, 0), (0, 10)])
    assert rooms.route((1, 4), (1, 6)).length == rooms.route((9, 4), (9, 6)).length == 2
    assert rooms.route((1, 5), (9, 5)) == NO_ROUTE


@pytest.mark.parametrize("place", [(5, 5), (3.6, 5), (0.4, 5), (-3, 5)])
def test_no_route_starts_or_ends_where_the_body_does_not_fit(kind, place):
    room = kind(ROOM, [CRATE], radius=0.5)
    assert room.route(place, (9, 9)) == room.route((9, 9), place) == room.route(place, place) == NO_ROUTE
    assert not NavMesh(ROOM, [CRATE], radius=0.5).contains(place)


def test_a_body_that_touches_a_wall_fits():
    mesh = NavMesh(ROOM, [CRATE], radius=0.5)
    assert mesh.contains((3.5, 5))
    assert mesh.route((3.5, 5), (9.5, 9.5)).points[0] == (3.5, 5)


def test_a_body_pushed_at_a_wall_slides_along_it():
    mesh, place = NavMesh(ROOM, [CRATE], radius=0.5), (3, 4)
    for _ in range(10):
        place = mesh.nearest((place[0] + 0.2, place[1] + 0.2))
    assert place == pytest.approx((3.5, 6), 1e-5)


def test_the_nearest_reachable_place_is_on_this_side_of_a_wall():
    mesh = NavMesh(ROOM, [box(4, 0, 6, 10)], radius=0.5)
    assert mesh.nearest((8, 5)) == mesh.nearest((8, 5), reachable_from=(9, 9)) == (8, 5)
    assert mesh.nearest((8, 5), reachable_from=(1, 1)) == pytest.approx((3.5, 5), 1e-5)


def test_a_body_in_the_very_middle_of_a_wall_is_on_the_same_side_for_every_question():
    mesh = NavMesh(ROOM, [box(0, 4, 10, 6)], radius=0.5)
    for x in range(11):
        assert mesh.route(mesh.nearest((x, 5)), mesh.nearest((1, 1), reachable_from=(x, 5))).points


def test_sight_passes_where_the_body_cannot():
    graph = VisibilityGraph(ROOM, [box(4, 0, 6, 4.9), box(4, 5.1, 6, 10)], radius=1)
    assert graph.line_of_sight((0, 5), (10, 5))
    assert graph.line_of_sight((1, 1), (4, 2))
    assert not graph.line_of_sight((5, 1), (5, 2))
    assert not graph.line_of_sight((1, 1), (-1, 1))


@pytest.mark.parametrize(
    ("outline", "obstacles", "radius", "message"),
    [
        ([], [], 0, "the outline has no corners"),
        ([(0, 0), (1, 1), (2, 2)], [], 0, "the outline encloses no area"),
        ([(0, 0), (1, 1)], [], 0, "the outline encloses no area"),
        ([(0, 0), (inf, 0), (0, 1)], [], 0, "a corner of the outline must be (x, y)"),
        (ROOM, [CRATE, [(1, 1), (2, nan), (2, 1)]], 0, "a corner of obstacles[1] must be (x, y)"),
        (ROOM, CRATE, 0, "a corner of obstacles[0] must be (x, y)"),
        (ROOM, [3], 0, "obstacles[0] must be a list of (x, y) corners, not 3"),
        (ROOM, [[]], 0, "obstacles[0] has no corners"),
        (ROOM, [ROOM], 0, "no room for a body of radius 0"),
        (ROOM, [], 6, "no room for a body of radius 6"),
        (ROOM, [], -1, "the radius must be a number from 0"),
        (ROOM, [], nan, "the radius must be a number from 0"),
        (ROOM, [], "1", "the radius must be a number from 0"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(kind, outline, obstacles, radius, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        kind(outline, obstacles, radius=radius)


@pytest.mark.parametrize("point", [(nan, 1), (1, inf), (1, 2, 3), 7, "12"])
def test_a_bad_point_is_refused_by_every_question(point):
    mesh, graph = NavMesh(ROOM), VisibilityGraph(ROOM)
    for ask in (
        lambda: mesh.contains(point),
        lambda: mesh.nearest(point),
        lambda: mesh.nearest((1, 1), reachable_from=point),
        lambda: mesh.route(point, (1, 1)),
        lambda: graph.route((1, 1), point),
        lambda: graph.line_of_sight((1, 1), point),
    ):
        with pytest.raises(ValueError, match=r"must be \(x, y\)"):
            ask()


WITHOUT_SHAPELY = """
import sys
sys.modules["shapely"] = sys.modules["numpy"] = None
from behave_studio import Grid
from behave_studio.navigation import *
print(find_route(Grid(3, 1), (0, 0), [(2, 0)]).cost)
for kind in (NavMesh, VisibilityGraph):
    try:
        kind([(0, 0), (1, 0), (0, 1)])
    except ImportError as error:
        print(error)
"""


def test_without_shapely_and_numpy_the_grid_search_works_and_the_rest_says_what_to_install():
    result = subprocess.run(
        [sys.executable, "-c", WITHOUT_SHAPELY], capture_output=True, text=True, check=True
    )
    assert result.stdout.splitlines() == [
        "2.0",
        'NavMesh needs shapely: pip install "shapely>=2.1"',
        'VisibilityGraph needs shapely: pip install "shapely>=2.1"',
    ]
