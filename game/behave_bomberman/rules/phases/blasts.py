"""Explosions, and what their flames do to bricks, items and other bombs."""

from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.phases.bombs import give_back
from behave_bomberman.rules.phases.items import place
from behave_bomberman.rules.pieces import Blast, Bomb, EventKind
from behave_bomberman.rules.round import Round


def add_blast(
    round: Round, cell: int, owner: int | None, mask: int, lasts: int, bomb: Bomb | None = None
) -> None:
    round.blasts.append(Blast(cell, owner, mask, round.tick, round.tick + lasts, bomb))
    round.burning |= mask


def burn_out(round: Round) -> None:
    now = round.tick
    burning = [blast for blast in round.blasts if blast.ends_at > now]
    if len(burning) < len(round.blasts):
        round.blasts, round.burning = burning, 0
        for blast in burning:
            round.burning |= blast.mask
        round.revision += 1
    if round.crumbling:
        _clear_bricks(round)


def _clear_bricks(round: Round) -> None:
    for cell in [cell for cell, gone_at in round.crumbling.items() if gone_at <= round.tick]:
        del round.crumbling[cell]
        round.board.clear(cell)
        round.revision += 1
        if cell in round.buried:
            place(round, cell, round.buried.pop(cell))


def explode_due(round: Round) -> None:
    """No brick goes before the last of a tick's blasts, so their order makes no difference."""
    while due := _due(round):
        for bomb in due:
            _explode(round, bomb)
    if round.crumbling and round.rules.bricks_vanish:
        _clear_bricks(round)


def _due(round: Round) -> list[Bomb]:
    now, igniting = round.tick, round.burning if round.burning and round.rules.chain_reactions else 0
    due = []
    for cell, bomb in round.bombs.items():
        if bomb.explodes_at <= now or (igniting and igniting >> cell & 1):
            due.append(bomb)
    return due


def _explode(round: Round, bomb: Bomb) -> None:
    board = round.board
    del round.bombs[bomb.cell]
    give_back(round, bomb)
    round.record(EventKind.BOMB_EXPLODED, bomb.cell, bomb.owner)
    hit = board.blast(bomb.cell, bomb.reach, round.flame_stops)
    vanish = round.rules.bricks_vanish
    flames = hit if vanish else hit & ~round.flame_stops
    add_blast(round, bomb.cell, bomb.owner, flames, round.timing.flame, bomb)
    for cell in [cell for cell in round.flammable_items if hit >> cell & 1]:
        round.record(EventKind.ITEM_BURNED, cell, bomb.owner, round.items.pop(cell))
    for cell in cells_of(hit & board.bricks | (board.linked if hit & board.linked else 0)):
        if cell not in round.crumbling:
            round.crumbling[cell] = round.tick + (0 if vanish else round.timing.flame)
            round.record(EventKind.BRICK_DESTROYED, cell, bomb.owner)
