import pytest

from behave_studio import Host, load
from behave_studio.runtime.probe import Probe
from language_support import write


def test_memory_keeps_each_key_whose_name_and_type_remain(make):
    bot = make("memory: {kept: 0, retyped: 0, gone: 0}\ntree: {set: {kept: 5, retyped: 1, gone: 5}}")
    bot.tick()
    bot.reload("memory: {kept: 0, retyped: false, new: 7}\ntree: idle")
    assert bot.agent.memory == {"kept": 5, "retyped": False, "new": 7}
    assert bot.agent.memory["retyped"] is False


def test_a_changed_initial_value_leaves_live_memory_until_it_is_reset(make):
    bot = make("memory: {n: 1, same: 0}\ntree: {set: {same: 3}}")
    probe = Probe(bot.agent)
    bot.tick()
    bot.reload("memory: {n: 2, same: 0}\ntree: idle")
    assert (bot.agent.memory["n"], probe.stale_memory()) == (1, ("n",))
    probe.reset_memory()
    assert (bot.agent.memory, probe.stale_memory()) == ({"n": 2, "same": 3}, ())


def test_a_named_trees_memory_and_a_cooldown_carry_on_when_their_nodes_change(make):
    text = """
        trees: {count: {memory: {n: 0}, do: [{set: {n: n + 1}}, {say: 'OLD {n}'}]}}
        tree: {count: null, cooldown: 2s}"""
    bot = make(text)
    bot.tick()
    bot.reload(text.replace("OLD", "new").replace("2s", "9s"))
    assert bot.logs(2) == [[], ["new 2"]]


def test_the_random_stream_carries_on(make):
    text = "memory: {n: 0}\ntree: [{set: {n: random()}}, {say: '{n}'}]"
    expected, bot = make(text).logs(2), make(text)
    first = bot.tick()
    bot.reload(text.replace("[", "[succeed, "))
    assert [first, bot.tick()] == expected


RUNNING_JOB = """
params: {size: 3, other: 1}
terms: {length: size + 0}
tree: [{say: before}, {work: {job: j, ticks: length}, timeout: 9s, while: other > 0}, {say: after}]
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{say: before}, ", ""),
        ("{say: before}", "{work: first}, {say: changed}"),
        ("other: 1", "other: 2"),
        ("job: j, ticks: length", "ticks: length, job: j"),
        ("size + 0", "size+0"),
        ("9s", "9000ms"),
    ],
)
def test_a_running_node_keeps_its_progress_through_other_edits(make, old, new):
    bot = make(RUNNING_JOB)
    bot.logs(2)
    assert [bot.reload(RUNNING_JOB.replace(old, new)), *bot.logs(2)] == [[], [], ["end j", "after"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ticks: length", "ticks: 5"),
        ("9s", "8s"),
        (", timeout: 9s", ""),
        ("size: 3", "size: 4"),
        ("+ 0", "+ 1"),
    ],
)
def test_a_running_node_that_changed_is_halted_once_and_starts_afresh(make, old, new):
    bot = make(RUNNING_JOB)
    bot.logs(2)
    assert [bot.reload(RUNNING_JOB.replace(old, new)), bot.tick()] == [["halt j"], ["start j"]]


@pytest.mark.parametrize(
    ("children", "then"),
    [
        ("{say: p}, {say: q}", ["q"]),
        ("{say: p}, {say: q}, face", ["q", ("up", 1)]),
        ("face, {say: p}, {say: q}", ["q"]),
        ("{say: p}, face, {say: q}", [("up", 1), "q"]),
        ("{say: p}", []),
    ],
)
def test_a_sequence_whose_running_child_vanished_goes_on_with_the_next(make, children, then):
    bot = make("tree: [{say: p}, work, {say: q}]")
    bot.tick()
    assert [bot.reload(f"tree: [{children}]"), bot.tick()] == [["halt work"], then]


def test_siblings_are_matched_by_name_before_content(make):
    bot = make("tree: [{name: mine, sequence: [work, {say: p}]}, {name: other, sequence: [work, {say: q}]}]")
    bot.tick()
    bot.reload("tree: [{name: other, sequence: [work, {say: p}]}, {name: mine, sequence: [{say: q}]}]")
    assert bot.tick() == ["q"]


def test_siblings_are_matched_by_content_before_kind(make):
    bot = make("tree: {parallel: [[{work: p}], [{work: q}]]}")
    bot.tick()
    assert [bot.reload("tree: {parallel: [[{work: r}], [{work: q}], [{work: p}]]}"), bot.tick()] == [
        [],
        ["start r"],
    ]


def test_a_new_action_does_not_inherit_the_cooldown_of_another(make):
    bot = make("tree: [{say: hi, cooldown: 9s}]")
    bot.tick()
    bot.reload("tree: [{face: up, cooldown: 9s}]")
    assert bot.tick() == [("up", 1)]


def test_a_change_inside_another_behaviour_reaches_it_and_keeps_its_memory_and_params(make, tmp_path):
    inner = "params: {p: 0}\nmemory: {n: 0}\ntree: [{set: {n: 4}}, {work: {ticks: p}}, {say: OLD}]"
    write(tmp_path, inner, "inner.yaml")
    bot = make(text := "tree: {behaviour: inner.yaml, with: {p: x}}")
    bot.tick(x=1)
    write(tmp_path, inner.replace("OLD", "'{n} {p}'"), "inner.yaml")
    assert [bot.reload(text), bot.tick(x=7)] == [[], ["end work", "4 1"]]


def test_a_reload_keeps_the_preset_and_the_params_set_from_python(make):
    text = "params: {p: 1, q: 1, r: 1}\npresets: {hard: {p: 2}}\ntree: idle"
    bot = make(text, preset="hard", params={"q": 7})
    bot.reload(text.replace("1", "3").replace("2", "4"))
    assert bot.agent.params == {"p": 4, "q": 7, "r": 3}


def test_a_library_or_another_hosts_behaviour_is_refused_and_changes_nothing(make, tmp_path):
    bot = make("tree: work")
    bot.tick()
    with pytest.raises(ValueError, match="is a library"):
        bot.reload("params: {p: 1}")
    with pytest.raises(ValueError, match="host is `toy`, not `other`"):
        bot.agent.reload(load(write(tmp_path, "tree: idle"), Host("other")))
    assert [bot.tick(), bot.stop()] == [[], ["halt work"]]
