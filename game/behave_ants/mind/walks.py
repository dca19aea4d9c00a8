"""The ways to walk. Each steers round rocks, and runs until it gets there or is halted."""

from collections.abc import Sequence
from math import sqrt
from typing import Annotated

from behave_ants.mind.layers import AROUND
from behave_ants.mind.me import Me
from behave_ants.mind.words import Steps, host, refuse
from behave_ants.settings import FORESIGHT, REACH
from behave_ants.things import Creature, Place, tile_at
from behave_studio import Context, PriorityMap, steering
from behave_studio.steering import Vector

Pace = Annotated[float, "The share of its top speed, from 0 to 1."]
Within = Annotated[float, "It succeeds once it is this near. The default is near enough to take or bite."]

_NEAR_ENOUGH = 1.5
_FLOCK_RADIUS, _FLOCK_MATES, _FLOCK_SPACING = 3.0, 5, 1.3
_SLANT = sqrt(0.5)
_COMPASS = [(1.0, 0.0), (_SLANT, _SLANT), (0.0, 1.0), (-_SLANT, _SLANT)]
_COMPASS += [(-x, -y) for x, y in _COMPASS]


@host.action
def wander(
    me: Me,
    context: Context,
    pace: Pace = 1.0,
    turn: Annotated[float, "How sharply it may turn at each decision: 1 is 45 degrees."] = 0.5,
) -> Steps:
    """Roam at random, turning back at the edge of the meadow. It never ends."""
    terrain = me.meadow.terrain
    while True:
        (x, y), (dx, dy) = me.position, me.meadow.walkers.heading_of(me.creature.id)
        heading = _turned_inward(x, dx, terrain.width), _turned_inward(y, dy, terrain.height)
        me.steer(steering.wander(heading, me.speed(pace), context.random, turn=turn))
        yield


@host.action
def go_to(
    me: Me, place: Place | None, context: Context, pace: Pace = 1.0, within: Within = _NEAR_ENOUGH
) -> Steps:
    """Walk to a place or thing, slowing on arrival. It fails for none."""
    if place is None:
        return refuse(context, "there is nowhere to go")
    while (gap := steering.distance(me.position, target := place.position)) > within:
        _aim(context, target)
        me.steer(steering.arrive(me.position, target, me.speed(pace), slowing=REACH), ahead=gap - REACH)
        yield
    return True


@host.action
def go_home(me: Me, context: Context, pace: Pace = 1.0) -> Steps:
    """Walk until inside the nest."""
    terrain = me.meadow.terrain
    while terrain.from_nest(position := me.position):
        _aim(context, terrain.nest.position)
        me.steer(steering.seek(position, terrain.nest.position, me.speed(pace)))
        yield
    return True


@host.action
def swarm_to(me: Me, place: Place | None, context: Context, within: Within = _NEAR_ENOUGH) -> Steps:
    """Run to a place or thing as a flock: in step with the ants nearby, but not on top of them."""
    if place is None:
        return refuse(context, "there is nowhere to go")
    meadow, walkers = me.meadow, me.meadow.walkers
    while (gap := steering.distance(position := me.position, target := place.position)) > within:
        _aim(context, target)
        near = meadow.crowd.near(position, _FLOCK_RADIUS)[: _FLOCK_MATES + 1].tolist()
        mates = [(walkers.position_of(id), walkers.velocity_of(id)) for id in near if id != me.creature.id]
        onward = steering.seek(position, target, speed := me.speed(1))
        me.steer(steering.flock(position, onward, mates, speed, _FLOCK_SPACING), ahead=gap - REACH)
        yield
    return True


@host.action
def pursue(me: Me, quarry: Creature | None, context: Context, pace: Pace = 1.0) -> Steps:
    """Head a creature off, and keep up with it. It succeeds when that creature dies, and fails for none."""
    if quarry is None:
        return refuse(context, "there is nobody to pursue")
    while not quarry.is_gone:
        position, target, speed = me.position, quarry.position, me.speed(pace)
        _aim(context, target)
        gap = steering.distance(position, target)
        if gap > REACH / 2:
            velocity = me.meadow.walkers.velocity_of(quarry.id)
            me.steer(steering.pursue(position, target, velocity, speed), ahead=gap - REACH)
        yield
    return True


@host.action
def flee(
    me: Me,
    threat: Place | None,
    context: Context,
    until: Annotated[float, "It succeeds once it is this far away."] = 10.0,
) -> Steps:
    """Run from a place or thing, and along the edge of the meadow if it gets there. It fails for none."""
    if threat is None:
        return refuse(context, "there is nothing to run from")
    terrain = me.meadow.terrain
    while steering.distance(position := me.position, threat.position) < until:
        dx, dy = steering.flee(position, threat.position, FORESIGHT)
        refuge = terrain.nearest_free((position[0] + dx, position[1] + dy))
        me.steer(steering.seek(position, refuge, me.speed(1)))
        yield
    return True


@host.action
def patrol(
    me: Me,
    context: Context,
    out: Annotated[float, "How far from the rim of the nest."] = 3.0,
    pace: Pace = 1.0,
) -> Steps:
    """Walk once round the nest, from the nearest point of the round."""
    terrain = me.meadow.terrain
    (x, y), radius = terrain.nest.position, terrain.nest_radius + out
    ring = [terrain.nearest_free((x + dx * radius, y + dy * radius)) for dx, dy in _COMPASS]
    first = ring.index(min(ring, key=lambda point: steering.distance(me.position, point)))
    path: Sequence[Vector] = me.resumed.pop("patrol", ()) or ring[first:] + ring[: first + 1]
    while True:
        velocity, path = steering.follow_path(me.position, path, me.speed(pace), REACH)
        if not path:
            return True
        if context.traced:
            context.sketch("route", map(tile_at, path))
        me.steer(velocity)
        me.progress["patrol"] = tuple(path)
        yield


@host.action
def follow(me: Me, map: PriorityMap, context: Context, pace: Pace = 1.0) -> Steps:
    """Walk toward what a map values within two tiles, and away from what is below 0.

    It fails once nothing there is above 0.
    """
    while True:
        values, (x, y) = map.read().as_layer(), tile_at(me.position)
        pulls = [(dx, dy, value) for dx, dy in AROUND if (value := values.get((x + dx, y + dy)))]
        pull_x = pull_y = 0.0
        for dx, dy, value in pulls:
            pull_x, pull_y = pull_x + dx * value, pull_y + dy * value
        if not (pull_x or pull_y) or all(value < 0 for _, _, value in pulls):
            return refuse(context, f"`{map.name}` leads nowhere from here")
        me.steer(steering.seek((0.0, 0.0), (pull_x, pull_y), me.speed(pace)))
        yield


def _aim(context: Context, target: Vector) -> None:
    if context.traced:
        context.sketch("target", [tile_at(target)])


def _turned_inward(at: float, heading: float, side: float) -> float:
    return abs(heading) if at < REACH else -abs(heading) if at > side - REACH else heading
