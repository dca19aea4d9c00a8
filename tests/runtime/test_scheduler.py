import json
import math
import weakref
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio import Scheduler

FPS = 60


def crowd(keys, budget=None, rate=10, **options):
    scheduler = Scheduler(budget, **options)
    for key in keys:
        scheduler.add(key, rate=rate)
    return scheduler


def play(scheduler, seconds, start=0):
    return [scheduler.due(start + frame / FPS) for frame in range(round(seconds * FPS))]


def tally(frames):
    return Counter(key for frame in frames for key in frame)


@settings(max_examples=25)
@given(st.lists(st.floats(0.3, 100), min_size=1, max_size=4), st.floats(-1e4, 1e4))
def test_each_keeps_its_rate_up_to_one_decision_a_frame(rates, start):
    scheduler = Scheduler()
    for key, rate in enumerate(rates):
        scheduler.add(key, rate=rate)
    counts = tally(play(scheduler, 5, start)[1:])
    for key, rate in enumerate(rates):
        assert counts[key] == pytest.approx(min(rate, FPS) * (5 - 1 / FPS), abs=1.01)


@pytest.mark.parametrize(("size", "rate"), [(60, 10), (500, 10), (500, 7), (333, 1)])
def test_those_added_together_are_spread_evenly_over_frames(size, rate):
    for frame in play(crowd(range(size), rate=rate), 1)[1:]:
        assert len(frame) == pytest.approx(size * rate / FPS, abs=3)


def test_the_rate_falls_from_near_to_far_and_distance_is_asked_once_a_decision():
    asked = Counter()

    def distance(key):
        asked[key] += 1
        return key

    counts = tally(play(crowd([0, 10, 20, 30, math.inf], distance=distance, near=10, far=30), 20))
    assert [counts[key] for key in sorted(counts)] == pytest.approx([200, 200, 125, 50, 50], abs=2)
    assert asked == counts


def test_a_far_crowd_is_spread_over_its_longer_period():
    for frame in play(crowd(range(480), distance=lambda key: 99, far=50), 2)[7:]:
        assert len(frame) == pytest.approx(20, abs=3)


def test_under_overload_the_budget_is_used_in_full_and_shared_by_priority():
    scheduler = Scheduler(5)
    for key in range(90):
        scheduler.add(key, rate=60, priority=(1, 2, 4)[key % 3])
    frames = play(scheduler, 10)[1:]
    assert {len(frame) for frame in frames} == {5}
    low, middle, high = (sum(key % 3 == kind for frame in frames for key in frame) for kind in range(3))
    assert (middle / low, high / low) == pytest.approx((2, 4), rel=0.15)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from([0.5, 1, 3]), st.booleans(), st.booleans()), min_size=1, max_size=10),
    st.integers(1, 4),
)
def test_nobody_waits_past_the_bound_however_others_are_woken_or_changed(members, budget):
    scheduler = Scheduler(budget)
    for key, (priority, _, _) in enumerate(members):
        scheduler.add(key, rate=1000, priority=priority)
    total = sum(priority for priority, _, _ in members)
    last = dict.fromkeys(range(len(members)), 0)
    for frame in range(150):
        chosen = scheduler.due(frame / FPS)
        assert len(set(chosen)) == len(chosen) <= budget
        last.update(dict.fromkeys(chosen, frame))
        for key, (priority, woken, changed) in enumerate(members):
            assert frame - last[key] < math.ceil(2 * (len(members) + total / priority) / budget)
            if woken:
                scheduler.wake(key)
            if changed:
                scheduler.add(key, rate=1000 + frame, priority=priority)


def test_a_woken_agent_goes_ahead_of_the_queue_once():
    scheduler = crowd(range(100), budget=2, rate=60)
    scheduler.add("sleeper", rate=0.001)
    play(scheduler, 1)
    scheduler.wake("sleeper")
    scheduler.wake("sleeper")
    frames = play(scheduler, 1, start=1)
    assert "sleeper" in frames[0]
    assert tally(frames)["sleeper"] == 1


def test_waking_a_crowd_does_not_bunch_it_up():
    calm, alarmed = crowd(range(60)), crowd(range(60))
    for key in range(60):
        alarmed.wake(key)
    frames = play(alarmed, 1)
    assert sorted(frames[0]) == list(range(60))
    assert frames[1:] == play(calm, 1)[1:]


def test_a_long_pause_brings_no_burst():
    scheduler = crowd(range(120))
    play(scheduler, 1)
    for frame in play(scheduler, 1, start=500.123):
        assert len(frame) == pytest.approx(20, abs=3)


def test_a_game_of_slow_turns_is_not_taken_for_a_pause():
    scheduler = crowd("abc", rate=1)
    assert [sorted(scheduler.due(turn * 5)) for turn in range(4)][1:] == [["a", "b", "c"]] * 3


