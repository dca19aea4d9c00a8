"""Actions on bombs: lay, kick and throw."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import after_waiting, moves, way_out_of
from behave_bomberman.mind.danger.forecast import AssumedBombs, Forecast, predict
from behave_bomberman.mind.danger.forecast_cache import next_bomb
from behave_bomberman.mind.things import SeenThing, cells_under
from behave_bomberman.mind.words import host
from behave_bomberman.rules.commands import DIRECTIONS, STAY, Direction
from behave_bomberman.rules.phases import bombs
from behave_bomberman.rules.pieces import Bomb
from behave_bomberman.rules.units import HALF_TILE
from behave_studio import Context

Aim = Annotated[
    Literal["anywhere", "enemy"],
    "`enemy` acts only if that brings an opponent's tile into a blast. `anywhere` takes the safest way.",
]
Victim = Annotated[SeenThing | None, "Act only if that brings this one into a blast, whatever `aim` is."]
SparesAllies = Annotated[bool, "Never bring an ally into a blast, or take away their last way out."]


class _Aiming(NamedTuple):
    aim: Aim
    target: SeenThing | None
    spare_allies: bool


class Shot(NamedTuple):
    direction: Direction
    bombs: AssumedBombs
    takes: int
    """Ticks until the bot is free to walk."""


@host.action
def drop_bomb(me: Body, context: Context) -> bool:
    """Lay a bomb on this tile, safe or not: check `bomb_is_safe` first. Fails if the bot cannot lay one."""
    if obstacle := me.why_no_bomb:
        context.because(obstacle)
        return False
    me.motor.lay_bomb()
    return True


@host.action
def kick(
    me: Body,
    context: Context,
    aim: Aim = "anywhere",
    target: Victim = None,
    spare_allies: SparesAllies = False,
) -> Generator[None, None, bool]:
    """Kick a bomb that lies next to the bot. Fails if there is none, or if the bot would not survive it."""
    if not me.player.can_kick:
        context.because("cannot kick yet")
        return False
    if not (direction := _choose(me, context, list(kicks(me)), _Aiming(aim, target, spare_allies), "kick")):
        return False
    me.motor.step(direction)
    yield
    return True


@host.action
def throw(
    me: Body,
    context: Context,
    aim: Aim = "anywhere",
    target: Victim = None,
    spare_allies: SparesAllies = False,
) -> Generator[None, None, bool]:
    """Throw the bomb underfoot or next to the bot. Straight after `drop_bomb`, it throws that bomb.

    Fails if there is none, or if the bot would not survive it.
    """
    if not me.player.can_throw:
        context.because("cannot throw yet")
        return False
    # Aiming is also a tick of walking, which from a fast run would end on the next tile: stop first.
    if me.player.speed + me.player.carry > HALF_TILE and any(throws(me)):
        if _pause_loses_the_way_out(me):
            context.because("no time to stop and throw")
            return False
        yield
    if not (direction := _choose(me, context, list(throws(me)), _Aiming(aim, target, spare_allies), "throw")):
        return False
    me.motor.throw(direction)
    yield
    return True


def _pause_loses_the_way_out(me: Body) -> bool:
    options = moves(me.hazards(me.forecast()), me.board, me.player, me.round.tick)
    ways_out = {move.direction for move in options if move.escape.refuges}
    return bool(ways_out) and STAY not in ways_out


def _grounded(me: Body, with_bomb: bool = False) -> dict[int, Bomb]:
    laid = {me.player.cell: next_bomb(me.round, me.player)} if with_bomb or me.motor.laying_bomb else {}
    return me.round.bombs | laid


def kicks(me: Body) -> Iterator[Shot]:
    round = me.round
    for direction in DIRECTIONS:
        if bombs.can_kick(round, me.player, direction):
            others = _grounded(me)
            bomb = others.pop(me.player.cell + me.board.steps[direction])
            kicked = replace(bomb, heading=direction, arrives_at=round.tick + 1)
            yield Shot(direction, AssumedBombs([*others.values(), kicked], round.flying), takes=1)


def throws(me: Body, with_bomb: bool = False) -> Iterator[Shot]:
    round, cell = me.round, me.player.cell
    lands_at = round.tick + 1 + round.timing.flight
    back_on_centre = 3 if me.player.carry else 2
    for direction in DIRECTIONS:
        others = _grounded(me, with_bomb)
        bomb = others.pop(cell, None) or others.pop(cell + me.board.steps[direction], None)
        if bomb is None:
            continue
        if bomb.cell == cell and bombs.can_kick(round, me.player, direction):
            continue  # aiming that way would kick a second bomb
        if (landing := round.landing(bomb.cell, direction)) is not None:
            fuse_ends = max(bomb.explodes_at, lands_at)
            thrown = replace(bomb, cell=landing, heading=STAY, arrives_at=lands_at, explodes_at=fuse_ends)
            yield Shot(
                direction, AssumedBombs(list(others.values()), [*round.flying, thrown]), back_on_centre
            )


def _choose(me: Body, context: Context, shots: list[Shot], aiming: _Aiming, verb: str) -> Direction:
    """The direction of the shot that leaves the bot safe soonest, or STAY if none will do."""
    if not shots:
        context.because(f"no bomb to {verb}")
        return STAY
    aim, target, spare_allies = aiming
    targets = (cells_under(target) if target else me.opponent_cells) & ~me.forecast().threatened
    foreseen = [(shot, predict(me.round, bombs=shot.bombs)) for shot in shots]
    if spare_allies and not (foreseen := [each for each in foreseen if not _harms_an_ally(me, each[1])]):
        context.because(f"a {verb} would endanger an ally")
        return STAY
    escapes = {
        shot.direction: after_waiting(me.hazards(forecast), me.board, me.player, me.round.tick, shot.takes)
        for shot, forecast in foreseen
        if (aim == "anywhere" and not target) or forecast.threatened & targets
    }
    if not escapes:
        context.because(f"no {verb} would reach {target or 'an opponent'}")
        return STAY
    direction = min(escapes, key=lambda direction: escapes[direction].rank)
    if not escapes[direction].refuges:
        context.because(f"no way out after a {verb}")
        return STAY
    return direction


def _harms_an_ally(me: Body, after: Forecast) -> bool:
    before, board, now = me.forecast(), me.board, me.round.tick
    return any(
        (after.threatened & ~before.threatened) >> ally.cell & 1
        or (way_out_of(before, board, ally, now).refuges and not way_out_of(after, board, ally, now).refuges)
        for ally in me.allies
    )
