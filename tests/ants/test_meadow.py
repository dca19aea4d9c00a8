import math
from itertools import combinations
from random import Random

import numpy as np
import pytest

from behave_ants.game import AntsGame
from behave_studio.plugin import PositionError, Setup, Source

GAME = AntsGame()
COLONY = 0


def world_of(*ants, **more):
    return GAME.position({"ants": [{"at": ant} if isinstance(ant, list) else ant for ant in ants], **more}, 0)


def level_of(text, seed=0):
    names = ("ant", "spider", "colony", "human")
    return GAME.new_world(Setup(names, seed, Source("l.yaml", text), Source("r.yaml", "spider_return: 1s")))


def wait(world, ticks):
    for _ in range(ticks):
        world.step({})


def heard(world, bots):
    return {actor: [name for name, _ in events] for actor, events in world.turns(bots) if events}


def test_a_velocity_holds_until_the_next_command_and_a_load_slows_it():
    world = world_of([20, 20], {"at": [20, 30], "carrying": "leaf"})
    world.step({1: [100, 0], 2: [100, 0]})
    wait(world, 59)
    world.step({1: [0, 0], 2: [0, 0]})
    wait(world, 60)
    assert world.snapshot().ants.positions[:, 0] == pytest.approx([24, 23], abs=0.01)


def test_nothing_walks_into_a_rock_or_off_the_edge():
    rocks = [{"at": [12, 12], "radius": 3}, {"at": [20, 12], "radius": 2}]
    world = world_of(*[[16, 12]] * 40, size=[25, 25], nest={"at": [2, 22], "radius": 1}, rocks=rocks)
    random = Random(0)
    for _ in range(8):
        world.step({id: [random.randint(-70, 70), random.randint(-70, 70)] for id in range(1, 41)})
        for _ in range(40):
            world.step({})
            positions = world.snapshot().ants.positions
            assert 0 < positions.min() <= positions.max() < 25
            assert all(np.hypot(*(positions - rock["at"]).T).min() > rock["radius"] for rock in rocks)


def test_a_heap_of_ants_spreads_out_and_then_stands_still():
    world = world_of(*[[30, 20]] * 20)
    wait(world, 240)
    before = world.snapshot().ants.positions
    wait(world, 30)
    assert min(math.dist(*pair) for pair in combinations(before, 2)) > 1
    assert abs(world.snapshot().ants.positions - before).max() < 0.2


def test_ants_that_meet_head_on_step_round_each_other():
    world, gaps = world_of([26, 20], [34, 20]), []
    world.step({1: [100, 0], 2: [-100, 0]})
    for _ in range(180):
        world.step({})
        gaps.append(math.dist(*world.snapshot().ants.positions))
    (first, _), (second, _) = world.snapshot().ants.positions
    assert (min(gaps) > 0.7, first > 34, second < 26) == (True, True, True)


def test_the_last_piece_of_a_leaf_goes_to_one_ant_within_reach():
    world = world_of([40, 20], [31, 20], [29, 20], leaves=[{"at": [30, 20], "pieces": 1}])
    world.step({id: [0, 0, ["take", 1]] for id in (3, 2, 1)})
    assert (world.snapshot().ants.loads.tolist(), world.snapshot().leaves) == ([0, 1, 0], ())


def test_food_counts_only_in_the_nest_and_the_colony_shares_the_win():
    world = world_of({"at": [30, 20], "carrying": "leaf"}, {"at": [10, 10], "carrying": "body"}, goal=5)
    world.step({1: [0, 0, ["unload"]], 2: [0, 0, ["unload"]]})
    assert (world.result().winners, world.result().counters[0]["food"]) == ({0, 2}, 5)


def test_spiders_win_when_time_runs_out():
    world = world_of([10, 10], rules={"round_time": "500ms"})
    wait(world, 29)
    assert world.result() is None
    wait(world, 1)
    assert world.result().winners == {1}


