"""The senses that score a move, and the action that makes one."""

from typing import Annotated

from behave_bomberman.mind.actions.walks import BrickCost
from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.forecast import NEVER
from behave_bomberman.mind.geometry.masks import rings_through
from behave_bomberman.mind.tactics.moves import SeenMove, moves_of, shots_of, standing_still
from behave_bomberman.mind.things import SeenPlayer, Subject, cells_under
from behave_bomberman.mind.words import FAR, Foresight, host
from behave_bomberman.rules.commands import STAY
from behave_bomberman.rules.units import TICKS_PER_SECOND
from behave_studio import Context

Who = Annotated[SeenPlayer | None, "Who."]
After = Annotated[SeenMove | None, "One of `moves`. Without it, the bot is supposed to wait."]


@host.sense
def moves(
    me: Body,
    bombs: Annotated[bool, "Also list those that start by laying a bomb, if the bot can."] = True,
    shots: Annotated[bool, "Also list kicks and throws."] = True,
    forecast: Foresight = "full",
) -> list[SeenMove]:
    """What the bot could do now: each step, a wait, and each kick and throw."""
    found: list[SeenMove] = []
    for lays in (False, True) if bombs and not me.why_no_bomb else (False,):
        found += moves_of(me, lays, forecast)
        if shots:
            found += shots_of(me, lays, forecast)
    return found


@host.sense
def way_to(me: Body, goal: Subject, move: After = None, brick_cost: BrickCost = 5) -> int:
    """Steps to something from where that move leaves the bot, by a way that may lead through bricks.

    A brick that is going to break counts as floor, so a bomb that opens the way shortens it. 999 with no way.
    """
    move, board = _current(me, move), me.board
    bricks = board.bricks & ~move.prospects.premise.forecast.ground
    rings = rings_through(
        board.width, cells_under(goal), board.floor | board.bricks, bricks, max(1, int(brick_cost))
    )
    here = 1 << move.to
    for steps, ring in enumerate(rings):
        if ring & here:
            return steps
    return FAR


@host.sense
def trap_risk(me: Body, move: After = None) -> float:
    """From 0 to 1: how easily opponents could kill the bot after that move, by one or two bombs, a kick, a
    throw, or standing in its way. What they could do sooner counts for more. 1 if the move is not safe.
    """
    move = _current(me, move)
    return move.prospects.risk(move.to) if move.is_safe else 1


@host.sense
def safe_room(
    me: Body,
    player: Who,
    move: After = None,
    on_foot: Annotated[
        bool, "Otherwise a bomb that they could kick or throw does not bar their way."
    ] = False,
) -> int:
    """How many tiles a player can get to and outlive every blast on, by ways that no rival could shut first.

    A rival shuts a way with a bomb, or where players block, with their body. The bot's rivals are all its
    opponents, and an opponent's is the bot. It looks 6 steps ahead, or until the last flames end.
    """
    move = _current(me, move)
    return 0 if player is None or player.is_gone else move.prospects.room(player.piece, move.to, on_foot)


@host.sense
def ways_out_first(me: Body) -> int:
    """How many of the four steps leave the bot some `safe_room`: ways out that it gets through first."""
    steps = (move for move in moves_of(me, False, "full") if move.verb == "step" and move.is_safe)
    return sum(1 for move in steps if move.prospects.room(me.player, move.to, True))


@host.sense
def step_failed(me: Body) -> bool:
    """The step of the bot's last decision did not happen, as when another player took the tile first."""
    return me.motor.failed_step != STAY


@host.sense
def crowds_ally(
    me: Body, move: After = None, room: Annotated[int, "The tiles that an ally needs."] = 4
) -> bool:
    """That move leaves an ally less `safe_room` than they need, and less than another move would."""
    move, plain = _current(me, move), moves_of(me, False, "full")
    return any(
        (left := move.prospects.room(ally, move.to, True)) < room
        and any(each.prospects.room(ally, each.to, True) > left for each in plain)
        for ally in me.allies
    )


@host.sense
def steps_to_trap(me: Body, player: Who, move: After = None) -> int:
    """How many steps, from that move on, until the bot can leave a player no way out on foot.

    It would lay a bomb there and get away, or where players block, stand there. 0 if that move leaves them
    none already, and 999 if 4 steps are too few.
    """
    move = _current(me, move)
    if player is None or player.is_gone or player.piece is me.player:
        return FAR
    steps = move.prospects.steps_to_trap(player.piece, move.to)
    return FAR if steps is None else steps


@host.sense
def time_to_live_after(me: Body, player: Who, move: After = None) -> float:
    """Like `time_to_live`, after that move of the bot's."""
    move = _current(me, move)
    if player is None or player.is_gone:
        return 0
    way = move.escape if player.piece is me.player else move.prospects.way_out_of(player.piece)
    return FAR if way.refuges else max(0, way.tick - me.round.tick) / TICKS_PER_SECOND


@host.sense
def outlives_opponents(me: Body, move: After = None) -> bool:
    """After that move every opponent is doomed, and the bot would outlive them all, if only by a moment."""
    move = _current(me, move)
    lives_until = NEVER if move.is_safe else move.escape.tick
    ways = (move.prospects.way_out_of(other) for other in me.opponents)
    return all(not way.refuges and way.tick < lives_until for way in ways)


@host.sense
def time_to_cover(me: Body, move: After = None) -> float:
    """Seconds until the bot could be on a tile that will not burn, starting with that move. 999 if never."""
    move = _current(me, move)
    return (move.escape.tick - me.round.tick) / TICKS_PER_SECOND if move.is_safe else FAR


@host.action
def make_move(me: Body, context: Context, move: Annotated[SeenMove | None, "One of `moves`."]) -> bool:
    """Make that move, safe or not. It succeeds at once, so nothing that walks should follow it."""
    if move is None or move.is_gone:
        context.because("there is no such move")
        return False
    if move.lays:
        me.motor.lay_bomb()
    if move.verb == "throw":
        me.motor.throw(move.way)
    else:
        me.motor.step(move.way, move.delay)
    if context.traced:
        context.because(str(move))
        context.sketch(
            "route", [me.board.tile(cell) for cell in (me.player.cell, *move.escape.route(me.board))]
        )
    return True


def _current(me: Body, move: SeenMove | None) -> SeenMove:
    return standing_still(me) if move is None or move.is_gone else move
