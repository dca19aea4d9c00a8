"""The integers that the simulation counts in."""

TICKS_PER_SECOND = 30

TILE = 600
"""Units of distance from one tile's centre to the next: a speed of 0.05 tiles a second is 1 unit a tick."""

HALF_TILE = TILE // 2


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def units_a_tick(tiles_a_second: float) -> int:
    return round(tiles_a_second * TILE / TICKS_PER_SECOND)


def tiles_a_second(speed: int) -> float:
    return speed * TICKS_PER_SECOND / TILE
