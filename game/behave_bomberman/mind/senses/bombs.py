"""Senses of the bombs on the board, and of the one that the bot might lay."""

from dataclasses import replace
from typing import Annotated

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import PAUSE, Escape, after_waiting, moves, way_out_of
from behave_bomberman.mind.danger.forecast import NEVER, Forecast, lasting_stops
from behave_bomberman.mind.danger.threats import Threats
from behave_bomberman.mind.things import SeenPlayer, Subject, cells_under
from behave_bomberman.mind.words import FAR, Caution, Foresight, host
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.units import TICKS_PER_SECOND, TILE
from behave_studio import Context


@host.sense
def in_danger(me: Body, context: Context, forecast: Foresight = "full") -> bool:
    """The bot's tile is going to burn, or a wall will drop on it within 3 seconds."""
    expected = me.forecast(forecast)
    threatened = bool(expected.threatened >> me.player.cell & 1)
    if threatened and context.traced:
        context.because(f"this tile is deadly in {_seconds_left(me, expected):.1f} s")
    return threatened


@host.sense
def time_to_blast(me: Body, forecast: Foresight = "full") -> float:
    """Seconds until the bot's tile burns or a wall drops on it. 999 if nothing is coming."""
    return _seconds_left(me, me.forecast(forecast))


@host.sense
def in_own_blast(me: Body) -> bool:
    """The bot stands where a bomb of its own reaches, or will once the doomed bricks have gone."""
    round, player = me.round, me.player
    stops = round.flame_stops & me.standing_bricks
    own = (bomb for bomb in (*round.bombs.values(), *round.flying) if bomb.owner == player.seat)
    return any(me.board.blast(bomb.cell, bomb.reach, stops) >> player.cell & 1 for bomb in own)


@host.sense
def beside_flames(me: Body) -> bool:
    """A tile next to the bot is burning now."""
    return bool(me.board.spread(1 << me.player.cell) & me.round.burning)


@host.sense
def escape_routes(me: Body, caution: Caution = 0, forecast: Foresight = "full") -> int:
    """How many of the four directions the bot could set off in now, and still survive."""
    return _ways_out(me, me.threats(me.forecast(forecast), caution))


@host.sense
def escape_routes_after_bomb(me: Body, caution: Caution = 0, forecast: Foresight = "full") -> int:
    """What `escape_routes` would be with a bomb of the bot's own here. 0 if it cannot lay one."""
    return 0 if me.why_no_bomb else _ways_out(me, me.threats(me.forecast(forecast, with_bomb=True), caution))


def _ways_out(me: Body, threats: Threats) -> int:
    options = moves(threats.forecast, me.board, me.player, me.round.tick)
    return sum(1 for move in options if move.direction and threats.allow(move))


@host.sense
def could_be_trapped(me: Body, caution: Caution = 3) -> bool:
    """If the bot stays where it is, opponents' next bombs could leave it no way out."""
    return not me.threats(me.forecast(), caution).allow_waiting(PAUSE)


@host.sense
def bomb_is_safe(me: Body, context: Context, caution: Caution = 0, forecast: Foresight = "full") -> bool:
    """The bot can lay a bomb here, and `take_cover` would then get it out of every blast in time."""
    if obstacle := me.why_no_bomb:
        context.because(obstacle)
        return False
    expected = me.forecast(forecast, with_bomb=True)
    # A tick is allowed for: a machine reaches `take_cover` only at the decision that the bomb prompts.
    if me.threats(expected, caution).allow_waiting(1):
        return True
    if context.traced:
        if caution > 0 and me.threats(expected, 0).allow_waiting(1):
            context.because("an opponent could cut off the way out")
        else:
            context.because(f"no way out within {_seconds_left(me, expected):.1f} s")
    return False


@host.sense
def bricks_in_blast(me: Body) -> int:
    """How many bricks a bomb here would hit, leaving out those that another bomb is going to break."""
    return (me.blast & me.standing_bricks).bit_count()


@host.sense
def items_in_blast(me: Body) -> int:
    """How many of the items in view a bomb here would burn."""
    return (me.blast & mask_of(me.round.flammable_items)).bit_count()


@host.sense
def items_at_risk(me: Body) -> int:
    """Like `items_in_blast`, but looking ahead: it also counts each brick that an earlier bomb will break,
    whose item would be out by then, and the items behind those bricks.
    """
    board, standing = me.board, me.standing_bricks
    blast = board.blast(me.player.cell, me.player.reach, me.round.flame_stops & standing)
    return (blast & (mask_of(me.round.flammable_items) | board.bricks & ~standing)).bit_count()


