"""Senses for the race to the last tile. The others see the closing walls only 3 seconds ahead."""

from typing import Annotated

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import after_waiting, way_out_of
from behave_bomberman.mind.danger.last_walls import with_last_walls
from behave_bomberman.mind.things import SeenPlayer, Subject, cells_under
from behave_bomberman.mind.words import FAR, host
from behave_bomberman.rules.units import TICKS_PER_SECOND


@host.sense
def time_until_crushed(me: Body, thing: Subject) -> float:
    """Seconds until a closing wall drops where that thing is. 999 until they start, or if none will."""
    if not me.round.in_sudden_death:  # nobody can see which corner they will start from
        return FAR
    cells = cells_under(thing)
    due = (tick for tick, cell in me.round.closing if cells >> cell & 1)
    return next(((tick - me.round.tick) / TICKS_PER_SECOND for tick in due), FAR)


@host.sense
def time_to_live(
    me: Body,
    player: Annotated[SeenPlayer | None, "Who."],
    with_bomb: Annotated[bool, "Suppose that the bot lays a bomb here, if it can."] = False,
) -> float:
    """The most seconds that a player can stay alive on foot: 999 with a way out, and 0 if gone or `none`.

    In a round's last 10 seconds, the only way out is to the tile that the walls close last.
    """
    if player is None or player.is_gone:
        return 0
    forecast = with_last_walls(me.round, me.forecast(with_bomb=with_bomb and not me.why_no_bomb))
    if player.piece is me.player:
        way = after_waiting(me.hazards(forecast), me.board, me.player, me.round.tick, 1)
    else:
        way = way_out_of(forecast, me.board, player.piece, me.round.tick)
    return FAR if way.refuges else max(0, way.tick - me.round.tick) / TICKS_PER_SECOND
