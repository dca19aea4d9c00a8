"""Who dies, who gets the credit, and when the round is over."""

from behave_bomberman.rules.phases.items import scatter
from behave_bomberman.rules.pieces import EventKind, Outcome, Player
from behave_bomberman.rules.round import Round


def kill_players(round: Round) -> None:
    """Those in flames, and those under a closing wall."""
    deadly = round.burning | round.board.solid
    doomed = [player for player in round.living if deadly >> player.cell & 1]
    if not doomed:
        return
    round.living = tuple(player for player in round.living if player not in doomed)
    for player in doomed:
        player.alive, player.moving, player.died_at = False, False, round.tick
        _give_credit(round, player)
        round.record(EventKind.PLAYER_DIED, player.cell, player.seat)
        if round.rules.scatter_items:
            scatter(round, player)


def find_outcome(round: Round) -> Outcome | None:
    if len(round.living) == 1 and len(round.players) > 1:
        return Outcome(round.tick, round.living[0].seat, frozenset())
    if round.living and round.tick < round.timing.round:
        return None
    last = round.living or [player for player in round.players if player.died_at == round.tick]
    return Outcome(round.tick, None, frozenset(player.seat for player in last))


def _give_credit(round: Round, victim: Player) -> None:
    """One's own flames make it a self-kill, whoever else's are there. Otherwise the oldest flames count."""
    owners = [b.owner for b in round.blasts if b.mask >> victim.cell & 1 and b.owner is not None]
    if victim.seat in owners:
        victim.killed_self = True
    elif owners:
        round.players[owners[0]].kills += 1
