"""What never moves: the edges, the nest and the rocks, filed by tile."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from behave_ants.level import Ground
from behave_ants.settings import CELL, FORESIGHT
from behave_ants.snapshot import Disc, Scenery
from behave_ants.things import Place, Tile
from behave_studio import Grid
from behave_studio.steering import Vector, distance

Points = NDArray[np.float64]

MARGIN = 0.5
"""The least distance from a creature's centre to an edge or a rock."""


class Terrain:
    def __init__(self, ground: Ground) -> None:
        self.width, self.height = ground.size
        self.nest, self.nest_radius = Place(ground.nest.at), ground.nest.radius
        self.columns, self.rows = math.ceil(self.width / CELL), math.ceil(self.height / CELL)
        rocks = tuple(Disc(*rock.at, rock.radius) for rock in ground.rocks)
        self.scenery = Scenery(*ground.size, CELL, Disc(*ground.nest.at, self.nest_radius), rocks)
        self.rocks_near: dict[Tile, list[Disc]] = {}
        """For each tile, the rocks to steer round, enlarged to leave room to pass."""
        self._nearest_rock = np.zeros((self.rows * self.columns, 3))
        self._far_corner = np.array(ground.size) - MARGIN
        gaps: dict[Tile, float] = {}
        for rock in rocks:
            self._file(rock, gaps)
        self.grid = Grid(self.columns, self.rows, frozenset(tile for tile, gap in gaps.items() if gap < 0))

    def _file(self, rock: Disc, gaps: dict[Tile, float]) -> None:
        span = rock.radius + FORESIGHT + CELL
        roomy = rock._replace(radius=rock.radius + 2 * MARGIN)
        for y in _tiles_across(rock.y, span, self.rows):
            for x in _tiles_across(rock.x, span, self.columns):
                self.rocks_near.setdefault((x, y), []).append(roomy)
                gap = distance(((x + 0.5) * CELL, (y + 0.5) * CELL), (rock.x, rock.y)) - rock.radius
                if gap < gaps.get((x, y), math.inf):
                    gaps[x, y] = gap
                    self._nearest_rock[y * self.columns + x] = rock.x, rock.y, rock.radius + MARGIN

    def tiles_of(self, points: Points) -> NDArray[np.intp]:
        """Numbered row by row."""
        tiles = (points / CELL).astype(np.intp)
        return tiles[:, 1] * self.columns + tiles[:, 0]

    def rows_around(self, centre: Vector, radius: float) -> list[tuple[int, int]]:
        """The range of tile numbers in each row of the circle's bounding square."""
        across = _tiles_across(centre[0], radius, self.columns)
        starts = (y * self.columns for y in _tiles_across(centre[1], radius, self.rows))
        return [(start + across.start, start + across.stop) for start in starts]

    def confine(self, points: Points) -> None:
        """Move each point to the nearest place where a creature can stand."""
        np.minimum(np.maximum(points, MARGIN, out=points), self._far_corner, out=points)
        rocks = self._nearest_rock.take(self.tiles_of(points), axis=0)
        offsets = points - rocks[:, :2]
        gaps = lengths(offsets)
        inside = np.flatnonzero(gaps < rocks[:, 2])
        if inside.size:
            offsets[gaps == 0], gaps[gaps == 0] = (1, 0), 1
            points[inside] = rocks[inside, :2] + offsets[inside] * (rocks[inside, 2] / gaps[inside])[:, None]

    def nearest_free(self, point: Vector) -> Vector:
        points = np.array([point], dtype=np.float64)
        self.confine(points)
        return points.item(0), points.item(1)

    def from_nest(self, point: Vector) -> float:
        """From its rim, so 0 inside it."""
        return max(0.0, distance(point, self.nest.position) - self.nest_radius)

    def anywhere(self, random: Random) -> Vector:
        return random.uniform(CELL, self.width - CELL), random.uniform(CELL, self.height - CELL)

    def on_an_edge(self, random: Random) -> Vector:
        x, y = self.anywhere(random)
        return ((x, 0.0), (x, self.height), (0.0, y), (self.width, y))[int(random.random() * 4)]


def lengths(vectors: Points) -> Points:
    """Not by `hypot` or `norm`, whose last bit differs between machines."""
    squares = vectors * vectors
    return np.sqrt(squares[:, 0] + squares[:, 1])


def _tiles_across(centre: float, radius: float, count: int) -> range:
    return range(max(0, int((centre - radius) / CELL)), min(count, int((centre + radius) / CELL) + 1))
