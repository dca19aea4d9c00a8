"""Which bomb of one position is which of the next. A position gives its bombs no identity."""

from dataclasses import fields

from behave_bomberman.rules.pieces import Bomb
from behave_bomberman.rules.round import Round


def all_bombs(round: Round) -> list[Bomb]:
    return [*round.bombs.values(), *round.flying]


def pair_bombs(before: Round, after: Round, elapsed: int) -> dict[Bomb, Bomb]:
    """For each bomb of `after` that is not new, what it was in `before`, `elapsed` ticks earlier."""
    candidates = [
        (doubt, old, new)
        for old in all_bombs(before)
        for new in all_bombs(after)
        if (doubt := _doubt(before, old, after, new, elapsed)) is not None
    ]
    pairs: dict[Bomb, Bomb] = {}
    for _, old, new in sorted(candidates, key=lambda candidate: candidate[0]):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def keep_identities(after: Round, pairs: dict[Bomb, Bomb]) -> None:
    """Put each earlier object in its successor's place, so that a bomb in a bot's memory is not gone."""
    for new, old in pairs.items():
        for field in fields(Bomb):
            setattr(old, field.name, getattr(new, field.name))
    after.bombs = {cell: pairs.get(bomb, bomb) for cell, bomb in after.bombs.items()}
    after.flying = [pairs.get(bomb, bomb) for bomb in after.flying]


def _doubt(before: Round, old: Bomb, after: Round, new: Bomb, elapsed: int) -> tuple[bool, int, int] | None:
    """Lower is likelier, and None is impossible. Another engine's fuses need not keep exact time."""
    had, has = old.explodes_at - before.tick, new.explodes_at - after.tick
    was_moving, is_flying = bool(old.heading) or old in before.flying, new in after.flying
    (x, y), (to_x, to_y) = before.board.tile(old.cell), after.board.tile(new.cell)
    moved = abs(to_x - x) + abs(to_y - y)
    # A throw holds back a fuse that would end in the air.
    if old.owner != new.owner or has > max(had, after.timing.flight if is_flying else 0):
        return None
    if moved and not was_moving:
        in_line = x == to_x or y == to_y
        is_fresh = has >= had and not (is_flying or new.heading)
        if (
            is_fresh
            or not in_line
            or not any(player.can_kick or player.can_throw for player in before.living)
        ):
            return None
    return bool(moved or was_moving), abs(had - elapsed - has), moved
