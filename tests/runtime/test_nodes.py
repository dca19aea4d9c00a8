from collections import Counter

import pytest

from behave_studio.language.kinds import KINDS, MODIFIERS
from behave_studio.runtime.build import LEAVES, PARENTS
from behave_studio.runtime.nodes.modifiers import DECORATORS
from runtime_support import FAILURE, RUNNING, SUCCESS


def test_the_runtime_has_every_kind_and_modifier_of_the_language_in_its_order():
    assert {*LEAVES, *PARENTS, "machine"} == {*KINDS, "action", "tree"}
    read_by_others = ("name", "disabled", "every", "score", "weight")
    assert [each.key for each in DECORATORS] == [key for key in MODIFIERS if key not in read_by_others]


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, kind in KINDS.items()
        if kind.has_argument or not kind.shape
        if not (kind.order or kind.loops)
    ],
)
def test_a_leaf_gives_exactly_the_results_that_its_kind_declares(make, name):
    kind = KINDS[name]
    argument = "a" if kind.has_condition else "1" if kind.has_argument else ""
    bot = make(f"tree: {{{name}: {argument}}}")
    seen = bot.statuses(2, a=False) + bot.statuses(2, a=True)
    assert ("S" in seen, "F" in seen, "R" in seen) == (kind.can_succeed, kind.can_fail, kind.keeps_running)


@pytest.mark.parametrize(
    ("node", "statuses"),
    [
        ("succeed", "SS"),
        ("fail", "FF"),
        ("idle", "RRR"),
        ("{check: time > 0}", "FS"),
        ("{log: hello}", "SS"),
        ("{wait: 2s}", "RRSRRS"),
        ("{wait: 0}", "SS"),
        ("{wait_until: time >= 2}", "RRSS"),
        ("[succeed, {wait: 1s}, {check: time < 2}]", "RSRF"),
        ("{selector: [fail, fail]}", "FF"),
        ("{parallel: [{wait: 1s}, {wait: 2s}]}", "RRS"),
        ("{parallel: [{wait: 1s}, {wait: 2s}], until: any}", "RS"),
        ("{parallel: [succeed, fail], until: any}", "F"),
        ("{if: time > 0, then: succeed}", "FS"),
    ],
)
def test_a_node_gives_these_results_a_second_apart(make, node, statuses):
    assert make(f"tree: {node}").statuses(len(statuses)) == statuses


def test_ten_ticks_of_a_tenth_make_a_second(make):
    assert make("tree: {wait: 1s}").statuses(11, dt=0.1) == "R" * 10 + "S"


def test_set_writes_in_the_order_written_and_clamps(make):
    bot = make("""
        memory: {m: 0, n: 0, low: {default: 1, min: 0, max: 2}}
        tree: {set: {n: 3, m: n + 1, low: m}}""")
    bot.tick()
    assert bot.agent.memory == {"m": 4, "n": 3, "low": 2}


def test_an_emitted_event_arrives_on_the_next_tick_only(make):
    bot = make("""
        events: [own]
        tree: [{if: time == 0, then: {emit: own}, else: succeed}, {check: event('own')}]""")
    assert bot.statuses(3) == "FSF"


def test_arguments_and_durations_are_worked_out_when_the_node_starts(make):
    bot = make("tree: {parallel: [{wait: x}, {work: {job: 'j{x}', ticks: x}}]}")
    assert bot.tick(x=2) == ["start j2"]
    assert (bot.logs(2, x=9), bot.status) == ([[], ["end j2"]], SUCCESS)


def test_a_sequence_resumes_at_its_running_child(make):
    assert make("tree: [{say: hi}, work]").logs(2) == [["hi", "start work"], []]


def test_a_reactive_sequence_halts_its_running_child_after_an_earlier_one_takes_over(make):
    bot = make(
        "tree: {sequence: [{if: a, then: {work: first}, else: succeed}, {work: later}], reactive: true}"
    )
    assert [bot.tick(), bot.tick(a=True)] == [["start later"], ["start first", "halt later"]]


@pytest.mark.parametrize(("reactive", "log"), [("true", ["start first", "halt later"]), ("false", [])])
def test_only_a_reactive_selector_lets_an_earlier_child_take_over(make, reactive, log):
    bot = make(f"tree: {{selector: [{{work: first, when: a}}, {{work: later}}], reactive: {reactive}}}")
    assert [bot.tick(), bot.tick(a=True)] == [["start later"], log]


