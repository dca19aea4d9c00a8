"""One tick of a round, and the hash of its state."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter

from behave_bomberman.rules.commands import (
    ALL_COMMANDS,
    BOMB,
    CALL,
    DIRECTION_BITS,
    STAY,
    THROW,
    TO_CENTRE,
    Command,
)
from behave_bomberman.rules.phases import blasts, bombs, deaths, items, movement, sudden_death
from behave_bomberman.rules.pieces import Bomb, EventKind, Player, Speech
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import ticks

_CALL_SHOWN = ticks(1.5)

# Recordings hold hashes, so a round without extra lives, points or pauses must hash as it did before those.
_LIVES = ("lives", "starting_lives", "safe_until")
_LATER = (*_LIVES, "points", "bombs_back_at")
# These follow from the rest.
_CREDIT = ("killed_by", "ally_kills")
# These are settings, like the rules, and no step changes them.
_SETTINGS = ("name", "team", "is_human")
_player_state = attrgetter(*(f.name for f in fields(Player) if f.name not in _SETTINGS + _LATER + _CREDIT))
_lives_state = attrgetter(*_LIVES)
_bomb_state = attrgetter(*(field.name for field in fields(Bomb)))


def step(round: Round, commands: Mapping[int, Command]) -> None:
    """Advance by one tick, in the order that `Round` describes. A seat with no command stands still.

    Once the round has an outcome, bombs and flames play out, but nobody acts or dies.
    """
    for command in commands.values():
        if not isinstance(command, int) or command not in ALL_COMMANDS:
            raise ValueError(f"{command!r} is not a Bomberman command")
    round.tick += 1
    round.events = []
    playing = round.outcome is None
    if round.blasts or round.crumbling:
        blasts.burn_out(round)
    # Taking turns to go first, so that no seat wins every race for a tile or an item.
    players = round.living if round.tick & 1 else round.living[::-1]
    _act(round, players, commands if playing else {})
    if round.bombs or round.flying:
        bombs.move_bombs(round)
    if playing:
        if round.tick == round.timing.sudden_death and round.closing:
            round.record(EventKind.SUDDEN_DEATH, round.closing[0][1])
        sudden_death.close_walls(round)
        items.rain(round)
    if round.bombs:
        blasts.explode_due(round)
    bombs.end_pauses(round)
    if playing:
        deaths.kill_players(round)
        for player in players:
            if player.cell in round.items and player.alive:
                items.pick_up(round, player)
        round.outcome = deaths.find_outcome(round)


def state_hash(round: Round) -> str:
    state: tuple[object, ...] = (
        round.tick,
        round.random.draws,
        round.board.rows,
        [_player_state(player) for player in round.players],
        [_bomb_state(bomb) for bomb in round.bombs.values()],
        [_bomb_state(bomb) for bomb in round.flying],
        [(blast.owner, blast.mask, blast.ends_at) for blast in round.blasts],
        round.crumbling,
        round.items,
        round.buried,
        round.closing[:2],
    )
    if any(player.starting_lives > 1 for player in round.players):
        state += tuple(map(_lives_state, round.players))
    if round.coin_points or any(player.points or player.bombs_back_at for player in round.players):
        state += (round.coin_points, [(player.points, player.bombs_back_at) for player in round.players])
    return hashlib.blake2b(repr(state).encode(), digest_size=8).hexdigest()


def _act(round: Round, players: tuple[Player, ...], commands: Mapping[int, Command]) -> None:
    for player in players:
        command = commands.get(player.seat, STAY)
        if command & BOMB:
            bombs.lay(round, player)
        if command & THROW:
            bombs.throw(round, player, command & DIRECTION_BITS or player.facing)
        if command & CALL:
            round.record(EventKind.HELP_CALLED, player.cell, player.seat)
            round.speech[player.seat] = Speech("Help!", round.tick + _CALL_SHOWN)
    for player in players:
        command = commands.get(player.seat, STAY)
        if direction := command & DIRECTION_BITS:
            movement.walk(round, player, direction, command & TO_CENTRE != 0)
        else:
            movement.stand(player)
