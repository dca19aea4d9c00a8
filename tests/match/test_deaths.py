import copy
import pickle

import pytest

from behave_ants.game import AntsGame
from behave_bomberman.game import BombermanGame
from behave_bomberman.rules.commands import BOMB, LEFT, RIGHT, THROW
from behave_studio.match.game import deaths_among
from behave_studio.plugin import Death, Happening
from rules_support import FUSE, walled


def test_a_death_is_still_the_pair_that_released_plug_ins_unpack():
    death = Death(3, "lava", killer=1, tile=(2, 5))
    kind, actor = death
    assert (kind, actor) == death == Happening("death", 3)
    for same in (copy.deepcopy(death), pickle.loads(pickle.dumps(death))):
        assert (same.actor, same.words, same.killer, same.tile) == (3, "died (lava)", 1, (2, 5))


def test_a_plain_death_has_an_unknown_cause():
    (death,) = deaths_among([Happening("bomb", 0), Happening("death", 1)])
    assert (death.actor, death.cause, death.words, death.killer) == (1, "unknown", "died", None)


def first_death(world, *commands):
    """Each of `commands` is for one step, and the last holds."""
    for tick in range(FUSE * 4):
        for death in deaths_among(world.step(commands[min(tick, len(commands) - 1)])):
            return death.actor, death.cause, death.words, death.killer, death.tile
    raise AssertionError("nobody died")


@pytest.mark.parametrize(
    ("row", "more", "commands", "expected"),
    [
        (
            "1.....2",
            {},
            [{0: BOMB}, {}],
            (0, "own bomb", "killed by its own bomb, which it laid at 0.0 s", 0, (1, 1)),
        ),
        (
            "1...2",
            {"time": 5, "rules": {"can_throw": True, "reach": 1}},
            [{0: BOMB | THROW | RIGHT}, {}],
            (1, "thrown bomb", "killed by a bomb that player 1 threw at 5.0 s", 0, (5, 1)),
        ),
        (
            "1......2",
            {"rules": {"can_kick": True}, "bombs": [{"at": [2, 1], "owner": 2}]},
            [{0: RIGHT}, {}],
            (1, "kicked bomb", "killed by its own bomb, which player 1 kicked at 0.0 s", 0, (8, 1)),
        ),
        (
            "1......2",
            {"bombs": [{"at": [7, 1], "owner": 1, "reach": 2}, {"at": [5, 1], "reach": 2, "fuse": 1}]},
            [{}],
            (1, "chain reaction", "killed by a bomb of player 1, set off early by another", 0, (8, 1)),
        ),
        (
            "1.....2",
            {"flames": [{"at": [6, 1], "owner": 1, "left": 5}]},
            [{1: LEFT}],
            (1, "enemy bomb", "walked into the flames of a bomb of player 1", 0, (6, 1)),
        ),
    ],
)
def test_bomberman_says_whose_bomb_it_was_and_what_was_done_to_it(row, more, commands, expected):
    world = BombermanGame().position({"board": walled(row), **more}, 0)
    assert first_death(world, *commands) == expected


def test_nobody_is_blamed_for_a_closing_wall():
    world = BombermanGame().position(
        {"board": walled("1.2"), "rules": {"sudden_death": 1, "round_time": 4}}, 0
    )
    assert first_death(world, {})[1:4] == ("closing wall", "crushed by a closing wall", None)


def test_an_ant_s_death_names_the_spider_and_the_load():
    position = {"ants": [{"at": [20, 20], "carrying": "leaf"}], "spiders": [{"at": [21, 20]}]}
    assert first_death(AntsGame().position(position, 0), {2: [0, 0, ["bite", 1]]}) == (
        1,
        "spider, while carrying",
        "bitten to death by spider 2 while it carried a leaf",
        2,
        (10, 10),
    )


def test_a_teammate_s_bomb_is_a_cause_of_its_own():
    players, bombs = [{"team": 1}, {"team": 1}, {"team": 2}], [{"at": [6, 1], "owner": 1, "reach": 1}]
    position = {"board": walled("1...2...3"), "players": players, "bombs": bombs}
    world = BombermanGame().position({**position, "rules": {"friendly_fire": True}}, 0)
    assert first_death(world, {})[:2] == (1, "ally's bomb")


def test_kicking_an_enemy_s_bomb_does_not_make_its_victim_the_killer():
    bombs = [{"at": [2, 1], "owner": 2, "reach": 3}]
    world = BombermanGame().position(
        {"board": walled("1..#2"), "rules": {"can_kick": True}, "bombs": bombs}, 0
    )
    assert first_death(world, {0: RIGHT}, {})[1:4] == (
        "enemy bomb",
        "killed by a bomb that it kicked at 0.0 s",
        1,
    )
