"""Where an opponent could lay their next bomb, and how soon."""

from functools import lru_cache
from typing import NamedTuple

from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE


class BombSites(NamedTuple):
    """Cells that one opponent is `steps` from, and the first tick on which they could bomb there."""

    cells: int
    tick: int
    steps: int


def bomb_sites(round: Round, opponent: Player, most_steps: int, targets: int) -> list[BombSites]:
    """The opponent's sites among `targets`, soonest first.

    An opponent between two tile centres gets sooner to the cells on that side.
    """
    board, offset = round.board, abs(opponent.dx + opponent.dy)
    if not targets & within_steps(board.width, opponent.cell, min(most_steps, board.width + board.height)):
        return []
    ground = (board.floor | mask_of(round.crumbling)) & ~mask_of(round.bombs)
    leaning = board.steps[lean(opponent)] if offset else 0
    within, rings = _rings(board.width, ground, opponent.cell, leaning, most_steps)
    if not within & targets or (armed_at := next_bomb_at(round, opponent)) is None:
        return []
    found = []
    for cells, steps, side in rings:
        if cells & targets:
            arrives = round.tick + 1 + max(0, steps * TILE - HALF_TILE - side * offset) // opponent.speed
            found.append(BombSites(cells & targets, max(armed_at, arrives), steps))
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
    rings, unseen, ahead, behind = [], ground, 0, 1 << cell
    for steps in range(most_steps + 1):
        if ahead:
            rings.append((ahead, steps, 1))
        if behind & unseen:
            rings.append((behind & unseen, steps, -1))
        unseen &= ~(ahead | behind)
        if ahead:
            ahead = (ahead << 1 | ahead >> 1 | ahead << width | ahead >> width) & unseen
        elif leaning and not steps:
            ahead = 1 << cell + leaning & unseen
        behind = (behind << 1 | behind >> 1 | behind << width | behind >> width) & unseen & ~ahead
        if not (ahead or behind):
            break
    return ground & ~unseen, rings
