"""A route through a continuous plane."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, inf
from typing import NamedTuple

from behave_studio.spatial.steering import Vector, distance


class Waypoints(NamedTuple):
    points: tuple[Vector, ...]
    """The start, each turn and the goal. Empty when there is no route."""
    length: float
    """Infinite when there is no route."""


NO_ROUTE = Waypoints((), inf)


def through(points: Sequence[Vector]) -> Waypoints:
    return Waypoints(tuple(points), fsum(distance(a, b) for a, b in pairwise(points)))
