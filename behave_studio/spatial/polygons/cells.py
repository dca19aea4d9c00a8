"""Free space cut into convex cells: a constrained triangulation, merged wherever the result stays convex."""

from math import sqrt

import shapely
from shapely import Geometry, Point, Polygon, STRtree

from behave_studio.spatial.polygons.free_space import corners_of, nearest_among, sides_of
from behave_studio.spatial.polygons.funnel import Portal, cross
from behave_studio.spatial.steering import Vector, distance

# The search links every pair of a cell's portals, so a cell must not have too many.
_MOST_CORNERS = 10


class Cells:
    """A cell is known by its index."""

    def __init__(self, area: Geometry) -> None:
        self.wall_corners = {(x, y) for x, y in shapely.get_coordinates(area).tolist()}
        # A long wall is cut into pieces. Left whole, it makes fans of thin cells that mislead the search.
        usual_spacing = sqrt(shapely.area(area) / len(self.wall_corners))
        longest = max(4 * usual_spacing, shapely.length(area) / len(self.wall_corners))
        pieces = shapely.segmentize(area, longest)
        triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(pieces))
        self.corners = _merged([corners_of(triangle) for triangle in shapely.get_parts(triangles)])
        owners = _owners_of_sides(self.corners)
        self.portals: list[dict[int, Portal]] = [
            {owners[b, a]: (b, a) for a, b in sides_of(corners) if (b, a) in owners}
            for corners in self.corners
        ]
        """For each cell, the way into each of its neighbours."""
        self.regions = _number_regions(self.portals)
        """For each cell, a number that it shares with just the cells that can be reached from it."""

        shapes = [Polygon(corners) for corners in self.corners]
        members: dict[int, list[Polygon]] = {}
        for shape, region in zip(shapes, self.regions, strict=True):
            members.setdefault(region, []).append(shape)
        self._shapes = STRtree(shapes)
        self._region_shapes = {region: STRtree(inside) for region, inside in members.items()}

    def cell_at(self, point: Vector) -> int:
        """The cell that holds the point, or else the nearest."""
        place = Point(point)
        holding = self._shapes.query(place, predicate="intersects").tolist()
        return int(min(holding) if holding else self._shapes.nearest(place))

    def nearest_in_region(self, point: Vector, region: int) -> Vector:
        return nearest_among(self._region_shapes[region], point)


def _owners_of_sides(cells: list[list[Vector]]) -> dict[tuple[Vector, Vector], int]:
    return {side: cell for cell, corners in enumerate(cells) for side in sides_of(corners)}


def _merged(cells: list[list[Vector]]) -> list[list[Vector]]:
    """Hertel and Mehlhorn's method, removing the longest shared sides first."""
    owners = _owners_of_sides(cells)
    shared = [(a, b) for a, b in owners if a < b and (b, a) in owners]
    for a, b in sorted(shared, key=lambda side: (-distance(*side), side)):
        kept, absorbed = owners[a, b], owners[b, a]
        b_to_a, a_to_b = _starting_at(b, cells[kept]), _starting_at(a, cells[absorbed])
        corners = b_to_a[:-1] + a_to_b[:-1]
        is_convex = cross(b_to_a[-2], a, a_to_b[1]) > 0 and cross(a_to_b[-2], b, b_to_a[1]) > 0
        if is_convex and len(corners) <= _MOST_CORNERS:
            cells[kept], cells[absorbed] = corners, []
            owners.update(dict.fromkeys(sides_of(corners), kept))
    return [corners for corners in cells if corners]


def _starting_at(first: Vector, corners: list[Vector]) -> list[Vector]:
    index = corners.index(first)
    return corners[index:] + corners[:index]


def _number_regions(portals: list[dict[int, Portal]]) -> list[int]:
    regions: dict[int, int] = {}
    for first in range(len(portals)):
        waiting = [first]
        while waiting:
            if (cell := waiting.pop()) not in regions:
                regions[cell] = first
                waiting += portals[cell]
    return [regions[cell] for cell in range(len(portals))]
