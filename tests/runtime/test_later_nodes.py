"""`disabled`, `finally`, `into`, `resume`, `until: N`, `attempts: forever`, `for_each` and `wait_for`."""

from collections.abc import Generator, Iterator
from functools import partial
from typing import Any

import jsonschema
import pytest
from ruamel.yaml import YAML

from behave_studio import Host, Status
from behave_studio.language.schema import behaviour_schema
from language_support import Place
from runtime_support import FAILURE, RUNNING, SUCCESS, Bot
from team_support import host

OFF = "{say: never, disabled: true}"


@pytest.fixture
def make(tmp_path):
    return partial(Bot, tmp_path, host=host)


@pytest.mark.parametrize(
    ("tree", "statuses", "log"),
    [
        (f"[{OFF}, say: one]", "S", ["one"]),
        (f"{{selector: [{OFF}, say: one]}}", "S", ["one"]),
        (f"{{selector: [{OFF}]}}", "F", []),
        (f"{{parallel: [{OFF}, idle], until: any}}", "R", []),
        ("{utility: [{say: never, score: 9, disabled: true}, {say: one, score: 1}]}", "S", ["one"]),
        (f"{{if: true, then: {OFF}, else: {{say: never}}}}", "F", []),
        (f"{{if: false, then: {OFF}, else: {{say: one}}}}", "S", ["one"]),
        ("{selector: [off_tree, say: one]}", "S", ["one"]),
        (f"{{say: one, finally: {OFF}}}", "S", ["one"]),
        (f"{{for_each: [1], do: {OFF}}}", "S", []),
        (OFF, "R", []),
        ("{say: one, disabled: false}", "S", ["one"]),
    ],
)
def test_a_disabled_node_is_as_if_it_were_not_written(make, tree, statuses, log):
    bot = make(f"trees: {{off_tree: {OFF}}}\ntree: {tree}")
    assert (bot.tick(), bot.status.name[0]) == (log, statuses)


def test_a_states_disabled_activity_gives_no_result(make):
    one = f"{{enter: {{work: , disabled: true}}, do: {OFF}, transitions: [{{on: success, to: two}}]}}"
    bot = make(f"machine: {{states: {{one: {one}, two: }}}}", strict=True)
    assert (bot.logs(2), bot.agent.active_states) == ([[], []], ("one",))


def test_disabling_a_running_node_halts_it_and_the_sequence_goes_on(make):
    text = "tree: [say: first, {work: , disabled: %s}, say: last]"
    bot = make(text % "false")
    bot.tick()
    assert bot.reload(text % "true") == ["halt work"]
    assert bot.tick() == ["last"]


@pytest.mark.parametrize(
    ("node", "logs", "status"),
    [
        ("say: one", [["one", "tidy"]], SUCCESS),
        ("check: 1 / x > 0", [["tidy"]], FAILURE),
        ("work: , timeout: 1s", [["start work"], ["halt work", "tidy"]], FAILURE),
        ("say: one, repeat: 2", [["one"], ["one", "tidy"]], SUCCESS),
        ("work: , while: time < 1", [["start work"], ["halt work", "tidy"], []], FAILURE),
        ("say: never, when: false", [[]], FAILURE),
    ],
)
def test_finally_runs_once_if_its_node_started_and_its_result_is_ignored(make, node, logs, status):
    bot = make(f"tree: {{{node}, finally: [say: tidy, fail]}}")
    assert (bot.logs(len(logs)), bot.status, bot.stop()) == (logs, status, [])


def test_editing_what_is_under_finally_restarts_nothing(make):
    bot = make("tree: {work: , finally: {say: old}}")
    bot.tick()
    assert bot.reload("tree: {work: , finally: {say: new}}") == []
    assert bot.reload("tree: work") == ["halt work", "new"]


def test_into_keeps_an_actions_value_and_fails_with_none(make):
    bot = make("memory: {goal: {type: place}}\ntree: {find: , into: goal}", strict=True)
    assert bot.statuses(1, place=Place("door")) + bot.statuses(1, place=None) == "SF"
    assert bot.agent.memory["goal"] == Place("door")


