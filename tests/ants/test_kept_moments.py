"""A described meadow goes on exactly, and the game judges whether a creature can get away."""

import pytest

from behave_ants import host
from behave_ants.game import AntsGame
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.plugin import PositionError


@pytest.fixture(scope="module")
def described():
    """A position, and for each later tick its deciders, their commands and the meadow that followed."""
    match = Match(AntsGame(), take_seats(["ant", "spider", "colony"], host))
    while match.time < 7:
        match.step()
    position, course, step = match.world.describe(), [], match.world.step

    def noting_step(commands):
        happenings = step(commands)
        course.append((commands, match.world.describe() if len(course) % 100 == 99 else None))
        return happenings

    match.world.step = noting_step
    for _ in range(300):
        match.step()
    return position, course


def test_a_described_meadow_gives_the_same_turns_and_ends_the_same(described):
    position, course = described
    world = AntsGame().position(position, seed=99)
    for commands, then in course:
        assert [turn.actor for turn in world.turns([actor.id for actor in world.actors()])] == list(commands)
        world.step(commands)
        if then:
            assert world.describe() | {"hidden": ""} == then | {"hidden": ""}
    assert len(then["ants"]) < len(position["ants"])


def test_an_edit_wins_over_the_exact_numbers(described):
    position = described[0] | {"ants": [described[0]["ants"][0] | {"at": (5, 5)}], "scent_map": ""}
    match = Match(AntsGame(), take_seats(["ant", "spider", "colony"], host), position=position)
    again = match.world.describe()
    assert ([ant["at"] for ant in again["ants"]], "scent_map" in again) == ([(5, 5)], False)
    for _ in range(30):
        match.step()
    assert match.decisions and not match.faults(0)


def test_damaged_exact_numbers_are_refused(described):
    with pytest.raises(PositionError, match="`hidden` is damaged"):
        AntsGame().position(described[0] | {"hidden": described[0]["hidden"][:400]}, seed=0)


@pytest.mark.parametrize(
    ("ant", "spider_at", "can_escape"),
    [
        pytest.param({"at": (30, 20)}, (26, 20), True, id="a head start"),
        pytest.param({"at": (30, 20)}, (28, 20), False, id="too near"),
        pytest.param({"at": (30, 20), "carrying": "leaf"}, (26, 20), False, id="slowed by its load"),
        pytest.param({"at": (59, 39)}, (56, 36), False, id="cornered"),
        pytest.param({"at": (30, 20), "health": 9}, (29, 20), True, id="can take the bites"),
    ],
)
def test_an_ant_has_a_way_out_if_running_keeps_it_alive(ant, spider_at, can_escape):
    position = {"ants": [ant | {"velocity": (-2, 0)}], "spiders": [{"at": spider_at}]}
    assert AntsGame().position(position, seed=0).outlook(1) == (can_escape, "went towards spider 2")
