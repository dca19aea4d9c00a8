"""An immutable picture of one tick, for the view.

Lengths are in ant lengths. (0, 0) is the top left corner, x grows to the right and y downward.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ANT_SEAT, SPIDER_SEAT, COLONY_SEAT, PERSON_SEAT = range(4)
"""The seat of every ant, of every spider, of the colony, and of a person if there is one."""
COLONY_ID = 0
"""The colony is an actor too, and stands at the nest."""


class Load(IntEnum):
    """What an ant carries."""

    NOTHING = 0
    LEAF = 1
    BODY = 2


class Disc(NamedTuple):
    x: float
    y: float
    radius: float


class Scenery(NamedTuple):
    """What never changes in a round: the same object in all its snapshots."""

    width: float
    height: float
    cell: float
    """The side of a map tile. Tile (x, y) has its top left corner at (x * cell, y * cell)."""
    nest: Disc
    rocks: tuple[Disc, ...]


class Ants(NamedTuple):
    """The living ants, one row each, by rising id. The arrays are read-only."""

    ids: NDArray[np.int32]
    """The same object until an ant comes or goes, so `is` tells whether two snapshots' rows match."""
    positions: NDArray[np.float32]
    """Shape (n, 2)."""
    headings: NDArray[np.float16]
    """Shape (n, 2): unit vectors."""
    loads: NDArray[np.uint8]
    """Values of Load."""
    defending: NDArray[np.bool_]
    """Which ants the colony has called to defend."""


class Spider(NamedTuple):
    """About three ant lengths across, with its legs."""

    id: int
    x: float
    y: float
    heading: tuple[float, float]
    health: float
    """From 1, unhurt, down to 0."""


class Leaf(NamedTuple):
    """A leaf on the ground, which ants take away a piece at a time. About two ant lengths across."""

    id: int
    x: float
    y: float
    left: float
    """From 1, whole, down to 0."""


class Body(NamedTuple):
    """A dead spider on the ground. One that is being carried is an ant's load instead."""

    id: int
    x: float
    y: float


class Alarm(NamedTuple):
    """A call that was raised within the last second."""

    x: float
    y: float
    radius: float
    """How far it was heard."""
    age: float
    """From 0, just raised, up to 1."""


class Counters(NamedTuple):
    food: int
    """What the leaves and bodies brought home are worth."""
    goal: int
    """The food with which the ants win. If time or ants run out first, the spiders do."""
    leaves: int
    """Pieces of leaf brought home."""
    bodies: int
    """Dead spiders brought home."""
    ants_lost: int
    spiders_killed: int
    defenders: int
    """How many ants are called to defend now."""


class Snapshot(NamedTuple):
    scenery: Scenery
    time: float
    """Seconds since the round began."""
    time_limit: float
    ants: Ants
    spiders: tuple[Spider, ...]
    leaves: tuple[Leaf, ...]
    """The same object until one changes."""
    bodies: tuple[Body, ...]
    alarms: tuple[Alarm, ...]
    scent: NDArray[np.uint8]
    """Shape (rows, columns), one value a tile, from 0 to 255. The same object until it changes."""
    counters: Counters
