"""The chart on `transitions`: it holds the machine, makes its changes, and works with the library's tools."""

import gc
import json
import re
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from transitions.extensions import HierarchicalMachine
from transitions.extensions.markup import HierarchicalMarkupMachine
from transitions.extensions.nesting import NestedState, NestedTransition

from behave_studio import Agent
from language_support import Body

GUARD = """
machine:
  interrupts: [{when: x > 8, to: flee}]
  states:
    duty:
      regions:
        legs: {states: {walk: {transitions: [{on: [ping, noise], to: run}]}, run: {enter: {say: runs}}}}
        arms: {transitions: [{when: a, do: {say: waves}}, {when: b, to: flee, disabled: true}]}
    flee: {transitions: [{on: ping, to: back}]}
"""


def test_the_chart_has_the_designers_states_and_every_transition(make):
    (chart,) = make(GUARD).agent.charts
    assert isinstance(chart, HierarchicalMachine)
    assert (
        " ".join(chart.get_nested_state_names())
        == "duty duty_legs duty_legs_walk duty_legs_run duty_arms flee"
    )
    assert chart.get_state("duty").initial == ["legs", "arms"]
    assert {(each["trigger"], each["source"], each["dest"]) for each in chart.markup["transitions"]} == {
        ("(tick)", "*", "flee"),
        ("(tick)", "duty_arms", None),
        ("ping", "duty_legs_walk", "duty_legs_run"),
        ("noise", "duty_legs_walk", "duty_legs_run"),
        ("ping", "flee", "flee"),
    }


def test_the_library_can_run_the_charts_markup(make):
    markup = json.loads(json.dumps(make(GUARD).agent.charts[0].markup))
    copy = HierarchicalMarkupMachine(markup=markup)
    copy.add_model(copy)
    copy.ping()
    assert copy.state == ["duty_legs_run", "duty_arms"]


def test_the_declared_transition_itself_makes_the_change(make):
    bot, seen = make(GUARD), []
    (declared,) = bot.agent.charts[0].get_transitions("noise", "duty_legs_walk")
    declared.add_callback("after", lambda event: seen.append(event.model.state))
    bot.tick("noise")
    assert seen == [["duty_legs_run", "duty_arms"]]


@pytest.mark.parametrize(
    ("owner", "method"),
    [(NestedTransition, "execute"), (NestedTransition, "_change_state"), (NestedState, "enter")],
)
def test_without_the_library_no_state_is_entered(make, monkeypatch, owner, method):
    bot = make(GUARD)
    bot.tick()
    monkeypatch.setattr(owner, method, lambda *arguments: None)
    assert (bot.tick("ping"), "run" in bot.agent.active_states) == ([], False)


def test_agents_share_a_chart_which_keeps_none_alive(make):
    first = make(GUARD).agent
    second = Agent(first.behaviour, Body())
    second.tick(0)
    assert second.charts[0] is first.charts[0]
    watched = weakref.ref(second.body)
    del second
    gc.collect()
    assert watched() is None


def test_agents_on_several_threads_can_share_a_chart(make):
    behaviour = make(GUARD).agent.behaviour

    def play(_):
        agent = Agent(behaviour, Body(x=9))
        for tick in range(100):
            agent.body.x = 9 - agent.body.x
            agent.send("ping")
            agent.tick(tick)
        return agent.body.log

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(play, range(4))) == [["runs"] * 50] * 4
    finally:
        sys.setswitchinterval(interval)


def test_there_is_a_chart_for_each_machine_and_none_for_a_tree(make):
    nested = make("machine: {regions: {machine: {do: {machine: {states: {inner: {}}}}}, b: {}}}").agent
    assert [list(chart.states) for chart in nested.charts] == [["machine2"], ["inner"]]
    assert make("tree: idle").agent.charts == ()


@pytest.mark.parametrize("names", [("a_b", "a", "b"), ("a_.", "/↦", "*"), ("x y: {", '"-->"', "state")])
def test_any_name_plays_and_is_drawn_as_text(make, names):
    outer, first, second = names
    inside = {first: {"transitions": [{"on": "ping", "when": "x < 1", "to": second}]}, second: {}}
    bot = make(json.dumps({"machine": {"states": {outer: {"states": inside}}}}, ensure_ascii=False))
    bot.tick("ping")
    assert bot.agent.active_states == (outer, second)

    (chart,) = bot.agent.charts
    assert chart.get_state(chart.state_cls.separator.join((outer, second))).name == second
    drawn = chart.get_graph().draw(None)
    labelled = dict(re.findall(r'state "([^"]*)" as ([^\s:{-]+)$', drawn, re.MULTILINE))
    ids = {re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label): id for label, id in labelled.items()}
    assert tuple(ids) == names
    assert f"{ids[first]} --> {ids[second]}: on ping when x #60; 1" in drawn
    assert drawn.endswith(f"[*] --> {ids[outer]}")
