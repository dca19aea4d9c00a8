"""The walls that close in at the end of a round."""

from typing import get_args

from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.phases.bombs import give_back
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Corner, EventKind
from behave_bomberman.rules.round import Round

_CORNERS: tuple[Corner, ...] = get_args(Corner)


def plan_walls(round: Round, corner: Corner | None = None) -> None:
    """A spiral, paced to fill the board. Chance picks its corner, so that no seat is always first."""
    board, start, end = round.board, round.timing.sudden_death, round.timing.round
    if start is None or start >= end:
        return
    right, bottom = board.width - 1, board.height - 1
    round.walls_from = corner or _CORNERS[round.random.chance(0.5) + 2 * round.random.chance(0.5)]
    flip_x, flip_y = "right" in round.walls_from, "bottom" in round.walls_from

    def place_in_spiral(cell: int) -> tuple[int, int]:
        x, y = board.tile(cell)
        x, y = right - x if flip_x else x, bottom - y if flip_y else y
        ring = min(x, y, right - x, bottom - y)
        outward = y == ring or x == right - ring
        return ring, x + y if outward else 2 * (right + bottom) - x - y

    cells = sorted(cells_of(board.floor | board.bricks), key=place_in_spiral)
    closed, total = round.walls_closed, round.walls_closed + len(cells)
    walls = ((start + index * (end - start) // total, cell) for index, cell in enumerate(cells, closed))
    # A described position may start late: its board is taken as it is written.
    round.closing = [wall for wall in walls if wall[0] > round.tick]


def close_walls(round: Round) -> None:
    while round.closing and round.closing[0][0] <= round.tick:
        _close(round, round.closing.pop(0)[1])


def _close(round: Round, cell: int) -> None:
    round.board.close(cell)
    round.walls_closed += 1
    round.items.pop(cell, None)
    round.coin_points.pop(cell, None)
    round.buried.pop(cell, None)
    round.crumbling.pop(cell, None)
    if bomb := round.bombs.pop(cell, None):
        give_back(round, bomb)
    for player in round.living:
        if not player.centred and player.cell + round.board.steps[lean(player)] == cell:
            player.dx = player.dy = 0
    round.record(EventKind.WALL_CLOSED, cell)
