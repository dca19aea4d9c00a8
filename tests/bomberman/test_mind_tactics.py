"""The words that look a few moves ahead."""

from random import Random

import pytest

from behave_bomberman import Bot
from behave_bomberman.mind.danger.escape import find_escape
from behave_bomberman.mind.tactics.futures import Futures
from behave_bomberman.mind.tactics.premise import Premise
from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.commands import LEFT, RIGHT
from mind_support import Scene, random_position

BLOCKING = {"players_block": True}


def moves_in(scene, **arguments):
    return {str(move): move for move in scene.sense("moves", **arguments)}


def test_moves_are_the_open_ways_with_and_without_a_bomb_and_the_kicks():
    scene = Scene("######## #.1...2# #.###### ########", bombs=[{"at": (3, 1)}], players=[{"can_kick": True}])
    assert set(moves_in(scene)) == {"step left", "wait", "kick right", "bomb, step left"}
    assert set(moves_in(scene, shots=False)) == {"step left", "wait", "bomb, step left"}
    assert set(moves_in(scene, bombs=False)) == {"step left", "wait", "kick right"}


@pytest.mark.parametrize(
    ("opponent", "rules", "ways"), [({}, {}, 1), ({"bombs": 0}, {}, 2), ({"bombs": 0}, BLOCKING, 1)]
)
def test_a_way_out_counts_unless_an_opponent_could_shut_it_first(opponent, rules, ways):
    # Both ends of the corridor lead out of the blast, and the opponent stands at the right one.
    scene = Scene(
        "########### #....1....# #.#######2# ###########",
        bombs=[{"at": (5, 1), "reach": 4, "fuse": 1.3}],
        players=[{}, opponent],
        rules=rules,
    )
    assert scene.sense("ways_out_first") == ways


def test_a_step_into_a_dead_end_is_risky_only_while_an_opponent_could_seal_it():
    board = "######## #..12..# ###.#.## ###...## ########"
    armed, unarmed = (Scene(board, players=[{}, {"reach": 3, "bombs": bombs}]) for bombs in (1, 0))
    risks = {name: armed.sense("trap_risk", move=move) for name, move in moves_in(armed).items()}
    assert risks["step left"] > risks["step down"]
    assert unarmed.sense("trap_risk", move=moves_in(unarmed)["step left"]) == 0


def test_a_step_towards_an_opponent_takes_room_from_them():
    scene = Scene("########### #1.......2# ###########", rules=BLOCKING)
    (other,), moves = scene.sense("opponents"), moves_in(scene)
    waiting, closing = (scene.sense("safe_room", player=other, move=moves[n]) for n in ("wait", "step right"))
    assert 0 < closing < waiting


@pytest.mark.parametrize("ability", ["can_kick", "can_throw"])
def test_a_bomb_that_a_player_could_shift_does_not_shut_them_in(ability):
    scene = Scene(
        "######### #2....#1# ##.###### #########", bombs=[{"at": (2, 1)}], players=[{}, {ability: True}]
    )
    (other,) = scene.sense("opponents")
    assert scene.sense("safe_room", player=other, on_foot=True) == 0 < scene.sense("safe_room", player=other)


def test_a_trap_is_counted_in_steps_from_each_move():
    scene = Scene("######## #.1..### #.##.### #....2## ########", players=[{"reach": 3}, {"speed": 0.5}])
    (other,), moves = scene.sense("opponents"), moves_in(scene)
    steps = [
        scene.sense("steps_to_trap", player=other, move=moves[name]) for name in ("step right", "step left")
    ]
    assert steps == [4, 999]


def test_a_bomb_that_seals_a_dead_end_dooms_whoever_is_in_it():
    scene = Scene("####### #..1.2# #.##### #######", players=[{"reach": 2}])
    (other,), moves = scene.sense("opponents"), moves_in(scene)
    plain, sealing = moves["step left"], moves["bomb, step left"]
    assert scene.sense("time_to_live_after", player=other, move=plain) == 999
    assert scene.sense("time_to_live_after", player=other, move=sealing) == pytest.approx(2.5, abs=0.1)
    assert [scene.sense("outlives_opponents", move=move) for move in (plain, sealing)] == [False, True]
    assert scene.sense("time_to_cover", move=sealing) == pytest.approx(0.75, abs=0.1)


def test_a_bomb_that_seals_an_ally_in_crowds_them():
    scene = Scene("######### #..1.2#3# #.####### #########", players=[{"team": 1, "reach": 2}, {"team": 1}])
    moves = moves_in(scene)
    assert not scene.sense("crowds_ally", move=moves["step left"])
    assert scene.sense("crowds_ally", move=moves["bomb, step left"])


