"""The grid that lies over the meadow, and the layers that maps are made from."""

from behave_ants.mind.me import Me
from behave_ants.mind.words import host
from behave_ants.things import Tile, tile_at
from behave_studio import Grid

SMELLING_STEPS = 2
_STEPS = range(-SMELLING_STEPS, SMELLING_STEPS + 1)
AROUND = [(dx, dy) for dy in _STEPS for dx in _STEPS if dx or dy]
"""The tiles within SMELLING_STEPS."""


@host.grid
def whereabouts(me: Me) -> tuple[Grid, Tile]:
    return me.meadow.terrain.grid, tile_at(me.position)


@host.layer
def scent(me: Me) -> dict[Tile, float]:
    """The scent on every tile, from 0 to 1. For looking at: a crowd should read `smell`, which is cheap."""
    return me.meadow.scent.everywhere()


@host.layer
def smell(me: Me) -> dict[Tile, float]:
    """The scent within two tiles."""
    return me.meadow.scent.around(tile_at(me.position), SMELLING_STEPS)


@host.layer
def outward(me: Me) -> dict[Tile, float]:
    """1 on the tiles within two that lie ahead when the nest is behind."""
    (x, y), (nest_x, nest_y) = tile_at(me.position), tile_at(me.meadow.terrain.nest.position)
    out_x, out_y = x - nest_x, y - nest_y
    return {(x + dx, y + dy): 1.0 for dx, dy in AROUND if dx * out_x + dy * out_y > 0}


@host.layer
def spider_seen(me: Me) -> dict[Tile, float]:
    """1 on the tile of the nearest spider in sight."""
    spider = me.meadow.spiders.nearest(me.position)
    return {tile_at(spider.position): 1.0} if spider else {}