@pytest.mark.parametrize(("x", "kept"), [(0, 0), (3, 3), (99, 10)])
def test_a_generator_gives_what_it_returns_within_the_keys_bounds(make, x, kept):
    tree = "{memory: {far: {default: 1, max: 10}}, do: [{measure: , into: far}, say: '{far}']}"
    bot = make(f"trees: {{survey: {tree}}}\ntree: survey")
    assert bot.logs(2, x=x) == [[], [str(kept)]]


def test_a_value_of_the_wrong_type_is_a_fault(make):
    bot = make("memory: {goal: {type: place}}\ntree: {find: , into: goal}")
    assert bot.statuses(1, place="door") == "F"
    assert "expected a place" in bot.agent.faults[0].message


@pytest.mark.parametrize(
    "annotation", [Any, object, int, str | None, Place | None, bool | Status, dict[str, int], "Missing"]
)
@pytest.mark.parametrize(
    ("returned", "status"), [(None, "S"), (True, "S"), (False, "F"), (Status.FAILURE, "F")]
)
def test_without_into_an_annotated_action_ends_as_it_always_did(tmp_path, annotation, returned, status):
    def act(me):
        return returned

    act.__annotations__["return"] = annotation
    own = Host("own")
    own.action(act)
    assert Bot(tmp_path, "tree: act", own, strict=True).statuses(1) == status


@pytest.mark.parametrize("annotation", [Iterator[float], Generator[float, None, bool], Generator])
def test_what_a_generator_yields_is_not_its_value(annotation):
    def act(me):
        yield 1.0

    act.__annotations__["return"] = annotation
    own = Host("own")
    own.action(act)
    assert str(own.actions["act"].returns) == "none"


def test_an_actions_result_does_not_change_what_a_types_name_means(tmp_path):
    class Number: ...

    def count(me) -> None: ...

    count.__annotations__["return"] = Number
    own = Host("own")
    own.action(count)
    assert Bot(tmp_path, "memory: {n: {type: number, default: 1}}\ntree: count", own).agent.memory["n"] == 1


def test_a_parallel_with_a_number_outlasts_failures_until_too_few_are_left(make):
    def job(name, ticks, ok):
        return f"work: {{job: {name}, ticks: {ticks}, ok: {ok}}}"

    children = f"{job('p', 0, False)}, {job('q', 1, True)}, {job('r', 2, 'a')}".lower()
    bot = make(f"tree: {{parallel: [{children}], until: 2}}")
    assert bot.logs(3, a=True) == [["start p", "end p", "start q", "start r"], ["end q"], ["end r"]]
    assert bot.status is SUCCESS
    assert bot.statuses(3, a=False) == "RRF"


@pytest.mark.parametrize(("others", "status"), [("succeed, succeed", SUCCESS), ("fail, fail", FAILURE)])
def test_a_parallel_with_a_number_halts_the_rest_once_it_is_decided(make, others, status):
    bot = make(f"params: {{needed: 2}}\ntree: {{parallel: [work, {others}], until: needed}}")
    assert (bot.tick(), bot.status) == (["start work", "halt work"], status)


RESUMING = "tree: {selector: [check: a, {sequence: [%ssay: first, work: {ticks: 1}], resume: true}]}"


def test_a_sequence_with_resume_starts_again_where_it_was_halted_until_it_finishes(make):
    bot = make(RESUMING % "")
    logs = [bot.tick(), bot.tick(a=True), bot.tick(a=False), bot.tick(), bot.tick()]
    assert logs == [["first", "start work"], ["halt work"], ["start work"], ["end work"], logs[0]]


def test_the_place_of_a_halted_sequence_outlasts_reloads(make):
    bot = make(RESUMING % "")
    bot.tick(), bot.tick(a=True)
    bot.reload(RESUMING % "log: added, "), bot.reload(RESUMING % "log: added, log: more, ")
    assert bot.tick(a=False) == ["start work"]


def test_attempts_forever_tries_until_it_succeeds_unless_a_param_has_that_name(make):
    bot = make("tree: {check: a, attempts: forever}")
    assert bot.statuses(5) + bot.statuses(1, a=True) == "RRRRRS"
    assert make("params: {forever: 2}\ntree: {check: a, attempts: forever}").statuses(2) == "RF"


def test_for_each_works_out_its_list_once_and_runs_as_a_sequence(make):
    bot = make("tree: {for_each: up_to(x), as: n, do: [say: '{n}', wait: n - 1]}")
    assert [bot.tick(x=3), bot.tick(x=0), bot.tick(), bot.tick()] == [["1", "2"], ["3"], [], []]
    assert bot.status is SUCCESS


