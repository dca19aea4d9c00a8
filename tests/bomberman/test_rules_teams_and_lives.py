from pathlib import Path

import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_bomberman.rules.match import result_of
from behave_bomberman.rules.pieces import EventKind
from behave_bomberman.rules.simulation import state_hash
from behave_studio import loads
from behave_studio.language.source import Source
from behave_studio.match.game import WrongCallError
from behave_studio.match.match import Match
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.seats import Seat
from rules_support import FLAME, flail, play, position

GAME = BombermanGame()
TWO_AND_ONE = [{"team": 1}, {"team": 1}, {"team": 2}]
GIANT = "params: {seat_lives: 3, seat_reach: 4}\npresets: {meek: {seat_lives: 2}}\ntree: {wait: 1s}"


def flame(x, owner=None, **more):
    return {"at": [x, 1], "owner": owner, **more}


def seated(*seats, rules="format: 1", **options):
    level, _ = GAME.stage(len(seats), None, None)
    return Match(GAME, seats, stage=(level, Source("rules.yaml", rules)), **options)


def test_a_team_wins_once_only_its_members_live_and_the_fallen_win_too():
    round = position("1.2.3", players=TWO_AND_ONE, flames=[flame(1, 3), flame(5, 2)])
    play(round, 1)
    result = result_of(round, round.outcome)
    assert (result.winners, result.carried["wins"]) == ({0, 1}, [1, 1, 0])
    assert [player.killed_by for player in round.players] == [2, None, 1]


def test_a_round_goes_on_while_two_teams_live_and_a_draw_is_shared_with_fallen_allies():
    round = position("1.2.3", players=TWO_AND_ONE, flames=[flame(1)], rules={"round_time": "1s"})
    play(round, 29)
    assert round.outcome is None
    play(round, 1)
    assert (round.outcome.winner, round.outcome.drawn) == (None, {0, 1, 2})


def test_killing_an_ally_is_counted_apart_from_kills():
    round = position("1.2.3", players=TWO_AND_ONE, flames=[flame(1, 2), flame(5, 2)])
    play(round, 1)
    counters = result_of(round, round.outcome).counters[1]
    assert (counters["kills"], counters["ally_kills"]) == (1, 1)


@pytest.mark.parametrize(("owners", "killer"), [([2], None), ([1], 0), ([2, 3], 2)])
def test_without_friendly_fire_only_an_allys_flames_are_harmless(owners, killer):
    flames = [flame(1, owner) for owner in owners]
    round = position("1.2.3", players=TWO_AND_ONE, flames=flames, rules={"friendly_fire": False})
    play(round, FLAME)
    assert (round.players[0].alive, round.players[0].killed_by) == (killer is None, killer)


def test_flames_take_one_life_and_the_next_only_after_the_safe_time():
    round = position("1.2", players=[{"lives": 2}], flames=[flame(1, 2, left="5s")])
    assert [(event.kind, event.seat, event.by) for event in play(round, 60)] == [(EventKind.LIFE_LOST, 0, 1)]
    assert (round.players[0].lives, round.players[1].kills) == (1, 0)
    assert [(event.kind, event.seat, event.by) for event in play(round, 1)] == [(EventKind.PLAYER_DIED, 0, 1)]
    assert (round.players[0].lives, round.players[1].kills) == (0, 1)


def test_a_closing_wall_takes_every_life_even_of_a_player_who_is_safe():
    rules = {"sudden_death": "0.1s", "round_time": "1s"}
    round = position("1", players=[{"lives": 3, "safe_for": "9s"}], rules=rules)
    play(round, 4)
    assert (round.players[0].alive, round.players[0].lives) == (False, 0)


def test_lives_are_part_of_the_hash():
    assert len({state_hash(position("1.2", players=[{"lives": lives}])) for lives in (1, 2, 3)}) == 3


def test_a_bot_starts_as_its_seat_params_say_unless_the_rules_overrule_it():
    giant = loads(GIANT, host)
    assert giant.warnings == ()
    seats = Seat(), Seat(giant), Seat(giant, "meek"), Seat(giant)

    def starts(rules):
        return [(each.lives, each.reach) for each in seated(*seats, rules=rules).world.round.players]

    assert starts("seats: {1: {reach: 2}, 4: {lives: 1}}") == [(1, 2), (3, 4), (2, 4), (1, 4)]
    assert starts("{seat_params: false, lives: 2}") == [(2, 1)] * 4


def test_the_frozen_rules_give_one_seat_its_own_abilities():
    rules = (Path(__file__).parents[1] / "frozen/bomberman-rules-1-lives.yaml").read_text(encoding="utf-8")
    round = seated(Seat(loads(GIANT, host)), Seat(), rules=rules).world.round
    starts = [(each.lives, each.reach, each.bombs, each.can_kick) for each in round.players]
    assert (starts, round.timing.safe) == ([(2, 1, 1, False), (4, 3, 2, True)], 45)


def test_the_frozen_recording_with_teams_and_lives_ends_as_it_always_did():
    replay = read_recording(Path(__file__).parents[1] / "frozen/recording-1-lives.jsonl").replay(0)
    assert replay.play_round().winners == {0, 1, 3}
    assert ([player.lives for player in replay.world.round.players], replay.message) == ([1, 1, 0, 1], None)


def test_a_seat_param_that_is_out_of_range_is_refused_by_name():
    with pytest.raises(WrongCallError, match=r"`seat_lives`: it should be greater than or equal to 1"):
        seated(Seat(), Seat(loads(GIANT.replace("3", "0"), host)))


def test_a_position_gives_the_match_its_teams():
    described = {"board": "#######\n#1.2.3#\n#######", "players": [{"team": 1}, {}, {"team": 1}]}
    assert seated(Seat(), Seat(), Seat(), position=described).teams == (1, 2, 1)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_played_a_team_wins_draws_or_loses_as_one(seed):
    rules = f"{{lives: 2, friendly_fire: {seed % 2 == 0}, sudden_death: 10s, round_time: 20s}}"
    round = seated(*[Seat()] * 4, rules=rules, teams=(1, 2, 1, 2), seed=seed).world.round
    for _ in flail(round, seed):
        assert all(player.alive == (player.lives > 0) for player in round.players)
    result = result_of(round, round.outcome)
    assert result.winners | result.drawn in ({0, 2}, {1, 3}, {0, 1, 2, 3})
