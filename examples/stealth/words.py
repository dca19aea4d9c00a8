"""What a guard can sense and do: the vocabulary of guard.yaml."""

from collections.abc import Generator, Iterator
from math import dist, sin
from typing import NamedTuple

from gallery import CARRIES, LEVEL, MESH, SIGHT, Gallery, Mover, Spot
from pygame import Vector2

from behave_studio import Context, Host


class Guard(NamedTuple):
    gallery: Gallery
    body: Mover
    beat: list[Spot]


host = Host("stealth")
host.type(
    Spot,
    fields=["kind", "is_lit"],
    tile=lambda spot: spot.at,
    save=list,
    load=lambda me, data: Spot(data[0], (float(data[1][0]), float(data[1][1]))),
)


@host.sense
def seen(me: Guard) -> list[Spot]:
    """The thief, coins and empty plinths in its cone. It sees further into light than into shade."""
    return [spot for spot in (Spot("thief", me.gallery.thief.at), *me.gallery.litter) if me.body.sees(spot)]


@host.sense
def heard(me: Guard) -> list[Spot]:
    """The noises of the last moment that carry this far."""
    return [spot for _, spot in me.gallery.noises if dist(me.body.at, spot.at) < CARRIES[spot.kind]]


@host.sense
def beat(me: Guard) -> list[Spot]:
    """Its waypoints."""
    return me.beat


@host.sense
def nooks(me: Guard) -> list[Spot]:
    """The corners of the gallery, and the places behind things."""
    return [Spot("nook", (x, y)) for x, y in LEVEL["nooks"]]


@host.sense
def distance_to(me: Guard, spot: Spot) -> float:
    return dist(me.body.at, spot.at)


@host.sense
def gap(me: Guard, spot: Spot, other: Spot) -> float:
    return dist(spot.at, other.at)


@host.sense
def is_hidden(me: Guard, spot: Spot, viewer: Spot) -> bool:
    return not SIGHT.line_of_sight(spot.at, viewer.at)


@host.action
def walk_to(me: Guard, context: Context, spot: Spot, speed: float) -> Generator[None, None, bool]:
    """Walk round the walls to the spot, or as near as it can."""
    body = me.body
    route = MESH.route(MESH.nearest(body.at), MESH.nearest(spot.at, reachable_from=body.at)).points
    for index, corner in enumerate(route[1:], 1):
        while dist(body.at, corner) > 0.1:
            context.sketch("route", [body.at, *route[index:]])
            context.sketch("target", [spot.at])
            body.turn_to(corner, context.dt)
            body.at = MESH.nearest(tuple(Vector2(body.at).move_towards(corner, speed * context.dt)))
            yield
    return bool(route)


@host.action
def look_around(me: Guard, context: Context) -> Iterator[None]:
    """Sweep its gaze from side to side."""
    began, facing = context.time, me.body.facing
    while True:
        me.body.facing = facing + 70 * sin((context.time - began) * 2.6)
        yield


@host.action
def face(me: Guard, context: Context, spot: Spot) -> None:
    """Turn a little toward the spot."""
    me.body.turn_to(spot.at, context.dt)


@host.action
def aim_at(me: Guard, context: Context, spot: Spot) -> None:
    """The same, showing the thief the line of fire."""
    face(me, context, spot)
    me.body.aimed_at = context.time


@host.action
def shoot(me: Guard) -> None:
    me.gallery.darts.append(Mover(at=me.body.at, facing=me.body.facing))