def test_a_parallel_ticks_every_child_before_it_judges(make):
    assert make("tree: {parallel: [fail, work]}").tick() == ["start work", "halt work"]


def test_if_halts_the_running_side_first(make):
    bot = make("tree: {if: a, then: {work: left}, else: {work: right}}")
    assert [bot.tick(), bot.tick(a=True)] == [["start right"], ["halt right", "start left"]]


def test_if_with_no_else_halts_and_fails(make):
    bot = make("tree: {if: a, then: work}")
    assert [bot.tick(a=True), bot.tick(a=False), bot.status] == [["start work"], ["halt work"], FAILURE]


def test_random_draws_by_weight_and_never_runs_a_weight_of_nothing(make):
    bot = make("tree: {random: [{say: often, weight: 3}, {say: seldom}, {say: never, weight: x}]}")
    said = Counter(log[0] for log in bot.logs(2000))
    assert said.keys() == {"often", "seldom"}
    assert said["often"] == pytest.approx(1500, abs=80)


def test_random_tries_each_child_once_and_resumes(make):
    jobs = ", ".join(f"{{work: {{job: {job}, ticks: 2, ok: false}}}}" for job in "pqr")
    bot = make(f"tree: {{random: [{jobs}]}}")
    entries = [entry for log in bot.logs(7) for entry in log]
    assert sorted(entries) == [f"{step} {job}" for step in ("end", "start") for job in "pqr"]
    assert bot.status is FAILURE


def test_utility_tries_the_highest_first_and_ties_as_written(make):
    scores = {"low": 1, "tie": 2, "second": 2, "none": 0, "top": 3}
    children = ", ".join(f"{{say: {name}, score: {n}, result: failure}}" for name, n in scores.items())
    assert make(f"tree: {{utility: [{children}]}}").tick() == ["top", "tie", "second", "low"]


def test_inertia_favours_the_running_child_while_its_own_score_is_positive(make):
    bot = make("tree: {utility: [{work: p, score: x}, {work: q, score: 2}], inertia: 5}")
    logs = [bot.tick(x=x) for x in (3, 1, 0, 6, 8)]
    assert logs == [["start p"], [], ["halt p", "start q"], [], ["start p", "halt q"]]


def test_a_named_trees_args_are_read_each_time_and_reach_nested_trees(make):
    bot = make("""
        trees:
          inner: {args: {go: false}, do: {wait_until: go}}
          outer: {args: {limit: 0}, do: {inner: limit > 2}}
        tree: {outer: x}""")
    assert bot.statuses(1, x=1) + bot.statuses(1, x=3) == "RS"


def test_state_time_outside_machines_is_the_agents_age(make):
    bot = make("tree: {say: '{time} {dt} {state_time}'}")
    bot.now = 9
    assert bot.logs(2, dt=1) == [["10 0 0"], ["11 1 1"]]


INNER = """
params: {pace: {default: 1, max: 5}}
presets: {quick: {pace: 2}}
memory: {n: 10}
tree: [{set: {n: n + pace}}, {say: '{n}'}, {wait: 1s}, {say: 'pace {pace}'}]
"""


def test_another_behaviour_has_its_own_memory_and_takes_params_at_its_start(make, tmp_path):
    (tmp_path / "inner.yaml").write_text(INNER)
    bot = make("memory: {n: 0}\ntree: {behaviour: inner.yaml, with: {pace: x}}")
    assert [bot.tick(x=3), bot.status] == [["13"], RUNNING]
    assert bot.logs(2, x=99) == [["pace 3"], ["18"]]
    assert bot.agent.memory == {"n": 0}


@pytest.mark.parametrize(("preset", "said"), [(None, "11"), ("quick", "12"), ("slow", "11")])
def test_another_behaviour_follows_the_agents_preset_if_it_has_one_of_that_name(make, tmp_path, preset, said):
    (tmp_path / "inner.yaml").write_text(INNER)
    assert make("presets: {quick: {}, slow: {}}\ntree: {behaviour: inner.yaml}", preset=preset).tick() == [
        said
    ]
