import gc
import math
import weakref

import pytest

import language_support as toy
from behave_studio import Agent, Context, Host
from behave_studio.runtime.probe import Probe
from runtime_support import noisy

host = Host("watched")
host.event("ping")
host.action(toy.say)
host.action(toy.work)


@host.sense
def look(me, far: float = 0) -> bool:
    me.log.append(f"look {far:g}")
    return True


@host.action
def call_back(me):
    me.callback()


@host.action
def call_back_on_halt(me):
    try:
        yield
    finally:
        me.callback()


@host.action
def roll(me, context: Context):
    while True:
        me.log.append((context.time, context.dt, context.random.random()))
        yield


@pytest.mark.parametrize("traced", [False, True])
def test_a_sense_is_read_only_when_asked_and_once_between_two_actions(make, traced):
    bot = make(
        """
        terms: {seen: look}
        tree:
          - check: look and seen or look(9)
          - check: look(2) and look(1 + 1) and look
          - say: act
          - check: seen""",
        host,
    )
    if traced:
        Probe(bot.agent).attach(lambda frame: None)
    assert bot.logs(2) == [["look 0", "look 2", "act", "look 0"]] * 2


def test_a_context_stays_current_and_its_chance_comes_from_the_seed(make):
    first, same, other = (make("tree: roll", host, seed=seed).logs(2, dt=0.5) for seed in (1, 1, 2))
    assert [entry[:2] for (entry,) in first] == [(0, 0), (0.5, 0.5)]
    assert first == same != other


@pytest.mark.parametrize("now", [4.9, math.nan, math.inf])
def test_time_may_stand_still_but_not_go_back(make, now):
    agent = make("tree: {say: '{dt}'}").agent
    agent.tick(5)
    with pytest.raises(ValueError, match="never decrease"):
        agent.tick(now)
    agent.tick(5 - 1e-10)
    assert agent.body.log == ["0", "0"]


TUNABLE = """
params: {p: {default: 1, min: 0, max: 9}, q: 1}
presets: {hard: {p: 5, q: 5}}
memory: {n: {default: 0, max: 3}}
tree: {say: '{p} {q} {n}'}
"""


def test_params_go_on_top_of_the_preset_until_deleted(make):
    bot = make(TUNABLE, preset="hard", params={"q": 7})
    assert bot.tick() == ["5 7 0"]
    del bot.agent.params["q"]
    bot.agent.memory["n"] = 2
    assert bot.tick() == ["5 5 2"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "hrad"}, "did you mean `hard`"),
        ({"params": {"z": 1}}, "no param"),
        ({"params": {"p": 10}}, "9"),
    ],
)
def test_a_wrong_preset_or_param_is_refused(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(TUNABLE, **options)


@pytest.mark.parametrize(
    ("key", "value", "error"),
    [
        ("n", "2", TypeError),
        ("n", True, TypeError),
        ("n", math.nan, TypeError),
        ("n", 4, ValueError),
        ("z", 1, KeyError),
    ],
)
def test_a_wrong_write_to_memory_is_refused(make, key, value, error):
    memory = make(TUNABLE).agent.memory
    with pytest.raises(error):
        memory[key] = value
    assert memory == {"n": 0}


def test_stop_halts_and_exits_once_and_a_later_tick_starts_afresh(make):
    bot = make(f"machine: {{states: {{s: {{{noisy('s')}, do: work}}}}}}")
    started = bot.tick()
    assert [bot.stop(), bot.stop(), bot.agent.active_states, bot.tick()] == [
        ["halt work", "-s"],
        [],
        (),
        started,
    ]


def test_an_event_sent_during_a_tick_waits_for_the_next(make):
    bot = make("tree: [call_back, {check: event('ping')}]", host)
    assert bot.statuses(2, callback=lambda: bot.agent.send("ping")) == "FS"


def test_a_stop_or_reload_inside_a_tick_waits_for_its_end(make):
    bot = make("tree: [call_back, work]", host)
    assert bot.tick(callback=bot.agent.stop) == ["start work", "halt work"]
    new = bot.load("tree: {say: new}")
    assert bot.logs(2, callback=lambda: bot.agent.reload(new)) == [["start work", "halt work"], ["new"]]


def test_a_stop_inside_a_reload_waits_for_its_end(make):
    bot = make("tree: {parallel: [work, call_back_on_halt]}", host)
    bot.tick(callback=bot.agent.stop)
    assert [bot.reload("tree: {parallel: [work]}"), bot.tick()] == [["halt work"], ["start work"]]


def test_a_tick_inside_a_tick_is_a_fault(make):
    bot = make("tree: call_back", host)
    bot.tick(callback=lambda: bot.agent.tick(0))
    assert "inside its own tick" in bot.agent.faults[0].message


MACHINE = "machine: {states: {s: {do: work, transitions: [{on: ping, to: t}]}, t: {do: work}}}"


def test_agents_that_share_a_machine_have_their_own_states_and_are_not_kept_alive(make):
    bot = make(MACHINE)
    other = Agent(bot.agent.behaviour, toy.Body())
    bot.tick("ping")
    other.tick(0)
    assert (bot.agent.active_states, other.active_states) == (("t",), ("s",))
    body = weakref.ref(other.body)
    del other
    gc.collect()
    assert body() is None


def test_a_replaced_version_is_not_kept_alive(make):
    bot = make(MACHINE)
    bot.tick()
    old = weakref.ref(bot.agent.behaviour)
    bot.reload(MACHINE)
    gc.collect()
    assert old() is None