def test_bites_take_time_and_spiders_win_with_the_last_ant():
    world = world_of([20, 20], spiders=[{"at": [21, 20]}])
    while world.result() is None:
        world.step({2: [0, 0, ["bite", 1]]})
    assert (world.tick, world.result().winner, world.result().notable) == (49, 1, ((0, "wiped out"),))


def test_an_alarm_reaches_the_other_ants_in_earshot_once_a_second():
    world, bots = world_of([20, 20], [31, 20], [33, 20], spiders=[{"at": [18, 20]}]), {1, 2, 3}
    heard(world, bots)
    world.step({1: [0, 0, ["alarm", 4]]})
    ((hearer, [(name, fields)]),) = [turn for turn in world.turns(bots) if turn.events]
    assert (hearer, name, str(fields["where"]), str(fields["spider"])) == (
        2,
        "alarm",
        "(18.0, 20.0)",
        "spider 4",
    )
    world.step({1: [0, 0, ["alarm", 4]]})
    assert heard(world, bots) == {}


def test_the_colony_keeps_its_defenders_and_then_calls_the_nearest_unladen_ants():
    laden, veteran = {"at": [10, 10], "carrying": "leaf"}, {"at": [50, 30], "defending": True}
    world, bots = world_of(laden, [30, 10], [20, 10], veteran), {1, 2, 3, 4}
    heard(world, bots)
    world.step({COLONY: [0, 0, ["defend", 2]]})
    assert world.snapshot().ants.defending.tolist() == [False, False, True, True]
    assert heard(world, bots) == {3: ["orders"]}


def test_scent_stays_on_its_tile_and_fades():
    world = world_of([21, 7], rules={"scent_time": "5s"})
    world.step({1: [0, 0, ["mark"]]})
    wait(world, 15)
    before = world.snapshot()
    wait(world, 60)
    assert np.argwhere(before.scent).tolist() == [[3, 10]]
    assert not world.snapshot().scent.any()


def test_a_person_drops_things_and_those_off_the_meadow_land_on_it():
    world = level_of("{ants: 1, spiders: 0, leaves: 0}")
    (person,) = (actor.id for actor in world.actors() if actor.seat == 3)
    for command in (("leaf", 30, 20), None, ("spider", 900, -5)):
        world.step({person: command})
    snapshot = world.snapshot()
    assert [(each.x, each.y) for each in (*snapshot.leaves, *snapshot.spiders)] == [(30, 20), (59.5, 0.5)]
    assert [actor.seat for actor in world.actors()] == [0, 2, 3, 1]


def test_the_seed_decides_the_round():
    first, again, other = (level_of("ants: 3", seed).state_hash() for seed in (1, 1, 2))
    assert first == again != other


def test_a_mistake_in_a_position_is_named():
    with pytest.raises(PositionError, match=r"ants\[0\].at: this is outside the meadow"):
        world_of([99, 5])
    with pytest.raises(PositionError, match="did you mean `carrying`"):
        world_of({"at": [5, 5], "carying": "leaf"})


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"ants": []}, "this should be at least 1 item long"),
        ({"ants": "3"}, "this should be a list"),
        ({"ants": [{"at": ["14", "5", "10"]}]}, "this should be at most 2 items long"),
        ({"ants": [{"at": ["14,5", "10"]}]}, "numbers take a point, not a comma"),
        ({"ants": [{"att": [5, 5]}]}, "there is no such key"),
        ({"ants": [{"at": [5, 5], "defending": "maybe"}]}, "this should be true or false"),
        ({"ants": [{"at": [5, 5], "carrying": "Leaf"}]}, "this should be `nothing`, `leaf` or `body`"),
    ],
)
def test_one_slip_in_a_position_is_one_mistake_in_a_designers_words(position, message):
    with pytest.raises(PositionError) as refusal:
        GAME.position(position, 0)
    assert [mistake.message for mistake in refusal.value.mistakes] == [message]
