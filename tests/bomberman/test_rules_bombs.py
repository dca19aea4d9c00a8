import pytest

from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.commands import BOMB, LEFT, RIGHT, STAY, THROW, UP
from behave_bomberman.rules.pieces import EventKind
from rules_support import FLAME, FUSE, bomb_tiles, play, position, tile_of

NOW = 1 / 30


def burning(round):
    return sorted(map(round.board.tile, cells_of(round.burning)))


def test_a_bomb_explodes_after_its_fuse_and_burns_for_half_a_second():
    round = position("1....")
    play(round, 1, BOMB)
    play(round, FUSE - 1, RIGHT)
    assert not round.burning
    play(round, 1)
    assert burning(round) == [(1, 1), (2, 1)]
    play(round, FLAME - 1)
    assert round.burning
    play(round, 1)
    assert not round.burning


def test_a_player_has_only_so_many_bombs_and_gets_each_back():
    round = position("1.......", rules={"bombs": 2})
    play(round, 40, RIGHT | BOMB)
    assert bomb_tiles(round) == [(1, 1), (2, 1)]
    assert round.players[0].bombs_left == 0
    play(round, FUSE)
    assert round.players[0].bombs_left == 2


def test_flames_go_four_ways_as_far_as_their_reach_and_stop_at_solid_walls():
    round = position("1....", "..#..", ".....", ".....", bombs=[{"at": [3, 3], "reach": 2, "fuse": NOW}])
    play(round, 1)
    assert burning(round) == [(1, 3), (2, 3), (3, 3), (3, 4), (4, 3), (5, 3)]


@pytest.mark.parametrize(("through", "left"), [(False, "#..+.#"), (True, "#....#")])
def test_flames_break_the_first_brick_unless_set_to_pass_through(through, left):
    bombs = [{"at": [1, 1], "reach": 3, "fuse": NOW}]
    round = position(".++.", "###1", bombs=bombs, rules={"flames_through_bricks": through})
    play(round, 1)
    assert ((4, 1) in burning(round)) == through
    play(round, FLAME)
    assert round.board.rows[1] == left


def test_a_crumbling_brick_still_stops_flames():
    bombs = [{"at": [2, 1], "fuse": NOW}, {"at": [1, 1], "reach": 5, "fuse": 0.3}]
    round = position("..+1", bombs=bombs, rules={"chain_reactions": False})
    play(round, 40)
    assert round.players[0].alive


def test_when_one_linked_brick_breaks_all_do():
    round = position(".%1%+%", bombs=[{"at": [1, 1], "fuse": NOW}])
    play(round, 1 + FLAME)
    assert round.board.rows[1] == "#....+.#"


@pytest.mark.parametrize(("chains", "left"), [(True, []), (False, [(2, 1), (3, 1)])])
def test_flames_set_off_other_bombs_at_once_unless_chains_are_off(chains, left):
    bombs = [{"at": [3, 1]}, {"at": [2, 1]}, {"at": [1, 1], "fuse": NOW}]
    round = position(".....1", bombs=bombs, rules={"chain_reactions": chains})
    play(round, 1)
    assert bomb_tiles(round) == left


def test_lingering_flames_kill_and_set_off_a_bomb_that_slides_in():
    round = position(
        "1..",
        "###",
        "...",
        flames=[{"at": [2, 1]}, {"at": [2, 3]}],
        bombs=[{"at": [1, 3], "sliding": "right"}],
    )
    kinds = [event.kind for event in play(round, 5, RIGHT)]
    assert kinds == [EventKind.BOMB_EXPLODED, EventKind.PLAYER_DIED]


def test_without_the_item_a_player_neither_kicks_nor_throws():
    round = position("1.....", bombs=[{"at": [2, 1]}])
    play(round, 20, RIGHT | THROW)
    assert (tile_of(round), bomb_tiles(round)) == ((1, 1), [(2, 1)])


@pytest.mark.parametrize(("row", "others"), [("1....+.", []), ("1....2.", []), ("1......", [{"at": [6, 1]}])])
def test_a_kicked_bomb_slides_until_a_wall_player_or_bomb_stops_it(row, others):
    round = position(row, bombs=[{"at": [2, 1]}, *others], rules={"can_kick": True})
    play(round, 1, RIGHT)
    play(round, 30)
    assert bomb_tiles(round)[0] == (5, 1)
    assert all(bomb.heading == STAY for bomb in round.bombs.values())


def test_a_kicked_bomb_slides_at_the_rules_speed_and_over_items():
    items = [{"at": [4, 1], "item": "gift"}]
    round = position(
        "1" + "." * 12, bombs=[{"at": [2, 1]}], items=items, rules={"can_kick": True, "slide_speed": 5}
    )
    play(round, 1, RIGHT)
    play(round, 29)
    assert bomb_tiles(round) == [(7, 1)]
    assert round.items


def test_a_bomb_against_a_wall_cannot_be_kicked():
    round = position("1.+", bombs=[{"at": [2, 1]}], rules={"can_kick": True})
    assert play(round, 10, RIGHT) == []


@pytest.mark.parametrize(
    ("row", "lands"),
    [("1......", 4), ("1#.....", 3), ("1.+....", 4), ("1..#...", 5), ("1.++...", 2), ("1.", 2), ("1##.", 1)],
)
def test_a_thrown_bomb_clears_one_wall_or_flies_three_tiles(row, lands):
    round = position(row, players=[{"can_throw": True, "facing": "right"}])
    play(round, 1, BOMB | THROW)
    play(round, 12)
    assert bomb_tiles(round) == [(lands, 1)]


@pytest.mark.parametrize("direction", [UP, LEFT])
def test_a_bomb_cannot_be_thrown_off_the_board(direction):
    round = position("1.", "..", rules={"can_throw": True})
    play(round, 1, BOMB | THROW | direction)
    assert bomb_tiles(round) == [(1, 1)]


def test_the_bomb_ahead_can_be_thrown_and_does_not_explode_in_the_air():
    round = position("1......", bombs=[{"at": [2, 1], "fuse": 0.1}], rules={"can_throw": True})
    play(round, 1, RIGHT | THROW)
    play(round, 11)
    assert not round.burning
    play(round, 1)
    assert burning(round) == [(4, 1), (5, 1), (6, 1)]


def test_a_thrown_bomb_bounces_off_one_that_was_laid_meanwhile():
    round = position("1..2.", rules={"can_throw": True})
    play(round, 1, BOMB | THROW | RIGHT, BOMB)
    play(round, 12)
    assert bomb_tiles(round) == [(3, 1), (4, 1)]
