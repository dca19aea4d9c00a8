"""Who loses a life, who gets the credit, and when the round is over."""

from collections.abc import Sequence

from behave_bomberman.rules.phases.items import scatter
from behave_bomberman.rules.pieces import Blast, EventKind, Outcome, Player
from behave_bomberman.rules.round import Round


def kill_players(round: Round) -> None:
    """Flames take one life, and a closing wall takes them all."""
    deadly = round.burning | round.board.solid
    doomed = []
    for player in round.living:
        if not deadly >> player.cell & 1:
            continue
        owners = [blast.owner for blast in blasts_hurting(round, player)]
        is_crushed = round.board.solid >> player.cell & 1
        if not owners and not is_crushed:
            continue
        by = culprit(player, owners)
        player.lives = 0 if is_crushed else player.lives - 1
        if player.lives:
            player.safe_until = round.tick + round.timing.safe
            round.record(EventKind.LIFE_LOST, player.cell, player.seat, by=by)
        else:
            player.killed_by = by
            doomed.append(player)
    if doomed:
        _put_out(round, doomed)


def find_outcome(round: Round) -> Outcome | None:
    living = round.living
    if living and _are_one_side(living) and not _are_one_side(round.players):
        return Outcome(round.tick, living[0].seat, frozenset(), _allies_of(round, living[:1]))
    if living and round.tick < round.timing.round:
        return None
    last = living or [player for player in round.players if player.died_at == round.tick]
    return Outcome(round.tick, None, _allies_of(round, last) | {player.seat for player in last})


def _are_one_side(players: Sequence[Player]) -> bool:
    first = players[0]
    if first.team is None:
        return len(players) == 1
    return all(player.team == first.team for player in players)


def _allies_of(round: Round, players: Sequence[Player]) -> frozenset[int]:
    return frozenset(other.seat for other in round.players if any(map(other.is_ally_of, players)))


def blasts_hurting(round: Round, victim: Player) -> list[Blast]:
    """Oldest first."""
    if round.tick < victim.safe_until:
        return []
    return [b for b in round.blasts if b.mask >> victim.cell & 1 and round.flames_hurt(b.owner, victim)]


def culprit(victim: Player, owners: Sequence[int | None]) -> int | None:
    """One's own flames make it a self-kill, whoever else's are there. Otherwise the oldest flames count."""
    if victim.seat in owners:
        return victim.seat
    return next((owner for owner in owners if owner is not None), None)


def _put_out(round: Round, doomed: Sequence[Player]) -> None:
    round.living = tuple(player for player in round.living if player not in doomed)
    for player in doomed:
        player.alive, player.moving, player.died_at = False, False, round.tick
        if player.killed_by is not None:
            _give_credit(round.players[player.killed_by], player)
        round.record(EventKind.PLAYER_DIED, player.cell, player.seat, by=player.killed_by)
        if round.rules.scatter_items:
            scatter(round, player)


def _give_credit(killer: Player, victim: Player) -> None:
    if killer is victim:
        victim.killed_self = True
    elif killer.is_ally_of(victim):
        killer.ally_kills += 1
    else:
        killer.kills += 1
