import os
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import rules_support
from behave_bomberman.levels import bundled_levels
from behave_bomberman.rules.board import Board
from behave_bomberman.rules.commands import BOMB, RIGHT, STAY
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.simulation import state_hash
from behave_bomberman.rules.snapshot import take_snapshot
from behave_bomberman.rules.units import HALF_TILE, TILE
from rules_support import fingerprint, flail, fresh_round, play, position

SWITCHES = (
    "can_kick",
    "can_throw",
    "players_block",
    "chain_reactions",
    "flames_through_bricks",
    "bricks_vanish",
)
RULES = st.fixed_dictionaries(
    {
        **dict.fromkeys(SWITCHES, st.booleans()),
        "speed": st.sampled_from([4, 7.35, 14]),
        "bombs": st.integers(1, 4),
        "reach": st.integers(1, 4),
        "fuse": st.sampled_from([0.5, 2.5, 6]),
        "bomb_pause": st.sampled_from([0, 0.7]),
        "item_rain": st.just(0),
        "item_rain_every": st.just(0.3),
        "sudden_death": st.sampled_from(["off", 1, 8]),
        "round_time": st.just(12),
    }
)


def place(round, player):
    x, y = round.board.tile(player.cell)
    return x * TILE + player.dx, y * TILE + player.dy


def hazards(round):
    bombs = [astuple(bomb) for bomb in (*round.bombs.values(), *round.flying)]
    return round.board.rows, bombs, list(round.blasts), dict(round.crumbling), dict(round.items)


def check_invariants(round):
    board = round.board
    for player in round.living:
        assert not (board.walls | round.burning) >> player.cell & 1
        assert not (player.dx and player.dy) and abs(player.dx + player.dy) <= HALF_TILE
        assert player.centred or not board.walls >> player.cell + board.steps[lean(player)] & 1
    if round.rules.players_block:
        assert len({player.cell for player in round.living}) == len(round.living)
    owners = [bomb.owner for bomb in (*round.bombs.values(), *round.flying)]
    for player in round.players:
        assert owners.count(player.seat) + len(player.bombs_back_at) == player.bombs_out <= player.bombs
    assert all(bomb.cell == cell and bomb.explodes_at > round.tick for cell, bomb in round.bombs.items())
    assert all(board.floor >> cell & 1 for cell in (*round.bombs, *round.items))
    assert all(board.bricks >> cell & 1 for cell in (*round.buried, *round.crumbling))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(bundled_levels())), st.integers(0, 10**6), RULES)
def test_random_play_keeps_the_invariants(level, seed, rules):
    round = fresh_round(level, 4, seed, str(rules))
    revision, before = round.revision, hazards(round)
    places = [(place(round, player), player.speed + player.carry) for player in round.players]
    for _ in flail(round, seed):
        check_invariants(round)
        after = hazards(round)
        assert after == before or round.revision != revision
        revision, before = round.revision, after
        for player, ((x, y), allowed) in zip(round.players, places, strict=True):
            new_x, new_y = place(round, player)
            assert abs(new_x - x) + abs(new_y - y) <= allowed or round.in_sudden_death
        places = [(place(round, player), player.speed + player.carry) for player in round.players]
    rebuilt = Board(take_snapshot(round).rows)
    assert all(getattr(rebuilt, name) == getattr(round.board, name) for name in Board.__slots__)
    assert sum(p.kills + p.killed_self for p in round.players) <= len(round.players) - len(round.living)


def test_the_same_seed_gives_the_same_hashes_in_another_process():
    code = "from rules_support import fingerprint; print(fingerprint(7))"
    environment = {
        **os.environ,
        "PYTHONHASHSEED": "123",
        "PYTHONPATH": str(Path(rules_support.__file__).parent),
    }
    other = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True
    )
    assert other.stdout.strip() == fingerprint(7) != fingerprint(8)


def test_the_hash_tells_apart_rounds_that_differ_by_one_command_or_in_what_is_buried():
    rounds = [position("1..") for _ in range(3)]
    for round, command in zip(rounds, (STAY, RIGHT, BOMB), strict=True):
        play(round, 1, command)
    rounds += [fresh_round(seed=1), fresh_round(seed=2)]
    assert len(set(map(state_hash, rounds))) == 5
