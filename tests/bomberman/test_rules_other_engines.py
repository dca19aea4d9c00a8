"""Coins, the pause before a bomb comes back, and bricks that vanish."""

import pytest

from behave_bomberman.game import BombermanGame
from behave_bomberman.mind.danger.opponent_reach import bomb_sites, open_ground
from behave_bomberman.rules.commands import BOMB, LEFT, RIGHT
from behave_bomberman.rules.level import read_level
from behave_bomberman.rules.pieces import EventKind
from behave_bomberman.rules.simulation import state_hash
from behave_bomberman.rules.snapshot import take_snapshot
from behave_studio import BehaviourError
from behave_studio.language.source import Source
from mind_support import Scene
from rules_support import FLAME, play, position, walled

COINS = [{"at": [2, 1], "item": "coin"}, {"at": [3, 1], "item": "coin", "points": 5}]


def test_a_coin_gives_its_points_and_is_not_scattered_with_the_dead():
    round = position(
        "1...", "2..3", items=COINS, flames=[{"at": [4, 1], "left": 5}], rules={"coin_points": 2}
    )
    play(round, 30, RIGHT)
    assert not round.players[0].alive and not round.items
    assert [player.points for player in take_snapshot(round).players] == [7, 0, 0]
    assert take_snapshot(position("1.2")).players[0].points is None


def test_a_coin_does_not_burn_and_bots_know_it():
    items = [*COINS, {"at": [4, 1], "item": "kick"}]
    scene = Scene("######## #1.....# ########", items=items, rules={"reach": 3})
    assert (scene.sense("items_in_blast"), scene.sense("items_at_risk")) == (1, 1)
    assert [item.points for item in scene.sense("items")] == [1, 5, 0]
    assert scene.layer("coins") == {(2, 1): 1, (3, 1): 5}
    play(scene.round, 80, BOMB)
    assert list(scene.round.items.values()) == ["coin", "coin"]


def test_points_and_pauses_count_in_the_hash():
    players = ({}, {"points": 1}, {"bombs_back_in": [1]}, {"bombs_back_in": [2]})
    assert len({state_hash(position("1.2", players=[player])) for player in players}) == 4


@pytest.mark.parametrize(
    ("item", "message"),
    [("{at: [0, 0], item: coin}", "in a wall"), ("{at: [2, 1], item: kick, points: 2}", "only a `coin`")],
)
def test_a_levels_misplaced_item_is_refused_with_its_line(item, message):
    text = f"board: |\n  #####\n  #1.2#\n  #####\nitems:\n  - {item}\n"
    with pytest.raises(BehaviourError, match=f"(?s){message}.*level.yaml:6"):
        read_level(Source("level.yaml", text))


@pytest.mark.parametrize(("pause", "laid_on"), [(0, 4), (1, 34)])
def test_a_bomb_can_be_laid_again_only_after_the_pause(pause, laid_on):
    round = position("1...", bombs=[{"at": [4, 1], "fuse": 0.1, "owner": 1}], rules={"bomb_pause": pause})
    while EventKind.BOMB_PLACED not in [event.kind for event in play(round, 1, BOMB)]:
        assert round.tick < 99
    assert round.tick == laid_on


def test_a_bot_expects_no_bomb_from_an_opponent_until_their_pause_is_over():
    bombs = [{"at": (5, 1), "fuse": 1, "owner": 3}]
    players = [{}, {"bombs_back_in": [0.5]}]
    scene = Scene("####### #1.23.# #######", players=players, bombs=bombs, rules={"bomb_pause": 2})
    ground = open_ground(scene.round)
    soonest = [
        tick for other in scene.me.opponents for _, tick, _ in bomb_sites(scene.round, ground, other, 0, -1)
    ]
    assert soonest == [15, 90]
    assert [other.next_bomb_in for other in (scene.sense("myself"), *scene.sense("opponents"))] == [0, 0.5, 3]
    assert scene.sense("bomb_pause") == 2


def test_a_brick_that_vanishes_stops_that_ticks_flames_and_burns_in_its_place():
    bombs = [{"at": [x, 1], "fuse": 0.1, "reach": 4} for x in (1, 2)]
    round = position("..?1", bombs=bombs, rules={"bricks_vanish": True})
    play(round, 3)
    assert not round.board.bricks and list(map(round.board.tile, round.items)) == [(3, 1)]
    assert round.players[0].alive
    play(round, FLAME - 1, LEFT)
    assert not round.players[0].alive


def test_a_described_round_keeps_its_coins_points_and_pauses():
    start = {
        "board": walled("1...+", "2...."),
        "items": COINS,
        "bombs": [{"at": [5, 2], "fuse": 0.1, "owner": 2}],
        "rules": {"bomb_pause": 1, "bricks_vanish": True},
    }
    first = BombermanGame().position(start, seed=0)
    for _ in range(8):
        first.step({0: RIGHT})
    second = BombermanGame().position(first.describe(), seed=0)
    for _ in range(30):
        standings = [[(p.points, p.bombs_left) for p in world.round.players] for world in (first, second)]
        assert standings[0] == standings[1]
        first.step({0: RIGHT})
        second.step({0: RIGHT})
    assert second.counters()[0]["points"] == 6
