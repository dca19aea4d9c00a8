"""Safe room: the tiles that a player can get to, and live on, before any rival could shut them.

The bot's next cells are searched at once, each on its own copy of the board, as in `futures.py`.
"""

from collections.abc import Iterable, Sequence

from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.mind.tactics.futures import Copies, Futures, side_by_side
from behave_bomberman.mind.tactics.premise import STEPS_AHEAD, Premise
from behave_bomberman.mind.tactics.timeline import Timeline
from behave_bomberman.rules.pieces import Player

_Shut = tuple[int, int]
"""The tick from which some cells could be shut, and their mask."""


def own_room(premise: Premise, cells: Sequence[int], on_foot: bool) -> list[int]:
    """The bot's room, as a mask, after a step to each of the cells."""
    me = premise.me
    copies = side_by_side(me.board.width, me.board.height, len(cells))
    near = within_steps(me.board.width, me.player.cell, STEPS_AHEAD + 2)
    shut = [
        (tick, ring * copies.first_bits)
        for other in me.opponents
        if near >> other.cell & 1
        for tick, ring in _shut_by(premise, other, premise.walks_of(other))
    ]
    return _room(premise.timeline(me.player, on_foot), copies, copies.one_in_each(cells), 1, shut)


def room_of(premise: Premise, player: Player, cells: Sequence[int], on_foot: bool) -> list[int]:
    """An opponent's room, as a mask, after the bot's step to each of the cells."""
    me, timeline = premise.me, premise.timeline(player, on_foot)
    copies, own = side_by_side(me.board.width, me.board.height, len(cells)), premise.timeline(me.player)
    start = copies.one_in_each(cells)
    stays = start & copies.first_bits << own.walker.cell
    _, *later = own.walks(copies.width, start, 1, STEPS_AHEAD, first_bits=copies.first_bits)
    shut = _shut_by(premise, me.player, [stays, start ^ stays, *later])
    return _room(timeline, copies, copies.first_bits << timeline.walker.cell, 0, shut)


def allys_room(premise: Premise, ally: Player, cells: Sequence[int], on_foot: bool) -> list[int]:
    """Like `room_of`, but the bot only stands on each cell, for as long as it safely can."""
    timeline, futures = premise.timeline(ally, on_foot), Futures(premise.me.board)
    for cell in cells:
        futures.add((), [premise.suppose_body(cell, 0)] if premise.round.rules.players_block else ())
    return futures.reached(timeline, STEPS_AHEAD)


def _shut_by(premise: Premise, rival: Player, rings: Sequence[int]) -> list[_Shut]:
    """By the rival's body or bomb. `rings` are the cells that they could be on after 0, 1 and more steps."""
    walker = premise.timeline(rival).walker
    if premise.round.rules.players_block:
        return [(walker.enters(steps), ring) for steps, ring in enumerate(rings) if ring]
    if (armed := premise.armed_at(rival)) is None:
        return []
    return [(max(armed, walker.arrives(steps) + 1), ring) for steps, ring in enumerate(rings) if ring]


def _room(timeline: Timeline, copies: Copies, reached: int, first: int, shut: Iterable[_Shut]) -> list[int]:
    """Where someone who is on `reached` at step `first` can be, alive, when the search ends."""
    width, first_bits, steps_by = copies.width, copies.first_bits, timeline.walker.steps_by
    survivable, enterable = timeline.survivable, timeline.enterable
    known = len(survivable)
    last = max(known - 2, STEPS_AHEAD)
    shut_on = [0] * (last + 1)
    for tick, cells in shut:
        if (step := steps_by(tick - 1) + 1) <= last:
            shut_on[step] |= cells
    spared, closed = survivable[first] * first_bits, shut_on[first]
    reached &= spared
    open_cells = enterable[first] * first_bits
    for step in range(first + 1, last + 1):
        if step < known:
            spared, open_cells = survivable[step] * first_bits, enterable[step] * first_bits
        closed |= shut_on[step]
        entered = (reached << 1 | reached >> 1 | reached << width | reached >> width) & open_cells
        reached = reached & spared | entered ^ entered & closed
    return copies.split(reached)
