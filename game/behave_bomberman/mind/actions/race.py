"""The action that runs the race to the last tile."""

from collections.abc import Generator

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.last_walls import with_last_walls
from behave_bomberman.mind.step_check import sketch_route
from behave_bomberman.mind.words import Caution, host
from behave_studio import Context


@host.action
def outlast(me: Body, context: Context, caution: Caution = 0) -> Generator[None, None, bool]:
    """Like `take_cover`, but in a round's last 10 seconds the only cover is the tile that closes last."""
    walked = False
    while (expected := with_last_walls(me.round, me.forecast())).threatened >> me.player.cell & 1:
        move = me.threats(expected, caution).best_move()
        sketch_route(me, context, [me.player.cell, *move.escape.route(me.board)])
        me.motor.step(move.direction, move.delay)
        walked = True
        yield
    context.because("not in danger")
    return walked
