"""The public classes. They import shapely only when one is made, because an install may lack it."""

from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from behave_studio.spatial.polygons.waypoints import NO_ROUTE, Waypoints, through
from behave_studio.spatial.steering import Vector

if TYPE_CHECKING:
    from behave_studio.spatial.polygons.free_space import FreeSpace

Corners = Iterable[Sequence[float]]
_Search = Callable[[Vector, Vector], list[Vector] | None]

_LARGEST = 1e9


class NavMesh:
    """Where a round body of `radius` can stand inside `outline`, and quick, nearly shortest routes."""

    def __init__(self, outline: Corners, obstacles: Iterable[Corners] = (), *, radius: float = 0.0) -> None:
        _require_shapely("NavMesh")
        from behave_studio.spatial.polygons.cells import Cells
        from behave_studio.spatial.polygons.corridors import CorridorSearch
        from behave_studio.spatial.polygons.free_space import FreeSpace

        self._space = FreeSpace(*_read_layout(outline, obstacles), _read_radius(radius))
        self._cells = Cells(self._space.area)
        self._search = CorridorSearch(self._cells, tolerance=self._space.margin / 100)

    def contains(self, point: Sequence[float]) -> bool:
        """Whether the body fits there."""
        return self._space.snap(_read_point(point, "the point")) is not None

    def nearest(self, point: Sequence[float], *, reachable_from: Sequence[float] | None = None) -> Vector:
        """The closest place where the body fits, and to which it can walk from `reachable_from`."""
        place = _read_point(point, "the point")
        if reachable_from is None:
            return self._space.nearest(place)
        origin = self._cells.cell_at(self._space.nearest(_read_point(reachable_from, "reachable_from")))
        return self._cells.nearest_in_region(place, self._cells.regions[origin])

    def route(self, start: Sequence[float], goal: Sequence[float]) -> Waypoints:
        """There is none if the body does not fit at either end, or cannot get from one to the other."""
        return _route(self._space, self._search.turns, start, goal)


class VisibilityGraph:
    """Line of sight inside `outline`, and the shortest routes for a round body of `radius`."""

    def __init__(self, outline: Corners, obstacles: Iterable[Corners] = (), *, radius: float = 0.0) -> None:
        _require_shapely("VisibilityGraph")
        from behave_studio.spatial.polygons.corners import CornerSearch
        from behave_studio.spatial.polygons.free_space import FreeSpace

        layout = _read_layout(outline, obstacles)
        self._space = FreeSpace(*layout, _read_radius(radius))
        self._sight = FreeSpace(*layout, 0.0) if radius else self._space
        self._search = CornerSearch(self._space)

    def line_of_sight(self, a: Sequence[float], b: Sequence[float]) -> bool:
        """Whether no wall is between the two. The radius plays no part."""
        first, last = (self._sight.snap(_read_point(end, "an end of the line")) for end in (a, b))
        return first is not None and last is not None and self._sight.is_clear(first, last)

    def route(self, start: Sequence[float], goal: Sequence[float]) -> Waypoints:
        """There is none if the body does not fit at either end, or cannot get from one to the other."""
        return _route(self._space, self._search.turns, start, goal)


def _route(space: "FreeSpace", search: _Search, start: Sequence[float], goal: Sequence[float]) -> Waypoints:
    start, goal = _read_point(start, "the start"), _read_point(goal, "the goal")
    first, last = space.snap(start), space.snap(goal)
    if first is None or last is None:
        return NO_ROUTE
    turns = [] if space.is_clear(first, last) else search(first, last)
    return NO_ROUTE if turns is None else through([start, *turns, goal])


def _require_shapely(feature: str) -> None:
    if find_spec("shapely") is None:
        raise ModuleNotFoundError(f'{feature} needs shapely: pip install "shapely>=2.1"', name="shapely")


def _read_layout(outline: Corners, obstacles: Iterable[Corners]) -> tuple[list[Vector], list[list[Vector]]]:
    return _read_corners(outline, "the outline"), [
        _read_corners(corners, f"obstacles[{index}]") for index, corners in enumerate(obstacles)
    ]


def _read_corners(corners: Corners, what: str) -> list[Vector]:
    try:
        listed = list(corners)
    except TypeError:
        raise ValueError(f"{what} must be a list of (x, y) corners, not {corners!r}") from None
    if not listed:
        raise ValueError(f"{what} has no corners")
    return [_read_point(corner, f"a corner of {what}") for corner in listed]


def _read_point(point: Sequence[float], what: str) -> Vector:
    try:
        x, y = point
        if abs(x) <= _LARGEST and abs(y) <= _LARGEST:
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{what} must be (x, y), two numbers within ±{_LARGEST:,.0f}, not {point!r}")


def _read_radius(radius: float) -> float:
    try:
        if 0 <= radius <= _LARGEST:
            return float(radius)
    except TypeError:
        pass
    raise ValueError(f"the radius must be a number from 0 to {_LARGEST:,.0f}, not {radius!r}")
