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


def moves_in(scene):
    return {str(move): move for move in scene.sense("moves")}


def test_moves_are_the_open_ways_with_and_without_a_bomb_and_the_kicks():
    scene = Scene("######## #.1...2# #.###### ########", bombs=[{"at": (3, 1)}], players=[{"can_kick": True}])
    assert set(moves_in(scene)) == {"step left", "wait", "kick right", "bomb, step left"}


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
