"""The moment between two ticks."""

import math
from typing import NamedTuple

from behave_bomberman.rules.commands import STAY, VECTORS
from behave_bomberman.rules.snapshot import BombSnapshot, PlayerSnapshot, Snapshot
from behave_bomberman.rules.units import TICKS_PER_SECOND


class MovingBomb(NamedTuple):
    bomb: BombSnapshot
    heading: tuple[int, int]


class BlendedSnapshot(NamedTuple):
    """A snapshot, with whatever moves put part of the way back to where it was."""

    snapshot: Snapshot
    time: float
    """Game seconds: the only clock that animation reads."""
    players: tuple[PlayerSnapshot, ...]
    bombs: tuple[MovingBomb, ...]


def between(previous: Snapshot | None, snapshot: Snapshot, blend: float) -> BlendedSnapshot:
    if previous is None or (previous.round_number, previous.tick + 1) != (
        snapshot.round_number,
        snapshot.tick,
    ):
        previous = snapshot
    earlier = {bomb.id: bomb for bomb in previous.bombs}
    return BlendedSnapshot(
        snapshot,
        _lerp(previous.tick, snapshot.tick, blend) / TICKS_PER_SECOND,
        tuple(
            now._replace(x=_lerp(was.x, now.x, blend), y=_lerp(was.y, now.y, blend))
            for was, now in zip(previous.players, snapshot.players, strict=True)
        ),
        tuple(_bomb(earlier.get(bomb.id, bomb), bomb, blend) for bomb in snapshot.bombs),
    )


def _bomb(was: BombSnapshot, now: BombSnapshot, blend: float) -> MovingBomb:
    flight = now.flight
    if was.flight is not None or flight is not None:
        flight = _lerp(was.flight or 0, 1 if flight is None else flight, blend)
    moved = now._replace(x=_lerp(was.x, now.x, blend), y=_lerp(was.y, now.y, blend), flight=flight)
    dx, dy = now.x - was.x, now.y - was.y
    if distance := math.hypot(dx, dy):
        return MovingBomb(moved, (round(dx / distance), round(dy / distance)))
    return MovingBomb(moved, VECTORS[STAY])


def _lerp(start: float, end: float, blend: float) -> float:
    return start * (1 - blend) + end * blend if start != end else end
