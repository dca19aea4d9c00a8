"""Walking toward a point, for the mouse."""

from collections.abc import Sequence

from behave_bomberman.rules.board import Terrain, Tile
from behave_bomberman.rules.commands import DOWN, LEFT, RIGHT, STAY, UP, VECTORS, Direction
from behave_bomberman.rules.snapshot import PlayerSnapshot

_NEAR_ENOUGH = 0.25


def toward(rows: Sequence[str], player: PlayerSnapshot, goal: Tile) -> Direction:
    """Along the axis with further to go, or along the other if a wall is in the way."""
    dx, dy = goal[0] - player.x, goal[1] - player.y
    ways = [(abs(dx), RIGHT if dx > 0 else LEFT), (abs(dy), DOWN if dy > 0 else UP)]
    for distance, direction in sorted(ways, reverse=True):
        x, y = VECTORS[direction]
        is_open = rows[round(player.y) + y][round(player.x) + x] == Terrain.FLOOR
        if distance > _NEAR_ENOUGH and (is_open or distance <= 0.5):
            return direction
    return STAY
