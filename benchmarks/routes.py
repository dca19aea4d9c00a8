"""Times routes and line of sight among 200 obstacles, and compares the mesh's routes with the shortest."""

from collections.abc import Callable, Iterator
from math import cos, sin, tau
from random import Random
from statistics import fmean
from time import thread_time

from verdict import Verdict

from behave_studio.navigation import NavMesh, VisibilityGraph
from behave_studio.steering import Vector

WIDTH, HEIGHT, RADIUS = 200, 100, 0.5
OUTLINE = [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
OBSTACLES = 200
TRIPS = 300
TRIPS_COMPARED = 40
LAPS = 3

Trip = tuple[Vector, Vector]


def box(x: float, y: float, width: float, height: float, angle: float = 0) -> list[Vector]:
    corners = [(dx * width / 2, dy * height / 2) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return [
        (x + dx * cos(angle) - dy * sin(angle), y + dx * sin(angle) + dy * cos(angle)) for dx, dy in corners
    ]


def crates(random: Random, index: int) -> list[Vector]:
    """None touches another, so that all 200 must be steered round."""
    x, y = index % 20 * 10 + random.uniform(4, 6), index // 20 * 10 + random.uniform(4, 6)
    return box(x, y, random.uniform(2, 5), random.uniform(2, 5), random.uniform(0, tau))


def pillars(random: Random, index: int) -> list[Vector]:
    """In exact rows, where very many routes are equally short."""
    return box(index % 20 * 10 + 5, index // 20 * 10 + 5, 5, 5)


def walls(random: Random, index: int) -> list[Vector]:
    """They cross each other, and make dead ends."""
    x, y = random.uniform(0, WIDTH), random.uniform(0, HEIGHT)
    return box(x, y, random.uniform(5, 18), 1, random.choice((0, tau / 4)))


def trips_on(mesh: NavMesh, random: Random) -> list[Trip]:
    """Every other one crosses the whole map. All can be walked."""
    middle = (WIDTH / 2, HEIGHT / 2)

    def place(x: float) -> Vector:
        return mesh.nearest((x, random.uniform(0, HEIGHT)), reachable_from=middle)

    return [
        (place(0), place(WIDTH))
        if n % 2
        else (place(random.uniform(0, WIDTH)), place(random.uniform(0, WIDTH)))
        for n in range(TRIPS)
    ]


def milliseconds(call: Callable[[Vector, Vector], object], trips: list[Trip], laps: int) -> list[float]:
    """Each trip's best lap."""

    def timed(trip: Trip) -> float:
        began = thread_time()
        call(*trip)
        return (thread_time() - began) * 1000

    return [min(times) for times in zip(*([timed(trip) for trip in trips] for _ in range(laps)), strict=True)]


def summary(times: list[float]) -> str:
    return f"mean {fmean(times):.2f} ms, worst {max(times):.2f} ms"


def measure() -> Iterator[Verdict]:
    NavMesh(OUTLINE)  # So that importing shapely is not timed.
    for shape in (crates, pillars, walls):
        name, random = shape.__name__, Random(1)
        obstacles = [shape(random, index) for index in range(OBSTACLES)]
        began = thread_time()
        mesh = NavMesh(OUTLINE, obstacles, radius=RADIUS)
        yield Verdict(f"{name}, making the mesh", f"{(thread_time() - began) * 1000:.0f} ms")

        trips = trips_on(mesh, random)
        times = milliseconds(mesh.route, trips, LAPS)
        for kind, some in (("between random places", times[::2]), ("across the map", times[1::2])):
            yield Verdict(f"{name}, a route {kind}", summary(some), "worst 2 ms or less", max(some) <= 2)

        graph = VisibilityGraph(OUTLINE, obstacles, radius=RADIUS)
        yield Verdict(f"{name}, line of sight", summary(milliseconds(graph.line_of_sight, trips, LAPS)))
        compared = trips[:TRIPS_COMPARED]
        yield Verdict(f"{name}, a new graph's routes", summary(milliseconds(graph.route, compared, 1)))
        excess = [mesh.route(*trip).length / graph.route(*trip).length - 1 for trip in compared]
        measured = f"mean {fmean(excess):.1%}, worst {max(excess):.1%}"
        yield Verdict(f"{name}, longer than the shortest", measured, "mean 5% or less", fmean(excess) <= 0.05)