@host.sense
def enemy_in_blast(me: Body) -> bool:
    """An opponent stands where a bomb here would reach."""
    return bool(me.blast & me.opponent_cells)


@host.sense
def bomb_traps_enemy(me: Body, context: Context) -> bool:
    """A bomb here would take away an opponent's last way out on foot. They might still kick or throw."""
    return _traps_any(me, context, me.opponents)


@host.sense
def bomb_reaches(me: Body, thing: Subject) -> bool:
    """A bomb here would reach that thing, where it is now."""
    return bool(me.blast & cells_under(thing))


@host.sense
def bomb_traps(me: Body, context: Context, player: Annotated[SeenPlayer | None, "Who."]) -> bool:
    """A bomb here would take away that player's last way out on foot, be they opponent or ally."""
    return _traps_any(me, context, [player.piece] if player and not player.is_gone else [])


@host.sense
def bomb_is_safe_for(me: Body, player: Annotated[SeenPlayer | None, "Who."], caution: Caution = 0) -> bool:
    """With a bomb here, that player keeps a way out on foot, even if they first finish the step that they
    are taking. `caution` is about their own opponents. True if they are gone or `none`.
    """
    if player is None or player.is_gone:
        return True
    other, forecast = player.piece, me.forecast(with_bomb=not me.why_no_bomb)
    return all(
        Threats(forecast, me.round, replace(other, cell=cell), caution).allow_waiting(wait)
        for cell, wait in _next_stops(me, other)
    )


def _next_stops(me: Body, other: Player) -> list[tuple[int, int]]:
    """Where a player may be when they can next turn, and in how many ticks."""
    board, offset = me.board, abs(other.dx + other.dy)
    if not offset and other.cell == me.player.cell:
        # They may set off, any way, on the very tick that the bomb is laid.
        beside = (other.cell + step for step in board.steps[1:])
        return [(cell, 1 + TILE // other.speed) for cell in beside if me.round.can_enter(cell)]
    ahead = other.cell + board.steps[other.facing]
    if offset and lean(other) == other.facing and board.floor >> ahead & 1 and ahead != me.player.cell:
        return [(ahead, 1 + (TILE - offset) // other.speed)]
    return [(other.cell, 1 + offset // other.speed)]


def _traps_any(me: Body, context: Context, players: list[Player]) -> bool:
    if obstacle := me.why_no_bomb:
        context.because(obstacle)
        return False
    before = me.forecast()
    at_stake = _at_stake(me, before)
    for opponent in players:
        way = _way_out(me, opponent, before)
        is_in_the_way = way.refuges and (way.refuges | way.explored) & at_stake
        if is_in_the_way and not _way_out(me, opponent, me.forecast(with_bomb=True)).refuges:
            context.because(f"{opponent.name} would have no way out")
            return True
    context.because("nobody would be cut off")
    return False


@host.sense
def bomb_wins_race(me: Body, context: Context) -> bool:
    """With a bomb here every opponent is doomed, and the bot would outlive them all, if only by a moment."""
    if obstacle := me.why_no_bomb:
        context.because(obstacle)
        return False
    after = me.forecast(with_bomb=True)
    theirs = [_way_out(me, opponent, after) for opponent in me.opponents]
    if not theirs or any(escape.refuges for escape in theirs):
        return False
    mine = after_waiting(me.hazards(after), me.board, me.player, me.round.tick, 1)
    return bool(mine.refuges) or mine.tick > max(escape.tick for escape in theirs)


def _seconds_left(me: Body, forecast: Forecast) -> float:
    tick = forecast.first_deadly(me.player.cell)
    return FAR if tick == NEVER else max(0, tick - me.round.tick) / TICKS_PER_SECOND


def _at_stake(me: Body, forecast: Forecast) -> int:
    """A cheap superset of the cells that a bomb here could make more dangerous."""
    round, player = me.round, me.player
    goes_last = not round.flying and not forecast.threatened >> player.cell & 1
    for bomb in round.bombs.values():
        goes_last = goes_last and not bomb.heading and bomb.explodes_at <= round.tick + round.timing.fuse
    if not goes_last:
        return -1
    return me.board.blast(player.cell, player.reach, lasting_stops(round, forecast))


def _way_out(me: Body, opponent: Player, forecast: Forecast) -> Escape:
    return way_out_of(forecast, me.board, opponent, me.round.tick)
