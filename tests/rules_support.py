"""Small Bomberman rounds, and ways to play them, for the tests of the rules."""

import random

from behave_bomberman.levels import find_level
from behave_bomberman.rules.commands import BOMB, DIRECTIONS, STAY, THROW, TO_CENTRE
from behave_bomberman.rules.match import start_round
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.simulation import state_hash, step
from behave_studio.language.source import Source
from behave_studio.match.game import Setup

FUSE, FLAME = 75, 15


def walled(*rows):
    edge = "#" * (len(rows[0]) + 2)
    return "\n".join([edge, *(f"#{row}#" for row in rows), edge])


def position(*rows, seed=0, **description):
    """The rows get a solid edge, so the first tile written is (1, 1)."""
    return round_from({"board": walled(*rows), **description}, seed)


def play(round, ticks, *commands):
    """Hold one command for each seat. Returns the events."""
    events = []
    for _ in range(ticks):
        step(round, dict(enumerate(commands)))
        events += round.events
    return events


def tile_of(round, seat=0):
    return round.board.tile(round.players[seat].cell)


def bomb_tiles(round):
    return sorted(map(round.board.tile, round.bombs))


def fresh_round(level="classic", seats=4, seed=0, rules="format: 1", carried=None):
    names = tuple(f"p{seat}" for seat in range(seats))
    return start_round(Setup(names, seed, find_level(level, seats), Source("rules.yaml", rules), carried))


def flail(round, seed, bombing=0.03):
    """Random commands until the round is over, yielding after each step."""
    chance = random.Random(seed)
    held = dict.fromkeys(range(len(round.players)), STAY)
    while round.outcome is None:
        for seat in held:
            if chance.random() < 0.15:
                held[seat] = chance.choice((STAY, *DIRECTIONS)) | chance.choice((0, TO_CENTRE))
        step(
            round,
            {
                seat: command | BOMB * (chance.random() < bombing) | THROW * (chance.random() < 0.2)
                for seat, command in held.items()
            },
        )
        yield


def fingerprint(seed):
    rules = "{can_kick: true, can_throw: true, item_rain: 0, item_rain_every: 1s, sudden_death: 5s}"
    round = fresh_round("random", 8, seed, rules)
    return " ".join(state_hash(round) for _ in flail(round, seed, bombing=0.01))
