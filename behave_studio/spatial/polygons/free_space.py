"""Where a round body's centre may be: the outline shrunk by its radius, less the obstacles grown by it."""

from itertools import pairwise

import shapely
from shapely import Geometry, LineString, Point, Polygon, STRtree

from behave_studio.spatial.steering import Vector, distance

# A mitre, cut off just beyond the radius, stays outside the true arc. Shapely's round joins cut inside it.
_MITRE_LIMIT = 1.02
# With no radius, there is nothing to gain from cutting a right angle into two corners.
_MITRE_LIMIT_OF_A_POINT = 2.0


class FreeSpace:
    def __init__(self, outline: list[Vector], obstacles: list[list[Vector]], radius: float) -> None:
        floor = _enclosed_by(outline)
        if shapely.is_empty(floor):
            raise ValueError("the outline encloses no area: it needs three corners that are not in a line")
        left, top, right, bottom = bounds = shapely.bounds(floor).tolist()
        self.margin: float = max(1e-7 * max(right - left, bottom - top), 1e-12 * max(map(abs, bounds)))
        """Added to the radius, so that walls which touch leave no gap and a wall with no thickness blocks."""

        limit = _MITRE_LIMIT if radius else _MITRE_LIMIT_OF_A_POINT
        solids = [part for corners in obstacles for part in _solid_parts(corners, self.margin)]
        reach = radius + self.margin
        grown = shapely.buffer(solids, reach, cap_style="square", join_style="mitre", mitre_limit=limit)
        shrunk = shapely.buffer(floor, -reach, join_style="mitre", mitre_limit=limit)
        self.area = shapely.difference(shrunk, shapely.union_all(grown))
        if self.area.is_empty:
            raise ValueError(f"there is no room for a body of radius {radius:g} anywhere inside the outline")

        # A line along the edge of `area` must count as clear, whichever way it was rounded.
        self._padded = shapely.buffer(self.area, self.margin / 4, join_style="mitre", mitre_limit=2)
        shapely.prepare([self.area, self._padded])
        self.rings: list[list[Vector]] = [
            corners_of(ring)
            for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self.area)))
        ]
        """The edges of `area`, each with the free side on its left."""
        self._edges = STRtree([LineString(edge) for ring in self.rings for edge in sides_of(ring)])

    def nearest(self, point: Vector) -> Vector:
        return point if shapely.intersects_xy(self.area, *point) else nearest_among(self._edges, point)

    def snap(self, point: Vector) -> Vector | None:
        """The point, moved out of the margin if it touches a wall. None if the body does not fit there."""
        nearest = self.nearest(point)
        return nearest if distance(point, nearest) <= 10 * self.margin else None

    def is_clear(self, a: Vector, b: Vector) -> bool:
        """Whether the body can go straight between two snapped points."""
        return a == b or bool(shapely.contains_properly(self._padded, shapely.linestrings([a, b])))

    def are_clear(self, start: Vector, ends: list[Vector]) -> list[bool]:
        if not ends:
            return []
        lines = shapely.linestrings([(start, end) for end in ends])
        return [bool(clear) for clear in shapely.contains_properly(self._padded, lines)]


def nearest_among(shapes: STRtree, point: Vector) -> Vector:
    place = Point(point)
    line = shapely.shortest_line(shapes.geometries[shapes.nearest(place)], place)
    x, y = shapely.get_coordinates(line)[0].tolist()
    return x, y


def corners_of(ring: Geometry) -> list[Vector]:
    return [(x, y) for x, y in shapely.get_coordinates(ring).tolist()[:-1]]


def sides_of(corners: list[Vector]) -> list[tuple[Vector, Vector]]:
    return list(pairwise([*corners, corners[0]]))


def _enclosed_by(corners: list[Vector]) -> Geometry:
    """Every loop of a polygon that crosses itself is inside it."""
    if len(set(corners)) < 3:
        return Polygon()
    return shapely.make_valid(Polygon(corners), method="structure", keep_collapsed=False)


def _solid_parts(corners: list[Vector], margin: float) -> list[Geometry]:
    if len(set(corners)) >= 3 and (polygon := Polygon(corners)).is_valid:
        return [polygon]
    # Repairing a polygon drops the parts that have no thickness, which are walls all the same.
    sides = [Point(a) if a == b else LineString([a, b]) for a, b in sides_of(corners)]
    repaired = _enclosed_by(corners)
    padded = shapely.buffer(repaired, margin / 4)
    return [*shapely.get_parts(repaired), *(side for side in sides if not padded.covers(side))]
