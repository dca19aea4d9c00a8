"""Where creatures are between two ticks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behave_ants.snapshot import Snapshot
from behave_ants.view.art.creatures import STRIDES

_STRIDES_A_SECOND = 18
_STILL = 0.004


class Track(NamedTuple):
    """Creatures at one tick, a row each, by rising id."""

    ids: NDArray[np.int32]
    positions: NDArray[np.float32]
    headings: NDArray[np.float32]

    @classmethod
    def of_ants(cls, snapshot: Snapshot) -> "Track":
        ants = snapshot.ants
        return cls(ants.ids, ants.positions, ants.headings.astype(np.float32))

    @classmethod
    def of_spiders(cls, snapshot: Snapshot) -> "Track":
        spiders = sorted(snapshot.spiders)
        rows = np.array([(each.x, each.y, *each.heading) for each in spiders], np.float32).reshape(-1, 4)
        return cls(np.array([each.id for each in spiders], np.int32), rows[:, :2], rows[:, 2:])


class Poses(NamedTuple):
    ids: NDArray[np.int32]
    positions: NDArray[np.floating]
    turns: NDArray[np.floating]
    """Clockwise from the right, in whole turns."""
    strides: NDArray[np.integer]


def between(before: Track, after: Track, blend: float, time: float) -> Poses:
    """The poses of the creatures in `after`. One that is not in `before` is not interpolated."""
    start, facing = before.positions, before.headings
    if before.ids is not after.ids:
        start, facing = after.positions.copy(), after.headings.copy()
        _, old, new = np.intersect1d(before.ids, after.ids, assume_unique=True, return_indices=True)
        start[new], facing[new] = before.positions[old], before.headings[old]
    step = after.positions - start
    heading = facing + (after.headings - facing) * blend
    is_walking = np.hypot(step[:, 0], step[:, 1]) > _STILL
    return Poses(
        after.ids,
        start + step * blend,
        np.arctan2(heading[:, 1], heading[:, 0]) / (2 * np.pi),
        (after.ids + int(time * _STRIDES_A_SECOND)) % STRIDES * is_walking,
    )
