import json
from itertools import pairwise

import pytest

from behave_bomberman.rules.commands import BOMB, RIGHT, THROW
from behave_bomberman.rules.match import result_of
from behave_bomberman.rules.pieces import EventKind
from behave_bomberman.rules.snapshot import take_snapshot
from behave_studio.match.game import WrongCallError
from rules_support import FLAME, FUSE, fresh_round, play, position


def result(round):
    return result_of(round, round.outcome)


def test_the_last_one_alive_wins_and_gets_the_kill():
    round = position("1..2", bombs=[{"at": [3, 1], "owner": 1, "fuse": 1}])
    play(round, 40)
    assert (result(round).winner, result(round).drawn, result(round).notable) == (0, frozenset(), ())
    assert [list(counters.items()) for counters in result(round).counters] == [
        [("kills", kills), ("self_kills", 0), ("items", 0), ("bombs", 0), ("survival_seconds", 1)]
        for kills in (1, 0)
    ]


def test_dying_in_ones_own_flames_is_a_notable_self_kill_even_in_anothers_chain():
    round = position("1...2", bombs=[{"at": [2, 1], "owner": 2, "fuse": 1}])
    play(round, 30, BOMB)
    assert result(round).notable == ((0, "self-kill"),)
    assert [(c["kills"], c["self_kills"], c["bombs"]) for c in result(round).counters] == [
        (0, 1, 1),
        (0, 0, 0),
    ]


def test_the_last_to_die_together_share_a_draw():
    round = position("1.2.3", bombs=[{"at": [2, 1], "fuse": 1}], flames=[{"at": [5, 1]}])
    play(round, 30)
    assert (result(round).winner, result(round).drawn) == (None, {0, 1})


def test_time_out_is_a_draw_among_the_living():
    round = position("1.2.3", time=179, flames=[{"at": [1, 1]}], rules={"sudden_death": "off"})
    play(round, 29)
    assert round.outcome is None
    play(round, 1)
    assert (result(round).winner, result(round).drawn) == (None, {1, 2})


def test_after_the_end_bombs_play_out_but_the_result_stands():
    round = position("1.2", flames=[{"at": [3, 1]}])
    play(round, 1, BOMB)
    first = result(round)
    play(round, FUSE + FLAME, RIGHT | BOMB)
    assert result(round) == first
    assert round.players[0].alive
    assert not round.bombs


@pytest.mark.parametrize("seed", range(4))
def test_sudden_death_spirals_in_from_the_edge_and_crushes_all_in_its_way(seed):
    pieces = {"bombs": [{"at": [1, 1], "fuse": 99, "owner": 1}], "items": [{"at": [2, 1], "item": "kick"}]}
    round = position("..?..", ".....", "..1..", ".....", ".....", time=119, seed=seed, **pieces)
    assert play(round, 29) == []
    assert [event.kind for event in play(round, 1)][:2] == [EventKind.SUDDEN_DEATH, EventKind.WALL_CLOSED]
    closed = [round.board.tile(e.cell) for e in play(round, 60 * 30) if e.kind == EventKind.WALL_CLOSED]
    assert len(closed) == 24
    assert all(abs(ax - bx) + abs(ay - by) == 1 for (ax, ay), (bx, by) in pairwise(closed))
    assert not (round.living or round.bombs or round.items or round.buried or round.players[0].bombs_out)
    assert not round.players[0].killed_self


def test_a_match_carries_wins_and_opens_gifts_in_the_next_round():
    first = position("1..2", items=[{"at": [1, 1], "item": "gift"}], flames=[{"at": [4, 1]}])
    play(first, 1)
    carried = json.loads(json.dumps(result(first).carried))
    second = fresh_round(seats=2, rules="items: {reach: 1, gift: 1}", carried=carried)
    assert second.number == 2
    assert [(p.wins, p.reach, p.gifts) for p in second.players] == [(1, 2, 0), (0, 1, 0)]


def test_a_gift_improves_a_random_ability():
    carried = {"rounds": 1, "wins": [1, 0], "gifts": [1, 0]}
    players = [fresh_round(seats=2, seed=seed, carried=carried).players[0] for seed in range(30)]
    assert len({(p.speed, p.reach, p.bombs, p.can_kick, p.can_throw) for p in players}) == 5


@pytest.mark.parametrize("carried", ["wins", {"rounds": 1, "wins": [1], "gifts": [0]}])
def test_a_standing_from_another_match_is_refused(carried):
    with pytest.raises(WrongCallError, match="carried over"):
        fresh_round(carried=carried)


def test_a_snapshot_keeps_its_moment_and_shows_what_is_under_way():
    rules = {"can_throw": True, "sudden_death": 2}
    round = position("1.....", "+.2..3", bombs=[{"at": [2, 2], "fuse": 0.1}], rules=rules)
    play(round, 1, BOMB | THROW | RIGHT)
    play(round, 6)
    shot = take_snapshot(round)
    play(round, 100)
    assert [(bomb.x, bomb.flight) for bomb in shot.bombs] == [(2.5, 0.5)]
    assert shot.crumbling == (((1, 2), pytest.approx(4 / FLAME)),)
    assert shot.rows[2] == "#+.....#"
    assert shot.blasts[0].tiles == ((2, 1), (2, 2), (3, 2))
    assert [player.dead_for for player in shot.players] == [None, 4 / 30, None]
    assert [seconds for _, seconds in shot.closing] == [53 / 30]
