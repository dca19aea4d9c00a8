"""Senses of the bot itself, its opponents and the round."""

from typing import Annotated

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.geometry.masks import nearest_of
from behave_bomberman.mind.words import FAR, ThroughBricks, host
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.positions.hidden import Activity
from behave_bomberman.rules.units import TICKS_PER_SECOND, ticks, tiles_a_second
from behave_studio import Context

Lately = Annotated[float, "How many seconds to look back."]


@host.sense
def bombs_left(me: Body) -> int:
    """How many more bombs the bot can lay before one of its own goes off."""
    return me.bombs_left


@host.sense
def reach(me: Body) -> int:
    """How many tiles the bot's flames cover each way."""
    return me.player.reach


@host.sense
def speed(me: Body) -> float:
    """The bot's speed, in tiles a second."""
    return tiles_a_second(me.player.speed)


@host.sense
def can_kick(me: Body) -> bool:
    """The bot is able to kick bombs."""
    return me.player.can_kick


@host.sense
def can_throw(me: Body) -> bool:
    """The bot is able to throw bombs."""
    return me.player.can_throw


@host.sense
def enemy_distance(me: Body, context: Context, through_bricks: ThroughBricks = False) -> int:
    """Steps to the nearest opponent, round walls but not round bombs. 999 if none can be walked to."""
    return _steps(me, context, me.opponent_cells, through_bricks, "opponent")


@host.sense
def kicker_distance(me: Body, context: Context) -> int:
    """Steps to the nearest opponent who can kick, and so shift a bomb just laid. 999 if there is none."""
    able = mask_of([other.cell for other in me.opponents if other.can_kick])
    return _steps(me, context, able, False, "opponent who can kick")


@host.sense
def item_distance(me: Body, context: Context, through_bricks: ThroughBricks = False) -> int:
    """Steps to the nearest item in view, round walls but not round bombs. 999 if none can be walked to."""
    return _steps(me, context, mask_of(me.round.items), through_bricks, "item")


@host.sense
def enemies_left(me: Body) -> int:
    """How many opponents are alive."""
    return len(me.opponents)


@host.sense
def bricks_left(me: Body) -> int:
    """How many bricks are on the board."""
    return me.board.bricks.bit_count()


@host.sense
def time_left(me: Body) -> float:
    """Seconds until the round ends in a draw."""
    return me.round.ticks_left / TICKS_PER_SECOND


@host.sense
def in_sudden_death(me: Body) -> bool:
    """The walls are closing in."""
    return me.round.in_sudden_death


@host.sense
def time_to_walls(me: Body) -> float:
    """Seconds until the walls start to close in: 0 once they have, and 999 if they never will."""
    start = me.round.timing.sudden_death
    if start is None:
        return FAR
    return (start - me.round.tick) / TICKS_PER_SECOND if start > me.round.tick else 0.0


@host.sense
def players_block(me: Body) -> bool:
    """Under this match's rules, players cannot walk through each other."""
    return me.round.rules.players_block


@host.sense
def friendly_fire(me: Body) -> bool:
    """Under this match's rules, a player's flames also kill their allies."""
    return me.round.rules.friendly_fire


@host.sense
def bomb_pause(me: Body) -> float:
    """Under this match's rules, the seconds from a bomb's blast until its owner can lay it again."""
    return me.round.timing.bomb_pause / TICKS_PER_SECOND


@host.sense
def bricks_vanish(me: Body) -> bool:
    """Under this match's rules, a brick that is hit is gone at once, and the flames cover its tile."""
    return me.round.rules.bricks_vanish


@host.sense
def has_points(me: Body) -> bool:
    """This round has coins, which are worth points and do not burn."""
    return me.round.has_points


@host.sense
def score_lead(me: Body) -> int:
    """Rounds that the bot has won in this match, less those of its best opponent. Negative when behind."""
    player = me.player
    others = [
        other.wins for other in me.round.players if other is not player and not other.is_ally_of(player)
    ]
    return player.wins - max(others, default=0)


@host.sense
def enemy_attacks(me: Body, seconds: Lately = 20) -> int:
    """How many bombs the nearest opponent has lately laid near another player, kicked or thrown."""
    return _lately(me, "attack", seconds)


@host.sense
def enemy_digs(me: Body, seconds: Lately = 20) -> int:
    """How many bombs the nearest opponent has lately laid with nobody near."""
    return _lately(me, "dig", seconds)


@host.sense
def enemy_pickups(me: Body, seconds: Lately = 20) -> int:
    """How many items the nearest opponent has lately taken."""
    return _lately(me, "pickup", seconds)


def _steps(me: Body, context: Context, goals: int, through_bricks: bool, what: str) -> int:
    board = me.board
    ground = board.floor | board.bricks if through_bricks else board.floor
    steps, found = nearest_of(board.width, me.player.cell, goals, ground)
    if not found and context.traced:
        context.because(f"every {what} is walled off" if goals else f"there is no {what}")
    return steps if found else FAR


def _lately(me: Body, activity: Activity, seconds: float) -> int:
    opponent = me.nearest_opponent
    return me.habits.count(opponent.seat, activity, me.round.tick - ticks(seconds)) if opponent else 0
