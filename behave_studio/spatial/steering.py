"""Steering in a continuous plane. Each function gives the velocity that a mover should aim for.

They keep no state, and use only arithmetic and square roots, which give the same bits on every machine.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random

Vector = tuple[float, float]
"""(x, y): a place or a velocity."""

_STILL: Vector = (0.0, 0.0)


def distance(a: Vector, b: Vector) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def seek(position: Vector, target: Vector, speed: float) -> Vector:
    """Straight at the target, at full speed."""
    return _scaled(target[0] - position[0], target[1] - position[1], speed)


def flee(position: Vector, threat: Vector, speed: float) -> Vector:
    """Straight away from the threat. From right on top of it, along x."""
    return (speed, 0.0) if position == threat else seek(threat, position, speed)


def arrive(position: Vector, target: Vector, speed: float, slowing: float) -> Vector:
    """Like `seek`, but slows evenly over the last `slowing` of the way, to stop on the target."""
    left = distance(position, target)
    return seek(position, target, speed * left / slowing if left < slowing else speed)


def pursue(
    position: Vector, target: Vector, velocity: Vector, speed: float, *, horizon: float = 1.0
) -> Vector:
    """Toward where a target with that `velocity` will be when reached, at most `horizon` seconds on."""
    gap = distance(position, target)
    lead = gap / speed if gap < speed * horizon else horizon
    return seek(position, (target[0] + velocity[0] * lead, target[1] + velocity[1] * lead), speed)


def wander(heading: Vector, speed: float, random: Random, *, turn: float = 0.5) -> Vector:
    """Onward, but to one side by up to `turn` for each step forward: 1 is 45 degrees."""
    x, y = heading if heading != _STILL else (random.uniform(-1, 1), random.uniform(-1, 1))
    aside = random.uniform(-turn, turn)
    return _scaled(x - y * aside, y + x * aside, speed)


def follow_path(
    position: Vector, path: Sequence[Vector], speed: float, reach: float
) -> tuple[Vector, Sequence[Vector]]:
    """The velocity, and what is left of the path, to pass next time. A point within `reach` is done."""
    for index, point in enumerate(path):
        if distance(position, point) > reach:
            return seek(position, point, speed), path[index:]
    return _STILL, ()


def avoid_obstacles(
    position: Vector, velocity: Vector, obstacles: Iterable[tuple[float, float, float]], ahead: float
) -> Vector:
    """The velocity, turned just enough to pass the nearest (x, y, radius) within `ahead` on its course.

    Add the mover's own radius to each obstacle's.
    """
    ux, uy = _scaled(*velocity, 1.0)
    first, first_gap = None, ahead
    for x, y, radius in obstacles:
        dx, dy = x - position[0], y - position[1]
        aside = ux * dy - uy * dx
        if ux * dx + uy * dy > 0 and abs(aside) < radius:
            gap = ux * dx + uy * dy - sqrt(radius * radius - aside * aside)
            if gap < first_gap:
                first, first_gap = (dx, dy, radius, aside), gap
    if first is None:
        return velocity
    dx, dy, radius, aside = first
    # Along the tangent on the side that the course already favours.
    along = sqrt(max(0.0, dx * dx + dy * dy - radius * radius))
    across = -radius if aside > 0 else radius
    return _scaled(dx * along - dy * across, dy * along + dx * across, distance(_STILL, velocity))


def flock(
    position: Vector,
    velocity: Vector,
    neighbours: Sequence[tuple[Vector, Vector]],
    speed: float,
    spacing: float,
    *,
    separation: float = 1.5,
    alignment: float = 0.5,
    cohesion: float = 0.3,
) -> Vector:
    """`velocity`, bent to stay with the (position, velocity) neighbours, yet `spacing` away from each.

    The three weights are relative to that of `velocity` itself. The result is never faster than `speed`.
    """
    x, y = velocity
    for place, (their_x, their_y) in neighbours:
        gap = distance(position, place)
        if gap < spacing:
            pull_x, pull_y = flee(position, place, separation * speed * (1 - gap / spacing))
        else:
            pull_x, pull_y = seek(position, place, cohesion * speed / len(neighbours))
        x += pull_x + alignment * their_x / len(neighbours)
        y += pull_y + alignment * their_y / len(neighbours)
    return _scaled(x, y, speed) if x * x + y * y > speed * speed else (x, y)


def _scaled(x: float, y: float, length: float) -> Vector:
    norm = sqrt(x * x + y * y)
    return (x / norm * length, y / norm * length) if norm else _STILL
