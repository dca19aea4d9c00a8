"""Scripted tests of teams and of actions that give values."""

import json

import pytest

from cli_support import studio
from language_support import write

BOT = """
memory:
  goal: {type: place}
  far: {default: 5, shared: true}
events: {help: {where: place}}
tokens: {attack: 1}
tree:
  - {say: never, disabled: true}
  - for_each: [1, 2]
    do: {say: once, when: it == 1, result: success, name: once}
    until: any
  - {find: , into: goal}
  - {emit: help, with: {where: goal}, to: team}
  - {measure: , into: far, token: attack}
"""


@pytest.fixture
def run(tmp_path):
    def run(test, bot=BOT):
        write(tmp_path, bot)
        file = write(tmp_path, f"bot: bot.yaml\ntests:\n  it: {{{test}}}", "a.test.yaml")
        report = json.loads(studio("test", file, "--json", "--host", "team_support:host").stdout)
        found = report["errors"] + [failure for each in report["tests"] for failure in each["failures"]]
        return [each["message"] for each in found], report["coverage"]

    return run


def test_an_action_gives_its_scripted_value(run):
    actions = "actions: {find: {gives: gate}, measure: {takes: 1s, gives: 0}}"
    expect = "expect: [{memory: {goal: gate, far: 0}, at: 1s}, tells_team: {help: {where: gate}}]"
    assert run(f"{actions}, {expect}")[0] == []


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("actions: {find: {gives: gate}}, expect: {tells_team: {help: {where: door}}}", "it had where gate"),
        ("actions: {find: {gives: gate}}, expect: {never_tells_team: help}", "should never tell its team"),
        ("actions: {find: {gives: none}}, expect: {runs: find}", "it gave no value"),
        (
            "actions: {find: {gives: gate}}, teammates: {hold: {attack: 1}}, expect: {runs: measure}",
            "the only `attack` token is taken, by teammate 1",
        ),
        ("actions: {say: {gives: 1}}, expect: {runs: say}", "`say` gives no value"),
        ("actions: {measure: {gives: far}}, expect: {runs: say}", "should be a number"),
        ("teammates: {hold: {atack: 1}}, expect: {runs: say}", "no token called `atack`"),
        ("teammates: {write: {goal: gate}}, expect: {runs: say}", "no shared memory key called `goal`"),
        ("expect: {tells_team: hepl}", "no event called `hepl`"),
    ],
)
def test_a_failure_or_mistake_says_what_is_wrong(run, test, message):
    [found], _ = run(test)
    assert message in found


def test_coverage_leaves_out_what_is_disabled_and_counts_any_turn_of_a_loop(run):
    loop = "{for_each: [1, 2], do: {say: first, when: it == 1, finally: {say: tidy}}}"
    found, [coverage] = run("expect: {runs: say}", f"tree: [{{go: none, disabled: true}}, {loop}]")
    assert (found, coverage["nodes"]) == ([], {"reached": 4, "total": 4})
