import pytest

from behave_studio import BehaviourError
from behave_studio.runtime.probe import Probe
from runtime_support import noisy


def traced(bot):
    probe, frames = Probe(bot.agent), []
    probe.attach(frames.append)
    return probe, frames


def outcomes(frame):
    return {part.label: (visit.outcome, visit.refused_by) for part, visit in frame.visits.items()}


def test_a_frame_says_what_became_of_each_node_that_was_reached(make):
    bot = make("tree: {selector: [{log: 'x is {x}', when: a, cooldown: 5s}, work, idle]}")
    _, frames = traced(bot)
    for a in (False, True, True):
        bot.tick(a=a)
    assert [list(outcomes(frame).values()) for frame in frames] == [
        [("running", ""), ("failure", "when"), ("running", "")],
        [("success", ""), ("success", ""), ("halted", "")],
        [("running", ""), ("failure", "cooldown"), ("running", "")],
    ]
    assert [text for _, text in frames[1].logs] == ["x is 0"]
    assert list(frames[2].visits.values())[1].reason == "4.0 s of its cooldown are left"


def test_a_frame_keeps_what_a_condition_read_and_why(make):
    bot = make("terms: {high: above(2)}\ntree: {check: high}")
    _, frames = traced(bot)
    bot.tick(x=1)
    (visit,) = frames[0].visits.values()
    (term,) = visit.evaluations[0].readings
    assert (term.text, term.value, term.parts[0].text, term.parts[0].reason) == (
        "high",
        False,
        "above(2)",
        "x is 1",
    )


MACHINE = f"""
memory: {{n: 0}}
machine:
  states:
    one: {{{noisy("one")}, do: {{set: {{n: n + 1}}}},
      transitions: [{{when: a, to: one}}, {{on: ping, to: two}}]}}
    two: {{{noisy("two")}}}
"""


def test_a_frame_keeps_that_ticks_events_changes_and_memory(make):
    bot = make(MACHINE)
    _, frames = traced(bot)
    bot.logs(2)
    bot.tick("ping")
    (change,) = frames[2].changes
    assert (frames[2].events, change.left[0].name, change.entered[0].name) == (("ping",), "one", "two")
    assert (outcomes(frames[2])["when a"], outcomes(frames[2])["on ping"]) == (
        ("refused", "when"),
        ("fired", ""),
    )
    assert [frame.memory["n"] for frame in frames] == [1, 2, 2]


def test_tracing_goes_on_through_a_reload_until_detached(make):
    bot = make("tree: idle")
    probe, frames = traced(bot)
    bot.reload("tree: succeed")
    bot.tick()
    probe.detach()
    bot.tick()
    (frame,) = frames
    assert (frame.behaviour, outcomes(frame)) == (bot.agent.behaviour, {"succeed": ("success", "")})


def test_force_leaves_and_enters_as_a_transition_does(make):
    bot = make(MACHINE)
    probe, path = Probe(bot.agent), bot.agent.behaviour.root.chart.children[1].path
    assert not probe.force(path)
    bot.tick()
    assert (probe.force("nowhere"), probe.force(path), bot.tick()) == (False, True, ["-one", "+two"])


def test_an_expression_is_evaluated_as_of_now_and_its_fault_is_not_the_agents(make):
    bot = make(MACHINE)
    probe = Probe(bot.agent)
    bot.logs(3)
    bot.body.x = 10
    assert probe.evaluate("n + x + state_time").value == 15
    with pytest.raises(BehaviourError, match="division by zero"):
        probe.evaluate("1 / (x - 10)")
    assert bot.agent.faults == []


def test_a_listener_that_raises_leaves_the_agent_usable(make):
    bot = make("tree: work")
    probe = Probe(bot.agent)
    probe.attach(lambda frame: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bot.tick()
    probe.detach()
    assert bot.stop() == ["start work", "halt work"]
