"""The funnel algorithm: the shortest line through a row of portals."""

from collections import deque
from collections.abc import Sequence

from behave_studio.spatial.steering import Vector

Portal = tuple[Vector, Vector]
"""The side that two cells share: its left end and its right end, as seen when passing through."""


def cross(a: Vector, b: Vector, c: Vector) -> float:
    """Positive if going from `a` by `b` to `c` turns left, with y upwards."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def turns_through(start: Vector, portals: Sequence[Portal], goal: Vector) -> list[Vector]:
    turns: list[Vector] = []
    # Each is the shortest line from the last turn to one end of the latest portal.
    lefts, rights = deque([start]), deque([start])

    def extend(chain: deque[Vector], other: deque[Vector], outward: int, point: Vector) -> None:
        if point == chain[-1]:
            return
        while len(chain) > 1 and outward * cross(chain[-2], chain[-1], point) <= 0:
            chain.pop()
        if len(chain) == 1:
            while len(other) > 1 and outward * cross(other[0], other[1], point) < 0:
                other.popleft()
                chain[0] = other[0]
                turns.append(other[0])
        chain.append(point)

    for left, right in portals:
        extend(lefts, rights, 1, left)
        extend(rights, lefts, -1, right)
    extend(lefts, rights, 1, goal)
    return [*turns, *list(lefts)[1:-1]]
