from behave_studio.explain.explanation import Explanation
from behave_studio.explain.summary import headline, summary
from behave_studio.runtime.probe import Probe
from runtime_support import Bot

SOLDIER = """
machine:
  interrupts: [{when: a, to: flee}]
  states:
    duty:
      transitions: [{on: ping, to: flee}, {on: success, to: flee}]
      regions:
        legs:
          states:
            walk: {transitions: [{on: [ping, noise], to: there}]}
            there: {final: success}
        arms:
          states:
            aim: {do: work, transitions: [{when: b, to: fire}, {to: fire, disabled: true}]}
            fire: {}
            load: {}
    flee: {transitions: [{when: not a, to: back}]}
"""


def frame_after(folder, *ticks):
    bot, frames = Bot(folder, SOLDIER), []
    Probe(bot.agent).attach(frames.append)
    for events, senses in (((), {}), *ticks):
        bot.tick(*events, **senses)
    return frames[-1]


def lines(frame):
    return [f"{line.subject}: {line.because}" for line in summary(frame)]


def test_the_headline_sets_regions_side_by_side_and_each_says_what_it_waits_for(tmp_path):
    frame = frame_after(tmp_path)
    assert headline(frame) == "is in duty > (legs > walk, arms > aim), and runs work"
    assert lines(frame)[-3:] == [
        "not there: no ping or noise event came",
        "runs work: it is in aim",
        "not fire: b is false",
    ]


def test_a_pick_that_lost_names_the_one_that_won(tmp_path):
    assert {
        "to there: on ping",
        "not flee: the way from walk to there leaves the same states, and lies further in",
    } <= set(lines(frame_after(tmp_path, (["ping"], {}))))


def test_back_says_where_it_led(tmp_path):
    frame = frame_after(tmp_path, ((), {"a": True}), ((), {"a": False}))
    assert lines(frame)[0] == "back to walk, aim: a is false"


def test_a_state_answers_for_its_own_region_and_a_result_for_the_regions_that_it_lacks(tmp_path):
    why = Explanation(frame_after(tmp_path, (["noise"], {})))
    duty, aim, load, legs = (why.family.named(name)[0] for name in ("duty", "aim", "load", "legs"))
    assert why.of(load).because == "it is in aim, and no transition leads here from there"
    assert why.of(legs).verdict == "active"
    assert why.of(duty.transitions[1]).because == "duty has not ended in success: it waits for arms"
    assert why.of(aim.transitions[1]).because == "it is disabled"
