"""Traps a few moves deep: a walk, and then a bomb or the bot's own body, that leaves a player no way out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from behave_bomberman.mind.danger.escape import find_escape
from behave_bomberman.mind.danger.forecast import NEVER, Window
from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.mind.tactics.futures import Futures
from behave_bomberman.mind.tactics.premise import Premise
from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.pieces import Player

DEEPEST = 4
_NEAR = 3
"""A bomb further than this from its victim is not tried."""


class _Plan(NamedTuple):
    steps: int
    cell: int
    first_steps: list[int]
    flames: list[Window]
    barriers: list[Window]


def steps_to_trap(premise: Premise, victim: Player, cells: Sequence[int]) -> dict[int, int]:
    """For each of the cells that leads to a trap: in how many steps, counting the one to that cell."""
    plans = list(_plans(premise, victim, cells))
    futures = Futures(premise.me.board)
    futures.add((), ())
    for plan in plans:
        futures.add(plan.flames, plan.barriers)
    as_it_is, *left = futures.reached(premise.timeline(victim))
    if not as_it_is:
        return dict.fromkeys(cells, 0)
    found: dict[int, int] = {}
    for plan, room in zip(plans, left, strict=True):
        if not room and not found.keys() >= set(plan.first_steps) and _gets_away(premise, plan):
            found = dict.fromkeys(plan.first_steps, plan.steps) | found
    return found


def _plans(premise: Premise, victim: Player, cells: Sequence[int]) -> Iterator[_Plan]:
    """Shortest first."""
    me, round = premise.me, premise.round
    timeline, width, blocks = premise.timeline(me.player), me.board.width, round.rules.players_block
    walker, armed = timeline.walker, premise.armed_at(me.player)
    closed = me.blocking_cells
    walks = {cell: timeline.walks(width, 1 << cell, 1, DEEPEST, closed) for cell in cells}
    untried = within_steps(width, victim.cell, _NEAR) & ~sum(1 << bomb.cell for bomb in premise.bombs)
    for steps in range(1, DEEPEST + 1):
        rings = {cell: each[steps - 1] for cell, each in walks.items()}
        reached = 0
        for ring in rings.values():
            reached |= ring & untried
        untried ^= reached
        laid_at = walker.arrives(steps) + 1
        for cell in cells_of(reached):
            first_steps = [first for first, ring in rings.items() if ring >> cell & 1]
            enters = walker.enters(steps) if cell != walker.cell else 0
            if armed is not None and armed <= laid_at:
                flames, (_, explodes, here) = premise.suppose_bomb(cell, me.player.reach, laid_at)
                yield _Plan(
                    steps, cell, first_steps, flames, [(enters if blocks else laid_at, explodes, here)]
                )
            elif blocks and (body := premise.suppose_body(cell, enters))[1] == NEVER:
                yield _Plan(steps, cell, first_steps, [], [body])


def _gets_away(premise: Premise, plan: _Plan) -> bool:
    me = premise.me
    forecast = me.hazards(premise.forecast).plus(plan.flames, plan.barriers)
    leaves = premise.timeline(me.player).walker.arrives(plan.steps)
    return bool(find_escape(forecast, me.board.width, me.player.speed, plan.cell, leaves).refuges)
