import re
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio import steering
from behave_studio.steering import distance

STEP = 0.05
STILL = (0, 0)


def moved(position, velocity):
    return position[0] + velocity[0] * STEP, position[1] + velocity[1] * STEP


def track(start, velocity_at, steps=200):
    places = [start]
    for _ in range(steps):
        places.append(moved(places[-1], velocity_at(places[-1])))
    return places


def test_seeking_goes_straight_at_full_speed_and_fleeing_the_opposite_way():
    assert steering.seek((1, 1), (4, 5), 10) == pytest.approx((6, 8))
    assert steering.flee((1, 1), (4, 5), 10) == pytest.approx((-6, -8))


def test_on_top_of_the_point_a_seeker_stops_and_a_fleer_still_runs():
    assert steering.seek((1, 1), (1, 1), 3) == STILL
    assert distance(STILL, steering.flee((1, 1), (1, 1), 3)) == 3


def test_arriving_stops_on_a_target_that_seeking_overshoots():
    arriving = track((0, 0), lambda at: steering.arrive(at, (10.1, 0), 4, slowing=2))
    assert max(x for x, _ in arriving) <= 10.1
    assert arriving[-1] == pytest.approx((10.1, 0), abs=1e-3)
    assert max(x for x, _ in track((0, 0), lambda at: steering.seek(at, (10.1, 0), 4))) > 10.1


def test_pursuing_catches_a_crossing_target_sooner_than_seeking():
    def steps_to_catch(chase):
        hunter, target, steps = (0, 0), (10, -8), 0
        while distance(hunter, target) > 0.3:
            hunter, target, steps = moved(hunter, chase(hunter, target)), moved(target, (0, 3)), steps + 1
        return steps

    pursuing = steps_to_catch(lambda at, target: steering.pursue(at, target, (0, 3), 4, horizon=3))
    assert pursuing < 0.9 * steps_to_catch(lambda at, target: steering.seek(at, target, 4))


def test_wandering_keeps_its_speed_turns_gently_and_in_time_faces_every_way():
    random, heading, quarters = Random(1), STILL, set()
    for _ in range(500):
        before, heading = heading, steering.wander(heading, 1, random, turn=1)
        assert distance(STILL, heading) == pytest.approx(1)
        assert before == STILL or before[0] * heading[0] + before[1] * heading[1] > 0.7
        quarters.add((heading[0] > 0, heading[1] > 0))
    assert len(quarters) == 4


def test_a_path_that_ends_where_it_began_is_followed_in_order_to_its_end():
    loop = [(0, 0), (4, 0), (4, 4), (0, 0)]
    at, path, passed = (0, 0), loop, []
    for _ in range(200):
        velocity, rest = steering.follow_path(at, path, 3, reach=0.2)
        passed += [at] * (len(path) - len(rest))
        at, path = moved(at, velocity), rest
    assert [distance(*pair) <= 0.2 for pair in zip(passed, loop, strict=True)] == [True] * 4
    assert velocity == STILL


@settings(max_examples=25)
@given(aside=st.floats(-4, 4), radius=st.floats(0.5, 4))
def test_an_obstacle_is_passed_without_being_entered(aside, radius):
    def onward(at):
        return steering.avoid_obstacles(at, steering.seek(at, (20, 0), 4), [(10, aside, radius)], ahead=3)

    places = track((0, 0), onward)
    assert min(distance(at, (10, aside)) for at in places) > radius - 1e-6
    assert distance(places[-1], (20, 0)) < 0.3


def test_only_the_first_obstacle_on_the_course_counts():
    harmless = [(-3, 0, 1), (3, 2, 1), (9, 0, 1)]
    assert steering.avoid_obstacles((0, 0), (2, 0), harmless, ahead=5) == (2, 0)
    assert steering.avoid_obstacles((0, 0), (2, 0), [(5, -0.5, 1), (2, 0.5, 1)], ahead=5)[1] < 0


@pytest.mark.parametrize("scatter", [0.2, 8])
def test_a_flock_settles_at_its_spacing_from_a_heap_or_from_afar(scatter):
    random = Random(2)
    birds = [((random.uniform(0, scatter), random.uniform(0, scatter)), STILL) for _ in range(5)]
    for _ in range(300):
        turns = [steering.flock(b[0], (1, 0), [o for o in birds if o is not b], 3, spacing=1) for b in birds]
        birds = [(moved(at, velocity), velocity) for (at, _), velocity in zip(birds, turns, strict=True)]
    gaps = [distance(a, b) for (a, _), (b, _) in combinations(birds, 2)]
    assert 0.6 < min(gaps) < max(gaps) < 2.5


def test_a_bird_turns_the_way_its_neighbours_fly():
    neighbours = [((2, 0), (0, 3)), ((-2, 0), (0, 3))]
    assert steering.flock((0, 0), (1, 0), neighbours, 3, spacing=1) == pytest.approx((1, 1.5))


def test_the_manual_has_every_name_and_its_examples_run():
    page = (Path(__file__).parents[2] / "docs/spatial.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
    assert [name for name in steering.__all__ if f"`{name}" not in page] == []
