"""Whether a player can still get away, for the debugger's account of a death."""

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import find_escape, moves
from behave_bomberman.mind.danger.forecast import Forecast
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import EventKind
from behave_bomberman.rules.units import HALF_TILE, TILE
from behave_studio.plugin import Outlook

_DEEDS = {
    EventKind.BOMB_PLACED: "laid a bomb",
    EventKind.BOMB_KICKED: "kicked a bomb",
    EventKind.BOMB_THROWN: "threw a bomb",
}


def outlook_of(me: Body) -> Outlook:
    """On foot, from the bombs that are out and the walls that are due within the forecast's horizon."""
    return Outlook(_can_escape(me, me.hazards(me.forecast())), _doing(me))


def _can_escape(me: Body, forecast: Forecast) -> bool:
    player, now = me.player, me.round.tick
    if not forecast.threatened >> player.cell & 1:
        return True
    if player.centred:
        return any(move.escape.refuges for move in moves(forecast, me.board, player, now))

    def escapes_from(cell: int, tick: int) -> bool:
        return bool(find_escape(forecast, me.board.width, player.speed, cell, tick).refuges)

    # Between two centres, it can go to either.
    offset, beside = abs(player.dx + player.dy), player.cell + me.board.steps[lean(player)]
    back = now - -offset // player.speed
    if not forecast.is_deadly(player.cell, now + 1, back) and escapes_from(player.cell, back):
        return True
    crosses, arrives = now + (HALF_TILE - offset) // player.speed + 1, now - (offset - TILE) // player.speed
    return not (
        forecast.is_blocked(beside, now + 1, crosses)
        or (crosses > now + 1 and forecast.is_deadly(player.cell, now + 1, crosses - 1))
        or forecast.is_deadly(beside, crosses, arrives)
    ) and escapes_from(beside, arrives)


def _doing(me: Body) -> str:
    player, round = me.player, me.round
    deeds = (_DEEDS.get(event.kind) for event in round.events if event.seat == player.seat)
    deed = next(filter(None, deeds), "walked" if player.moving else "waited")
    openings = sum(not me.board.walls >> player.cell + step & 1 for step in me.board.steps[1:])
    return f"{deed} in a dead end" if openings <= 1 else deed