def test_decisions_missed_under_overload_are_not_made_up():
    scheduler = crowd(range(200), budget=2, rate=5)
    play(scheduler, 3)
    for key in range(1, 200):
        scheduler.remove(key)
    assert tally(play(scheduler, 1, start=3))[0] <= 6


def test_adding_again_changes_the_rate_at_once_and_keeps_progress():
    scheduler = crowd("a", rate=0.01)
    play(scheduler, 1)
    times = []
    for frame in range(FPS, 2 * FPS):
        scheduler.add("a", rate=10)
        times += [frame for _ in scheduler.due(frame / FPS)]
    assert len(times) == 10
    assert {later - earlier for earlier, later in pairwise(times)} == {6}


def test_a_raised_priority_counts_for_one_that_already_waits():
    scheduler = crowd(range(10), budget=1, rate=60)
    scheduler.add("late", rate=60, priority=0.001)
    assert "late" not in tally(play(scheduler, 1))
    scheduler.add("late", rate=60, priority=1000)
    assert "late" in tally(play(scheduler, 0.2, start=1))


def test_agents_can_be_removed_while_the_result_is_walked():
    scheduler = crowd(range(30))
    removed = []
    for frame in range(FPS):
        for key in scheduler.due(frame / FPS):
            scheduler.wake(key)
            scheduler.remove(key)
            removed.append(key)
    assert sorted(removed) == list(range(30))


def test_removed_keys_do_not_pile_up():
    class Key:
        pass

    scheduler, alive = crowd("a"), weakref.WeakSet()
    for _ in range(200):
        alive.add(key := Key())
        scheduler.add(key, rate=0.001)
        scheduler.remove(key)
    assert len(alive) <= 4


def test_the_order_depends_on_neither_the_hash_nor_the_order_of_keys():
    def order(keys):
        scheduler = crowd(keys, budget=3)
        for key in keys[::3]:
            scheduler.wake(key)
        return [[keys.index(key) for key in frame] for frame in play(scheduler, 1)]

    assert order(list(range(40))) == order([object() for _ in range(40)])


def test_an_agent_outlasts_a_fault_in_distance():
    answers = iter([math.nan])
    scheduler = crowd("a", distance=lambda key: next(answers, 0), far=9)
    with pytest.raises(ValueError, match="gave nan for 'a'"):
        scheduler.due(0)
    assert scheduler.due(0.01) == ["a"]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: Scheduler(0), "budget"),
        (lambda: Scheduler(0.004), "budget"),
        (lambda: Scheduler(distance=3), "distance"),
        (lambda: Scheduler(near=5, far=2), "near"),
        (lambda: Scheduler(far=math.nan), "far"),
        (lambda: Scheduler(slowest=0), "slowest"),
        (lambda: Scheduler().add("a", rate=0), "rate"),
        (lambda: Scheduler().add("a", rate="10"), "rate"),
        (lambda: Scheduler().add("a", priority=math.inf), "priority"),
        (lambda: Scheduler().due(math.nan), "now"),
        (lambda: list(map(Scheduler().due, [2, 1])), "now"),
    ],
)
def test_a_bad_argument_is_named(call, named):
    with pytest.raises(ValueError, match=f"`{named}`"):
        call()


@pytest.mark.parametrize("call", [Scheduler.wake, Scheduler.remove])
def test_an_unknown_key_is_refused(call):
    with pytest.raises(KeyError, match="'ghost' is not in the scheduler"):
        call(Scheduler(), "ghost")


@pytest.mark.parametrize("budget", [2, None])
def test_a_restored_scheduler_gives_the_same_turns(budget):
    options = {"distance": float, "near": 5, "far": 15}
    first, second = crowd(range(20), budget, **options), crowd(["stale"], budget, **options)
    for frame in range(600, 637):
        first.due(frame / FPS)
    first.wake(7)
    second.restore(json.loads(json.dumps(first.save())))
    for each in (first, second):
        each.add(20)
    for frame in range(637, 700):
        assert second.due(frame / FPS) == first.due(frame / FPS)


def test_what_cannot_be_saved_or_restored_is_refused_and_changes_nothing():
    scheduler = crowd("ab")
    before = scheduler.save()
    with pytest.raises(ValueError, match=r"members.*greater than 0"):
        scheduler.restore(before | {"members": [["a", 0, 1, 0, 0, 1, None]]})
    assert scheduler.save() == before
    with pytest.raises(ValueError, match="whole numbers or text"):
        crowd([(1, 2)]).save()


def test_the_frozen_sample_gives_the_turns_that_it_always_did():
    scheduler = Scheduler(1)
    scheduler.restore(json.loads((Path(__file__).parents[1] / "frozen/saved-1-scheduler.json").read_bytes()))
    turns = [scheduler.due(frame / FPS) for frame in range(637, 647)]
    assert turns == [[7], [8], ["scout"], [7], ["guard"], [8], ["scout"], [8], ["scout"], ["guard"]]