@pytest.mark.parametrize(
    ("items", "until", "status", "log"),
    [
        ("[1, 2, 3]", "any", SUCCESS, ["1", "2"]),
        ("[2, 1, 3]", "all", FAILURE, ["2", "1"]),
        ("[1]", "any", FAILURE, ["1"]),
        ("[]", "any", FAILURE, []),
        ("[]", "all", SUCCESS, []),
    ],
)
def test_for_each_stops_at_the_result_that_ends_it(make, items, until, status, log):
    listed = "up_to(0)" if items == "[]" else items
    bot = make(f"tree: {{for_each: {listed}, until: {until}, do: [say: '{{it}}', check: it > 1]}}")
    assert (bot.tick(), bot.status) == (log, status)


def test_an_item_reaches_named_trees_inner_loops_and_finally(make):
    bot = make("""
        trees:
          tell: {args: {what: 0}, do: {say: '{what}'}}
          rows:
            for_each: [10, 20]
            as: row
            do: {for_each: [1, 2], do: {tell: row + it}, finally: {tell: row}}
        tree: rows
    """)
    assert bot.tick() == ["11", "12", "10", "21", "22", "20"]


def test_for_each_keeps_its_place_and_item_across_a_reload(make):
    text = "tree: {for_each: [1, 2, 3], do: [wait: 1s, say: '%s {it}']}"
    bot = make(text % "old")
    bot.logs(2)
    bot.reload(text % "new")
    assert bot.logs(2) == [["new 2"], ["new 3"]]


def test_one_loop_can_go_through_the_longest_list_in_a_tick(make):
    bot = make("memory: {n: 0}\ntree: {for_each: up_to(10000), do: {set: {n: n + 1}}}", strict=True)
    assert (bot.statuses(1), bot.agent.memory["n"]) == ("S", 10_000)


@pytest.mark.parametrize("beside", ["", ", result: success"])
def test_nested_loops_over_the_longest_lists_are_a_fault_and_not_a_hang(make, beside):
    inner = f"{{for_each: xs, do: {{for_each: xs, do: succeed{beside}}}{beside}}}"
    bot = make(f"memory: {{xs: {{type: list, of: number}}}}\ntree: {{for_each: xs, do: {inner}}}")
    bot.agent.memory["xs"] = list(range(10_000))
    assert bot.statuses(1) == "F"
    assert "200,000 nodes" in bot.agent.faults[0].message
    bot.agent.memory["xs"] = [1]
    assert bot.statuses(1) == "S"


def test_wait_for_tests_every_event_of_a_tick_its_first_too(make):
    bot = make("tree: {wait_for: noise, where: event.loudness == 2}")
    for heard, status in (((1, 2, 3), SUCCESS), ((), RUNNING), ((1, 3), RUNNING), ((2,), SUCCESS)):
        for loudness in heard:
            bot.agent.send("noise", loudness=loudness)
        bot.tick("ping")
        assert bot.status is status


NEW_WORDS = ["token", "into", "finally", "disabled", "resume", "for_each", "wait_for", "to", "as", "where"]


@pytest.mark.parametrize("word", [*NEW_WORDS, "do"])
def test_a_hosts_action_hides_a_new_word(tmp_path, word):
    def act(me, times: int = 1):
        me.log.append(times)

    act.__name__ = word
    own = Host("own")
    own.action(act)
    text = f"tree: [{word}, {word}: 2, {{name: third, {word}: {{times: 3}}, when: true}}]"
    assert Bot(tmp_path, text, own).tick() == [1, 2, 3]
    jsonschema.validate(YAML(typ="safe").load(text), behaviour_schema(own))


@pytest.mark.parametrize("word", NEW_WORDS)
def test_a_named_tree_and_an_argument_hide_a_new_word(make, word):
    tree = f"{{args: {{{word}: 1}}, do: {{say: '{{{word}}}'}}}}"
    text = f"trees: {{{word}: {tree}}}\ntree: [{word}, {word}: 2, {{{word}: {{{word}: 3}}, when: true}}]"
    assert make(text).tick() == ["1", "2", "3"]
    jsonschema.validate(YAML(typ="safe").load(text), behaviour_schema(host))