def test_a_bomb_that_opens_the_way_shortens_it():
    scene = Scene("######## #..1+.2# #.###### ########")
    (other,), moves = scene.sense("opponents"), moves_in(scene)
    ways = [scene.sense("way_to", goal=other, move=moves[name]) for name in ("step left", "bomb, step left")]
    assert ways == [8, 4]


def test_a_move_from_an_earlier_decision_is_not_made():
    scene = Scene("###### #1..2# ######")
    move = moves_in(scene)["step right"]
    scene.next_turn()
    assert scene.act("make_move", move=move) is False
    assert scene.act("make_move", move=moves_in(scene)["step right"]) is True
    scene.next_turn()
    assert scene.tile == (2, 1)


def test_a_step_fails_when_another_player_takes_the_tile_first():
    scene = Scene("####### #1.2..# #######", players=[{}, {"speed": 8}], rules=BLOCKING)
    scene.act("make_move", move=moves_in(scene)["step right"])
    scene.next_turn({1: LEFT})
    assert (scene.tile, scene.sense("step_failed")) == ((1, 1), True)
    scene.next_turn({1: RIGHT})
    assert not scene.sense("step_failed")


def test_the_tactician_tries_another_way_when_it_keeps_bouncing_in_another_engine():
    position = {
        "board": "#######\n#1..#2#\n#.#.###\n#...###\n#######",
        "items": [{"at": (3, 3), "item": "coin"}],
        "rules": BLOCKING,
    }
    bot = Bot("tactician")
    assert {bot.decide(position).move for _ in range(6)} >= {"right", "down"}


@pytest.mark.parametrize(("moves_left", "move"), [(3, "right"), (2, "left")])
def test_the_tactician_contests_its_victims_only_exit_only_with_a_move_to_spare(moves_left, move):
    position = {
        "board": "#########\n#.......#\n#.#.#.#.#\n#...1.2.#\n#.#.#.#.#\n#.......#\n#########",
        "bombs": [{"at": (x, 3), "fuse": moves_left / 4, "owner": 2} for x in (6, 7)],
        "rules": {**BLOCKING, "reach": 3, "fuse": 1, "chain_reactions": False},
    }
    assert Bot("tactician").decide(position).move == move


@pytest.mark.parametrize(("moves_left", "lays"), [(6, True), (2, False)])
def test_the_tactician_lays_no_bomb_with_no_move_to_spare_as_that_may_take_a_turn(moves_left, lays):
    position = {
        "board": "#########\n####2####\n#...1...#\n###.#.###\n#########",
        "bombs": [{"at": (1, 2), "reach": 6, "fuse": moves_left / 4}],
        "rules": {**BLOCKING, "chain_reactions": False},
        "players": [{}, {"bombs": 0}],
    }
    assert Bot("tactician").decide(position).bomb == lays


@pytest.mark.parametrize(("fuse", "is_safe"), [(0.5, False), (0.8, True)])
def test_a_wait_is_safe_only_if_the_bot_could_lose_a_whole_move(fuse, is_safe):
    scene = Scene("####### #.1.#2# ###.### #######", bombs=[{"at": (1, 1), "reach": 3, "fuse": fuse}])
    moves = moves_in(scene)
    assert (moves["step right"].is_safe, moves["wait"].is_safe) == (True, is_safe)


@pytest.mark.parametrize("seed", range(40))
def test_futures_searched_together_give_what_each_gives_alone_and_only_real_ways_out(seed):
    position = random_position(seed, moving_bombs=False)
    scene, random = Scene(position.pop("board"), **position), Random(seed)
    board, player = scene.round.board, scene.player
    premise = Premise(scene.me, scene.me.forecast(), list(scene.round.bombs.values()))
    timeline = premise.timeline(player)
    bombs = [premise.suppose_bomb(cell, 3, 1) for cell in random.sample(list(cells_of(board.floor)), 5)]
    together, alone = Futures(board), []
    for flames, barrier in bombs:
        together.add(flames, [barrier])
        (one := Futures(board)).add(flames, [barrier])
        alone += one.reached(timeline, at_least=60)
        if alone[-1] and 600 % player.speed == 0:  # otherwise the exact search rounds each step up
            forecast = premise.forecast.plus(flames, [barrier])
            assert find_escape(forecast, board.width, player.speed, player.cell, 0).refuges
    assert together.reached(timeline, at_least=60) == alone
