"""The words for the race to the last tile, and for sparing another player."""

import pytest

from behave_bomberman.rules.commands import LEFT
from mind_support import Scene

# From the top left, a wall a second from 20 s, and the last on (8, 1) at 27 s.
ENDING = {"rules": {"sudden_death": 20, "round_time": 28}, "time": 20, "hidden": {"walls_from": "top left"}}
CORRIDOR = "########## #...2.1..# ##########"


def test_time_to_wall_counts_down_to_each_tile():
    scene = Scene(CORRIDOR, **ENDING)
    things = scene.sense("tile", x=2, y=1), scene.sense("myself"), None
    assert [scene.sense("time_until_crushed", thing=each) for each in things] == [1, 5, 999]


def test_time_to_live_looks_past_the_walls_in_sight():
    scene = Scene(
        "########## ##..2.#1.# ##########",
        **ENDING | {"hidden": {"walls_from": "top left", "walls_closed": 1}},
    )
    walled_off, myself = *scene.sense("opponents"), scene.sense("myself")
    assert scene.sense("time_to_live", player=walled_off) == pytest.approx(4 * 8 / 7, abs=0.1)
    assert scene.sense("time_to_live", player=myself) == 999


def test_outlast_makes_for_the_last_tile_while_take_cover_sees_no_danger():
    scene = Scene(CORRIDOR, **ENDING)
    assert scene.act("take_cover") is False
    assert (scene.act("outlast"), scene.tile) == (True, (8, 1))
    assert scene.act("outlast") is False


def test_a_bomb_is_not_safe_for_someone_whose_step_takes_them_too_far_from_cover():
    scene = Scene("####### #.2.1.# ##.#### #######", players=[{"reach": 3}], rules={"fuse": 0.4})
    (other,) = scene.sense("opponents")
    assert scene.sense("bomb_is_safe_for", player=other)
    scene.world.step({1: LEFT})
    assert not scene.sense("bomb_is_safe_for", player=other)
    assert scene.sense("bomb_is_safe_for", player=None)


@pytest.mark.parametrize(("caution", "is_safe"), [(0, True), (2, False)])
def test_a_bomb_is_not_safe_for_an_ally_whose_other_way_out_an_opponent_could_close(caution, is_safe):
    players = [{"team": 1, "reach": 4}, {"team": 1}, {"team": 2, "reach": 4}]
    scene = Scene("######## #1.2..3# ######.# ########", players=players)
    (ally,) = scene.sense("allies")
    assert scene.sense("bomb_is_safe_for", player=ally, caution=caution) is is_safe


@pytest.mark.parametrize("is_walking", [False, True])
def test_a_bomb_is_not_safe_for_someone_on_its_tile_who_may_step_into_a_dead_end(is_walking):
    scene = Scene("####### #.12..# #####.# #######")
    scene.round.players[1].cell, scene.round.players[1].moving = scene.player.cell, is_walking
    assert scene.sense("bomb_is_safe_for", player=scene.sense("opponents")[0]) is False


def test_the_walls_corner_is_unknown_until_they_start():
    scene = Scene(CORRIDOR, **ENDING | {"time": 19})
    assert scene.sense("time_until_crushed", thing=scene.sense("myself")) == 999
    assert not scene.act("outlast")
