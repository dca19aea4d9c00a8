"""What a bot makes of the bombs that its opponents have not laid yet."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_bomberman.mind.danger.extra_bomb import ExtraBombCheck
from mind_support import Scene

# Player 1 is at the end of a pocket, whose mouth opens on a loop.
POCKET = "######### #1.....2# ###.#.#.# ###.....# #########"
CLOSING_IN = [{}, {"at": (5, 1), "reach": 3}]
FIELD = "######### #.......# #.#.#.#.# #.......# #.#.#.#.# #.......# #########"
FIELD_TILES = [(x, y) for x in range(1, 8) for y in range(1, 6) if x % 2 or y % 2]


@pytest.mark.parametrize(("caution", "refuge"), [(0, (6, 2)), (3, (2, 1))])
def test_a_cautious_bot_takes_the_longer_way_out_if_an_opponent_could_seal_the_shorter(caution, refuge):
    # Player 3 is walled in, so that the round outlasts player 2.
    board = "######### #....1.2# #.####.## #.#3##### #########"
    scene = Scene(board, bombs=[{"at": (5, 1), "reach": 2}])
    assert scene.act("take_cover", caution=caution)
    assert scene.tile == refuge


def test_a_dead_end_is_a_trap_only_if_an_opponent_is_within_the_caution_of_its_mouth():
    scene = Scene(POCKET, players=CLOSING_IN)
    assert [scene.sense("could_be_trapped", caution=steps) for steps in (0, 1, 3)] == [False, False, True]


def test_an_opponent_with_no_bombs_traps_nobody():
    assert not Scene(POCKET, players=[{}, {"at": (4, 1), "bombs": 0}]).sense("could_be_trapped", caution=8)


def test_open_ground_is_no_trap_at_any_caution_because_bombs_are_supposed_one_at_a_time():
    scene = Scene(FIELD, players=[{"at": (3, 3)}, {"at": (5, 3), "reach": 3}])
    assert not scene.sense("could_be_trapped", caution=10)
    assert scene.sense("bomb_is_safe", caution=10)


def test_make_room_leaves_a_dead_end_and_stops_where_there_is_a_way_out():
    scene = Scene(POCKET, players=CLOSING_IN)
    assert scene.act("make_room", caution=6)
    assert scene.tile != (1, 1)
    assert not scene.sense("could_be_trapped", caution=6)


def test_make_room_fails_at_once_where_there_is_no_threat():
    scene = Scene(POCKET, players=CLOSING_IN)
    assert scene.act("make_room", caution=1) is False
    assert (scene.tile, scene.notes.reasons) == ((1, 1), ["has a way out"])


def test_make_room_fails_when_there_is_nowhere_to_go():
    scene = Scene("##### #1#2# #####", bombs=[{"at": (1, 1)}])
    assert scene.act("make_room") is False
    assert scene.notes.reasons == ["no step would help"]


@pytest.mark.parametrize(("at", "routes"), [((1, 1), 2), ((3, 1), 3), ((3, 3), 4)])
def test_the_ways_out_after_a_bomb_are_counted(at, routes):
    assert Scene(FIELD, players=[{"at": at}]).sense("escape_routes_after_bomb") == routes


def test_a_way_that_ends_inside_the_blast_is_no_way_out_after_a_bomb():
    scene = Scene("######## #.1....# ########", rules={"reach": 2, "fuse": 1})
    assert (scene.sense("escape_routes"), scene.sense("escape_routes_after_bomb")) == (2, 1)


def test_a_way_that_an_opponent_could_close_is_no_way_out_after_a_bomb():
    scene = Scene("########## #...1...2# ##########")
    assert [scene.sense("escape_routes_after_bomb", caution=steps) for steps in (0, 3)] == [2, 1]


def test_there_is_no_way_out_after_a_bomb_that_cannot_be_laid():
    assert Scene(FIELD, players=[{"at": (3, 3), "bombs": 0}]).sense("escape_routes_after_bomb") == 0


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FIELD_TILES), min_size=4, max_size=4, unique=True), st.integers(1, 4))
def test_more_caution_never_makes_a_position_look_safer(tiles, reach):
    me, opponent, *bombs = tiles
    scene = Scene(
        FIELD,
        players=[{"at": me}, {"at": opponent}],
        bombs=[{"at": at, "fuse": 1.5, "reach": reach} for at in bombs],
        rules={"reach": reach},
    )
    for sense in ("escape_routes", "escape_routes_after_bomb", "bomb_is_safe"):
        answers = [scene.sense(sense, caution=steps) for steps in range(7)]
        assert answers == sorted(answers, reverse=True), sense


def test_ruling_bombs_out_without_a_search_changes_no_answer(monkeypatch):
    def answers(seed):
        random = Random(seed)
        me, opponent, *bombs = random.sample(FIELD_TILES, random.randint(2, 5))
        scene = Scene(
            FIELD,
            players=[{"at": me}, {"at": opponent, "reach": random.randint(1, 5)}],
            bombs=[{"at": at, "fuse": random.randint(3, 70) / 30, "reach": 3} for at in bombs],
            rules={"speed": random.choice([3, 4, 6]), "fuse": random.choice([0.8, 1.5, 2.5])},
        )
        senses = ("could_be_trapped", "escape_routes", "escape_routes_after_bomb", "bomb_is_safe")
        return [scene.sense(sense, caution=steps) for sense in senses for steps in (0, 2, 6)]

    quick = [answers(seed) for seed in range(200)]
    assert sum(answer[0] != answer[2] for answer in quick) > 5, "some of the positions must be traps"
    monkeypatch.setattr(ExtraBombCheck, "of", lambda *_: -1)
    monkeypatch.setattr(ExtraBombCheck, "leaves_open", lambda *_: False)
    assert [answers(seed) for seed in range(200)] == quick


def test_a_caution_far_past_the_board_is_the_same_as_one_that_covers_it():
    scene = Scene(POCKET, players=CLOSING_IN)
    assert [scene.sense("could_be_trapped", caution=steps) for steps in (0, 50, 10**9)] == [False, True, True]
