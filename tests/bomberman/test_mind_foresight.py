"""The words that look ahead: at items still under bricks, at kickers, and at the closing walls."""

import pytest

from mind_support import Scene

CORRIDOR = "######### #1.....2# #########"
FIELD = "####### #1....# #.#.#.# #.....# #.#.#.# #....2# #######"
WALLS = {"sudden_death": 2, "round_time": 20}


def marked(scene, layer):
    return {tile for tile, value in scene.layer(layer).items() if value}


def test_an_item_in_view_is_at_risk_unless_a_brick_shields_it():
    for row, at_risk in (("#1...#", 1), ("#1+..#", 0)):
        scene = Scene(f"###### {row} ######", items=[{"at": (3, 1), "item": "speed"}], rules={"reach": 3})
        assert scene.sense("items_at_risk") == at_risk


@pytest.mark.parametrize("brick", "+?")
def test_a_brick_that_an_earlier_bomb_breaks_is_at_risk_with_what_lies_behind_it(brick):
    scene = Scene(
        f"###### #1{brick}..# ##.### ######",
        bombs=[{"at": (2, 2), "fuse": 1}],
        items=[{"at": (3, 1), "item": "speed"}],
        rules={"reach": 3, "item_chance": 0},
    )
    assert (scene.sense("items_in_blast"), scene.sense("items_at_risk")) == (0, 2)


def test_kicker_distance_passes_over_opponents_who_cannot_kick():
    board = "######### #1.2..3.# #########"
    assert Scene(board, players=[{}, {}, {"can_kick": True}]).sense("kicker_distance") == 5
    assert Scene(board, players=[{"can_kick": True}]).sense("kicker_distance") == 999


def test_time_to_walls_counts_down_to_zero_and_stays_there():
    times = [Scene(FIELD, rules=WALLS, time=time).sense("time_to_walls") for time in (0, 1.5, 2, 5)]
    assert times == [2, 0.5, 0, 0]


def test_walls_that_never_close_are_far_off():
    assert Scene(FIELD, rules={"sudden_death": "off"}).sense("time_to_walls") == 999


@pytest.mark.parametrize("blocks", [False, True])
def test_players_block_reads_the_rules(blocks):
    assert Scene(CORRIDOR, rules={"players_block": blocks}).sense("players_block") is blocks


@pytest.mark.parametrize(
    ("board", "wins"),
    [
        pytest.param("######## #21....# ########", True, id="only the opponent is doomed"),
        pytest.param("######### #..21...# #########", False, id="the opponent gets away"),
        pytest.param("#### #21# ####", False, id="both die at once"),
        pytest.param("######### #21...#3# #########", False, id="a third player lives on"),
    ],
)
def test_a_bomb_wins_the_race_only_if_the_bot_outlives_everyone(board, wins):
    assert Scene(board).sense("bomb_wins_race") is wins


def test_a_bomb_wins_the_race_even_if_the_bot_is_doomed_a_moment_later():
    scene = Scene(
        "####### #21...# #######", bombs=[{"at": (5, 1), "fuse": 2.8}], rules={"chain_reactions": False}
    )
    assert scene.sense("bomb_wins_race")
    assert not scene.sense("bomb_is_safe")


def test_no_race_is_won_without_a_bomb():
    assert not Scene("######## #21....# ########", players=[{"bombs": 0}]).sense("bomb_wins_race")


def test_the_last_ground_is_the_innermost_tiles_until_the_walls_start():
    scene = Scene("####### #1....# #.....# #....2# #######", rules=WALLS)
    assert marked(scene, "last_ground") == {(2, 2), (3, 2), (4, 2)}


def test_the_last_ground_passes_over_a_pillar_in_the_middle():
    assert marked(Scene("##### #1..# #.#.# #..2# #####"), "last_ground") == {
        (x, y) for x in (1, 2, 3) for y in (1, 2, 3)
    } - {(2, 2)}


def test_once_the_walls_start_the_last_ground_is_the_tile_that_they_close_last():
    scene = Scene("####### #.....# #.1.2.# #.....# #######", rules=WALLS, time=2.1)
    (last,) = marked(scene, "last_ground")
    assert last == scene.round.board.tile(max(scene.round.closing)[1])
