"""Faults that behaviour tools often have."""

import pytest

from behave_studio import Agent, BehaviourError
from language_support import Body

MODIFIERS = ["name: job", "cooldown: 1s", "when: a", "while: a", "chance: 1", "result: invert", "timeout: 9s"]
MODIFIERS += ["repeat: 2", "attempts: 2"]


@pytest.mark.parametrize("modifier", [*MODIFIERS, ", ".join(MODIFIERS)])
def test_no_modifier_swallows_a_halt(make, modifier):
    bot = make(f"tree: {{selector: [{{check: b}}, {{work: deep, {modifier}}}]}}")
    assert [bot.tick(a=True), bot.tick(b=True), bot.stop()] == [["start deep"], ["halt deep"], []]


def test_a_finished_action_is_not_halted(make):
    bot = make(
        "tree: {parallel: [{work: {job: done, ticks: 0}}, {work: {job: again, ticks: 0}, repeat: 5}, work]}"
    )
    bot.tick()
    assert bot.stop() == ["halt work"]


def test_repeat_counts_successes_not_ticks(make):
    assert make("tree: {work: {ticks: 2}, repeat: 3}").statuses(9) == "RRRRRRRRS"


def test_a_parallel_works_every_time(make):
    bot = make("tree: {parallel: [{say: hi}, {work: {ticks: 1}}]}")
    assert bot.logs(6) == [["hi", "start work"], ["end work"]] * 3


def test_one_states_result_does_not_fire_in_the_next(make):
    bot = make("""
        machine:
          states:
            one: {do: succeed, transitions: [{on: success, to: two}]}
            two: {do: idle, transitions: [{on: success, to: three}]}
            three: {}""")
    assert [bot.states_after(), bot.states_after()] == ["two", "two"]


COUNTER = """
memory: {total: 0}
trees:
  count: {memory: {n: 0}, do: [{set: {n: n + 1, total: total + 1}}, {say: '{n} of {total}'}]}
tree: [count, count]
"""


def test_two_uses_of_a_tree_do_not_share_memory(make):
    assert make(COUNTER).logs(2) == [["1 of 1", "1 of 2"], ["2 of 3", "2 of 4"]]


def test_agents_do_not_share_memory(make):
    bot = make(COUNTER)
    other = Agent(bot.agent.behaviour, Body())
    bot.logs(3)
    other.tick(0)
    assert other.body.log == ["1 of 1", "1 of 2"]


@pytest.mark.parametrize(
    "text",
    [
        "tree: {emit: pign}",
        "tree: {check: event('pign')}",
        "machine: {states: {s: {transitions: [{on: pign, to: s}]}}}",
    ],
)
def test_a_misspelt_event_in_a_file_does_not_silently_do_nothing(make, text):
    with pytest.raises(BehaviourError, match="no event called `pign`"):
        make(text)


def test_a_misspelt_event_from_the_game_does_not_silently_do_nothing(make):
    agent = make("tree: idle").agent
    with pytest.raises(ValueError, match="did you mean `ping`"):
        agent.send("pign")
    with pytest.raises(ValueError, match="did you mean `loudness`"):
        agent.send("noise", loudnes=1)
