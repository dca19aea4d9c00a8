import pytest

from behave_bomberman.rules.commands import BOMB, DOWN, LEFT, RIGHT, STAY, TO_CENTRE, UP
from behave_bomberman.rules.simulation import step
from behave_bomberman.rules.units import TILE
from rules_support import play, position, tile_of


def travelled(round, seat=0):
    return (tile_of(round, seat)[0] - 1) * TILE + round.players[seat].dx


def test_a_player_walks_four_tiles_a_second():
    round = position("1.......")
    play(round, 30, RIGHT)
    assert travelled(round) == 4 * TILE


@pytest.mark.parametrize("wall", "#+?%")
def test_every_kind_of_wall_stops_a_player_on_the_centre_before_it(wall):
    round = position(f"1.{wall}.")
    play(round, 30, RIGHT)
    assert travelled(round) == TILE
    assert not round.players[0].moving


def test_a_player_can_step_off_a_new_bomb_but_not_back_on():
    round = position("1...")
    play(round, 1, BOMB)
    play(round, 10, RIGHT)
    play(round, 20, LEFT)
    assert travelled(round) == TILE


def test_a_player_can_reverse_between_two_tiles():
    round = position("1...")
    play(round, 3, RIGHT)
    play(round, 1, LEFT)
    assert travelled(round) == 2 * round.players[0].speed


@pytest.mark.parametrize("ticks", [10, 12, 14, 15, 16, 18, 20])
def test_turning_early_or_late_slides_the_player_into_the_corridor(ticks):
    round = position("1....", "##.##", "##.##")
    play(round, ticks, RIGHT)
    play(round, 30, DOWN)
    assert tile_of(round) == (3, 3)


def test_rounding_a_corner_costs_no_distance():
    round = position("1....", "##.##", "##.##")
    play(round, 13, RIGHT)
    play(round, 17, DOWN)
    assert tile_of(round) == (3, 3)
    assert round.players[0].centred


def test_facing_the_middle_of_a_wall_does_not_slide():
    round = position("1....", "##.##")
    play(round, 8, RIGHT)
    before = travelled(round)
    play(round, 10, DOWN)
    assert travelled(round) == before


@pytest.mark.parametrize("speed", [0.5, 1, 3.35, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 14])
def test_stopping_on_every_centre_is_exactly_as_fast_as_walking_through(speed):
    round = position("1" + "." * 12, "2" + "." * 12, rules={"speed": speed})
    centres = []
    while travelled(round, 1) < 10 * TILE:
        step(round, {0: RIGHT | TO_CENTRE, 1: RIGHT})
        assert travelled(round, 0) + round.players[0].carry == travelled(round, 1)
        if round.players[0].centred:
            centres.append(tile_of(round)[0])
    assert centres == list(range(2, 12))


def test_distance_given_up_at_a_centre_cannot_be_saved_for_later():
    round = position("1...")
    play(round, 8, RIGHT | TO_CENTRE)
    assert round.players[0].carry
    play(round, 1, STAY)
    play(round, 1, RIGHT)
    assert travelled(round) == TILE + round.players[0].speed


def test_players_pass_through_each_other():
    round = position("1..2")
    play(round, 30, RIGHT, LEFT)
    assert (tile_of(round, 0), tile_of(round, 1)) == ((4, 1), (1, 1))


@pytest.mark.parametrize("row", ["1.2", "1..2"])
def test_players_can_be_set_to_block_each_other(row):
    round = position(row, rules={"players_block": True})
    play(round, 30, RIGHT, LEFT)
    assert tile_of(round, 0) < tile_of(round, 1)


@pytest.mark.parametrize("command", [5, -1, 128, "up", None, [UP], 1.0])
def test_a_command_that_does_not_exist_is_refused_before_anything_changes(command):
    round = position("1.")
    with pytest.raises(ValueError, match="not a Bomberman command"):
        step(round, {0: command})
    assert round.tick == 0
