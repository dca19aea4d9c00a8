"""`loads`, `trace=True` with `explain`, and `on_change`."""

import time

import pytest

from behave_studio import Agent, BehaviourError, Watcher, loads
from behave_studio.runtime.probe import Probe
from language_support import Body, host

GUARD = """
name: guard
machine:
  states:
    calm:
      do: idle
      transitions: [{when: x > 2, to: alert}]
    alert:
      states:
        search: {do: idle}
"""


def test_text_loads_as_a_file_would_with_others_found_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.yaml").write_text("trees: {greet: {say: hello}}")
    agent = Agent(loads("\ufeff  use: [words.yaml]\r\n  tree: greet\r\n", host), Body())
    agent.tick(0)
    assert agent.body.log == ["hello"]


@pytest.mark.parametrize(
    ("text", "code", "line"), [("\ntree: idel", "unknown-action", 2), ("#" * 200_000, "limit", 1)], ids="ab"
)
def test_a_mistake_in_text_has_its_line(text, code, line):
    with pytest.raises(BehaviourError) as raised:
        loads(text, host)
    assert [(each.file, each.code, each.line) for each in raised.value.diagnostics] == [
        ("<text>", code, line)
    ]


def test_a_path_is_not_text(tmp_path):
    with pytest.raises(TypeError, match="use `load`"):
        loads(tmp_path / "bot.yaml", host)


def test_a_watcher_leaves_alone_a_behaviour_that_has_no_file():
    agent = Agent(behaviour := loads(GUARD, host), Body())
    with Watcher(behaviour) as watcher:
        watcher.update([agent])
        time.sleep(0.4)
        assert (watcher.update([agent]), agent.behaviour) == ([], behaviour)


def test_explain_tells_the_last_decision_and_why_not(make):
    bot = make(GUARD, trace=True)
    assert bot.agent.explain() == "guard has not decided yet"
    bot.tick(x=1)
    first, *rest = bot.agent.explain().splitlines()
    assert first == "0.0 s  guard is in calm, and runs idle"
    assert any("not alert:" in line and "x 1" in line for line in rest)
    bot.reload(GUARD + "# saved")
    bot.tick(x=3)
    assert "to alert:" in bot.agent.explain()


def test_explain_without_a_trace_says_what_it_needs(make):
    with pytest.raises(RuntimeError, match="trace=True"):
        make(GUARD).agent.explain()


def test_the_trace_goes_on_while_a_debugger_comes_and_goes(make):
    bot, frames = make(GUARD, trace=True), []
    Probe(bot.agent).attach(frames.append)
    bot.tick()
    assert (len(frames), bot.agent.explain()[:5]) == (1, "0.0 s")
    Probe(bot.agent).detach()
    bot.tick()
    assert (len(frames), bot.agent.explain()[:5]) == (1, "1.0 s")


def test_listeners_hear_each_change_once_it_is_made_through_reloads_and_stops(make):
    bot, heard = make(GUARD), []
    bot.agent.on_change(lambda left, entered: heard.append((left, entered, bot.agent.active_states)))
    bot.logs(2)
    bot.tick(x=3)
    bot.reload(GUARD.replace("search", "hunt"))
    bot.stop()
    assert heard[:2] == [((), ("calm",), ("calm",)), (("calm",), ("alert", "search"), ("alert", "search"))]
    assert [each[:2] for each in heard[2:]] == [(("search",), ()), ((), ("hunt",)), (("hunt", "alert"), ())]


def test_a_listener_that_raises_is_a_fault_and_the_others_still_hear(make):
    bot, heard = make(GUARD), []
    bot.agent.on_change(lambda left, entered: 1 / 0)
    bot.agent.on_change(lambda left, entered: heard.append(entered))
    assert (bot.states_after(), heard) == ("calm", [("calm",)])
    assert [fault.message for fault in bot.agent.faults] == ["`on_change` failed: division by zero"]
