"""Safe room: the tiles that a player can get to, and live on, before any rival could shut them."""

from collections.abc import Sequence

from behave_bomberman.mind.danger.forecast import NEVER, Window
from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.mind.tactics.futures import Futures
from behave_bomberman.mind.tactics.premise import STEPS_AHEAD, Premise
from behave_bomberman.rules.pieces import Player


def own_room(premise: Premise, cells: Sequence[int], on_foot: bool) -> list[int]:
    """The bot's room, as a mask, after a step to each of the cells."""
    me = premise.me
    futures, shut = Futures(me.board), []
    unshut = -1
    near = within_steps(me.board.width, me.player.cell, STEPS_AHEAD + 2)
    rivals = [other for other in me.opponents if near >> other.cell & 1]
    for start, end, ring in sorted(each for other in rivals for each in _shut_by(premise, other)):
        shut.append((start, end, ring & unshut))
        unshut &= ~ring
    start = sum(futures.add((), ()) << cell for cell in cells)
    futures.block_in_each(shut)
    return list(futures.split(futures.reached(premise.timeline(me.player, on_foot), start, 1, STEPS_AHEAD)))


def room_of(premise: Premise, player: Player, cells: Sequence[int], on_foot: bool) -> list[int]:
    """Another player's room, as a mask, after the bot's step to each of the cells."""
    me, timeline = premise.me, premise.timeline(player, on_foot)
    futures = Futures(me.board)
    for cell in cells:
        if not player.is_ally_of(me.player):
            futures.add((), _shut_by(premise, me.player, cell))
        else:
            futures.add((), [premise.suppose_body(cell, 0)] if me.round.rules.players_block else ())
    start = futures.in_each(1 << timeline.walker.cell)
    return list(futures.split(futures.reached(timeline, start, 0, STEPS_AHEAD)))


def _shut_by(premise: Premise, rival: Player, first_step: int | None = None) -> list[Window]:
    """When each cell could be shut by the rival's body or bomb. `first_step` is the bot's next cell."""
    round, timeline = premise.round, premise.timeline(rival)
    walker, width = timeline.walker, round.board.width
    armed = premise.armed_at(rival)
    if first_step is None:
        rings = list(enumerate(premise.walks_of(rival)))
    else:
        rings = list(enumerate(timeline.walks(width, 1 << first_step, 1, STEPS_AHEAD), 1))
        if first_step == walker.cell:
            rings[0] = 0, rings[0][1]
    if round.rules.players_block:
        return [(walker.enters(steps), NEVER, ring) for steps, ring in rings if ring]
    if armed is None:
        return []
    return [(max(armed, walker.arrives(steps) + 1), NEVER, ring) for steps, ring in rings if ring]
