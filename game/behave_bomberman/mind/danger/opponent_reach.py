"""Where an opponent could lay their next bomb, and how soon."""

from functools import lru_cache

from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE

BombSites = tuple[int, int, int]
"""(cells, tick, steps): cells `steps` from one opponent, and the first tick that they could bomb there."""


def open_ground(round: Round) -> int:
    """Where an opponent could walk, now or once the bricks that are hit have crumbled."""
    ground = round.board.floor | mask_of(round.crumbling) if round.crumbling else round.board.floor
    return ground & ~mask_of(round.bombs)


def bomb_sites(round: Round, ground: int, opponent: Player, most_steps: int, targets: int) -> list[BombSites]:
    """The opponent's sites among `targets`, soonest first. `ground` is the round's `open_ground`.

    An opponent between two tile centres gets sooner to the cells on that side.
    """
    board, offset = round.board, abs(opponent.dx + opponent.dy)
    if not targets & within_steps(board.width, opponent.cell, min(most_steps, board.width + board.height)):
        return []
    leaning = board.steps[lean(opponent)] if offset else 0
    within, rings = _rings(board.width, ground, opponent.cell, leaning, most_steps)
    if not (targets := targets & within) or (armed_at := next_bomb_at(round, opponent)) is None:
        return []
    found = []
    for ring, steps, side in rings:
        if cells := ring & targets:
            way = steps * TILE - HALF_TILE - side * offset
            arrives = round.tick + 1 + (way // opponent.speed if way > 0 else 0)
            found.append((cells, arrives if arrives > armed_at else armed_at, steps))
            if not (targets := targets ^ cells):
                break
    return found


def next_bomb_at(round: Round, opponent: Player) -> int | None:
    """When they have a bomb to lay, if no chain reaction comes first. None if they never will."""
    if opponent.bombs_left > 0:
        return round.tick + 1
    bombs = (*round.bombs.values(), *round.flying)
    back = [bomb.explodes_at + round.timing.bomb_pause for bomb in bombs if bomb.owner == opponent.seat]
    return min([*back, *opponent.bombs_back_at], default=None)


@lru_cache(maxsize=256)
def _rings(
    width: int, ground: int, cell: int, leaning: int, most_steps: int
) -> tuple[int, list[tuple[int, int, int]]]:
    """All that is within reach, and (cells, steps, side), where side is 1 the way they lean and else -1."""
    here = 1 << cell
    rings = [(here, 0, -1)] if here & ground else []
    unseen = ground & ~here
    ahead = 1 << cell + leaning & unseen
    behind = (here << 1 | here >> 1 | here << width | here >> width) & unseen ^ ahead
    for steps in range(1, most_steps + 1):
        if ahead:
            rings.append((ahead, steps, 1))
            unseen ^= ahead
        if behind:
            rings.append((behind, steps, -1))
            unseen ^= behind
        if ahead:
            ahead = (ahead << 1 | ahead >> 1 | ahead << width | ahead >> width) & unseen
        if behind:
            behind = (behind << 1 | behind >> 1 | behind << width | behind >> width) & (unseen ^ ahead)
        elif not ahead:
            break
    return ground ^ unseen, rings
