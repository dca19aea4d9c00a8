import random

import pytest

from behave_studio.lab.bench.controls import controls_of
from behave_studio.lab.bench.keeping import keep_as_test
from behave_studio.lab.bench.observations import observe
from behave_studio.lab.bench.starting import bench_of_bot, bench_of_test
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.reader import read_scenarios
from behave_studio.lab.scenarios.runner import run_scenario
from behave_studio.language.diagnostics import BehaviourError
from bench_support import GUARD, host

ANN = {"ann": {"health": 3}}


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "guard.yaml").write_text(GUARD)
    return bench_of_bot(tmp_path / "guard.yaml", host)


def run_file(file):
    (scenario,) = read_scenarios(file, host, lambda _: host)
    return run_scenario(scenario, 0, Coverage())


def test_the_controls_suit_their_types_and_what_the_bot_uses_comes_first(bench):
    controls = controls_of(bench.bot.behaviour)
    senses = [(each.name, each.shape.kind, each.is_used) for each in controls.senses]
    assert senses == [
        ("intruder", "thing", True),
        ("noise", "number", True),  # only through a term
        ("weather", "choice", False),
        ("is_open", "flag", False),
    ]
    assert [(each.name, each.is_used) for each in controls.events] == [("alarm", True), ("dawn", False)]
    assert {each.name: each.can_last for each in controls.actions} == {
        "walk": True,
        "search": True,
        "shout": False,
    }


def test_what_was_done_by_hand_is_kept_as_a_readable_test_that_passes(bench, tmp_path):
    bench.change({"senses": {"noise": 7}})
    bench.change({"finish": {"search": {"gives": 2}}})
    bench.change({"senses": {"noise": 0}, "send": [{"alarm": {"who": ANN}}]})
    bench.advance_to(1.5)
    result = keep_as_test(bench, "answers: noise", tmp_path / "a.test.yaml")
    assert not result.failures
    assert (tmp_path / "a.test.yaml").read_text() == KEPT
    (tmp_path / "guard.yaml").write_text(GUARD.replace("after: 1s", "after: 2s"))
    assert "patrol" in run_file(tmp_path / "a.test.yaml").failures[0].message


KEPT = """\
format: 1
host: museum
tests:
  "answers: noise":
    bot: guard.yaml
    senses: {intruder: none, noise: 0}
    steps:
      - at: 0s
        expect: {state: patrol, running: walk}
      - at: 0.1s
        senses: {noise: 7}
        expect: {state: look, running: search}
      - at: 0.2s
        finish: {search: {gives: 2}}
        expect: {state: look, runs: search, memory: {clues: 2}}
      - at: 0.3s
        senses: {noise: 0}
        send:
          - alarm: {who: {ann: {health: 3}}}
        expect: {state: chase, runs: shout}
      - at: 0.4s
        expect: {state: chase}
      - at: 1.3s
        expect: {state: patrol, running: walk}
      - at: 1.5s
        expect: {state: patrol, running: walk}
    duration: 1.5s
"""


def test_finishing_an_action_ends_it_once(bench):
    bench.change({"finish": {"walk": "success"}})
    bench.advance_to(1)
    assert bench.frame.memory["laps"] == 1
    assert observe(bench.frame).running == ("walk",)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"senses": {"noise": "loud"}}, "number"),
        ({"senses": {"nose": 1}}, "did you mean `noise`"),
        ({"send": [{"alarm": {"what": 1}}]}, "no field called `what`"),
        ({"finish": {"shout": "failure"}}, "always ends at once"),
        ({"finish": {"walk": "running"}}, "success"),
    ],
)
def test_a_wrong_change_is_refused_and_no_time_passes(bench, step, words):
    with pytest.raises(ValueError, match=words):
        bench.change(step)
    assert (bench.time, len(bench.steps)) == (0, 1)


def test_a_step_can_be_taken_back_and_starting_over_keeps_the_senses(bench):
    bench.advance_to(0.5)
    bench.change({"senses": {"noise": 7}})
    bench.change({"send": ["alarm"]})
    bench.take_back()
    assert (bench.time, observe(bench.frame).states) == (0.6, ("look",))
    bench.start_over()
    assert (bench.time, len(bench.steps), bench.in_force("senses")["noise"]) == (0, 1, 7)


def test_a_failing_test_opens_at_its_failure_with_later_steps_to_come(bench, tmp_path):
    (file := tmp_path / "a.test.yaml").write_text("""\
bot: guard.yaml
tests:
  stays calm:
    senses: {noise: 0, intruder: none}
    steps:
      - {at: 250ms, senses: {noise: 9}, expect: {state: patrol}}
      - {at: 1s, send: alarm}
""")
    opened = bench_of_test(run_file(file))
    assert (opened.time, observe(opened.frame).states) == (0.25, ("look",))
    opened.advance_to(1)
    assert observe(opened.frame).states == ("chase",)


def test_a_test_cannot_finish_an_action_that_the_host_lacks(bench, tmp_path):
    (file := tmp_path / "a.test.yaml").write_text(
        "bot: guard.yaml\ntests:\n  a:\n    steps: [{at: 1s, finish: {wakl: success}, expect: survives}]\n"
    )
    with pytest.raises(BehaviourError, match="did you mean `walk`"):
        run_file(file)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_by_hand_the_kept_test_passes(bench, tmp_path, seed):
    changes = [
        *({"senses": {"noise": level}} for level in (0, 7.5, 1e-7)),
        *({"senses": {"intruder": who}} for who in ("none", ANN, {"no: one #": {"health": 9}})),
        *({"finish": {name: "failure"}} for name in ("walk", "search")),
        {"finish": {"walk": "success", "search": {"gives": 4}}},
        *({"actions": {"walk": result}} for result in ("success", "running")),
        {"send": [{"alarm": {"who": ANN}}]},
    ]
    chance = random.Random(seed)
    for _ in range(20):
        bench.change(chance.choice(changes))
        bench.advance_to(bench.time + chance.choice([0, 0, 0.3, 1.2]))
    assert not keep_as_test(bench, "anything", tmp_path / "a.test.yaml").failures
