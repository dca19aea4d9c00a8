"""Walking. A player is always on a line between tile centres, and turns only on a centre."""

from behave_bomberman.rules.commands import DOWN, LEFT, OPPOSITE, RIGHT, UP, VECTORS, Direction
from behave_bomberman.rules.phases.bombs import can_kick, kick
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE

# A player who faces a wall is drawn round its corner only when this far out towards it.
_CORNER_LEAN = TILE // 4


def walk(round: Round, player: Player, direction: Direction, to_centre: bool) -> None:
    """One tick of holding `direction`."""
    distance = player.speed + player.carry
    player.carry = 0
    player.facing = direction
    before = player.cell, player.dx, player.dy
    while distance and (used := _leg(round, player, direction, distance)):
        distance -= used
        if to_centre and not (player.dx or player.dy):
            player.carry = distance
            break
    player.moving = before != (player.cell, player.dx, player.dy)


def stand(player: Player) -> None:
    player.carry = 0
    player.moving = False


def lean(player: Player) -> Direction:
    """Which way from the centre of the tile an off-centre player is."""
    if player.dx:
        return RIGHT if player.dx > 0 else LEFT
    return DOWN if player.dy > 0 else UP


def _leg(round: Round, player: Player, direction: Direction, distance: int) -> int:
    """Move in a straight line, no further than the next centre. Returns the distance covered."""
    steps = round.board.steps
    ahead = player.cell + steps[direction]
    offset = abs(player.dx + player.dy)
    side = lean(player) if offset else direction
    if side == direction:
        if round.can_enter(ahead):
            return _shift(round, player, direction, distance if distance + offset < TILE else TILE - offset)
        if can_kick(round, player, direction):
            kick(round, player, direction)
        return 0
    if side == OPPOSITE[direction] or round.can_enter(ahead) or can_kick(round, player, direction):
        return _shift(round, player, OPPOSITE[side], min(distance, offset))
    beside = player.cell + steps[side]
    if offset >= _CORNER_LEAN and round.can_enter(beside) and round.can_enter(beside + steps[direction]):
        return _shift(round, player, side, min(distance, TILE - offset))
    return 0


def _shift(round: Round, player: Player, direction: Direction, distance: int) -> int:
    x, y = VECTORS[direction]
    player.dx += x * distance
    player.dy += y * distance
    if abs(player.dx + player.dy) > HALF_TILE:
        player.cell += round.board.steps[direction]
        player.dx -= x * TILE
        player.dy -= y * TILE
    return distance
