"""Where an opponent could lay their next bomb, and how soon."""

from typing import NamedTuple

from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE


class Wave(NamedTuple):
    """Cells that one opponent is `steps` from, and the first tick on which they could bomb there."""

    cells: int
    tick: int
    steps: int
    opponent: Player


def waves_of(round: Round, opponent: Player, most_steps: int) -> list[Wave]:
    """Soonest first. Someone between two centres is nearer to all that lies the way they lean."""
    out = [bomb.explodes_at for bomb in (*round.bombs.values(), *round.flying) if bomb.owner == opponent.seat]
    if opponent.bombs_left <= 0 and not out:
        return []
    board, soonest, offset = round.board, round.tick + 1, abs(opponent.dx + opponent.dy)
    armed_at = soonest if opponent.bombs_left > 0 else min(out)
    unseen = (board.floor | mask_of(round.crumbling)) & ~mask_of(round.bombs)
    waves, ahead, behind = [], 0, 1 << opponent.cell
    for steps in range(min(most_steps, board.width * board.height) + 1):
        for cells, walked in ((ahead, offset), (behind & unseen, -offset)):
            if cells:
                arrives = soonest + max(0, steps * TILE - HALF_TILE - walked) // opponent.speed
                waves.append(Wave(cells, max(armed_at, arrives), steps, opponent))
        unseen &= ~(ahead | behind)
        if ahead:
            ahead = board.spread(ahead) & unseen
        elif offset and not steps:
            ahead = 1 << opponent.cell + board.steps[lean(opponent)] & unseen
        behind = board.spread(behind) & unseen & ~ahead
    return waves
