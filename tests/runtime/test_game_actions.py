"""Actions that are `async`, named, or have others halted first."""

import asyncio
from functools import partial, wraps

import pytest

import language_support as toy
from behave_studio import BehaviourError, Context, Host

pytestmark = pytest.mark.filterwarnings("error")

host = Host("animated")
host.sense(toy.a)
host.action(toy.say)


@host.action(name="walk")
def play_walk(me):
    me.log.append("walk")
    try:
        while True:
            yield
    finally:
        me.log.append("stop")


@host.action(halt_first=True)
def flinch(me):
    me.log.append("flinch")
    yield


host.action(wraps(flinch)(lambda me: flinch(me)), name="wrapped_flinch", halt_first=True)


@host.action(halt_first=True)
def blink(me, ok: bool = True):
    me.log.append("blink")
    return ok


@host.action
async def stroll(me, context: Context, trips: bool = False):
    me.log.append("walk")
    context.because("it is a fine day")
    try:
        await asyncio.Event().wait()
    finally:
        await asyncio.sleep(0)
        me.log.append("stop")
        if trips:
            raise OSError("tripped")


@host.action(halt_first=True)
async def wince(me):
    me.log.append("flinch")


@host.action
async def answer(me, how: str) -> float | None:
    await asyncio.sleep(0)
    if how == "cancelled":
        raise asyncio.CancelledError
    return {"value": 42, "nothing": None, "no": False}[how]


def run_async(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


async def frame(bot, **senses):
    log = bot.tick(**senses)
    for _ in range(8):
        await asyncio.sleep(0)
    return log + bot.body.take_log()


def test_an_action_goes_by_the_name_it_is_given(make):
    own = Host("named")
    own.action(partial(toy.say, text="hello"), name="greet")
    own.action(name="wave")(lambda me: me.log.append("wave"))
    assert make("tree: [greet, wave]", own).tick() == ["hello", "wave"]
    with pytest.raises(ValueError, match="cannot name an action"):
        own.action(toy.say, name="two words")
    with pytest.raises(TypeError, match="name='wave'"):
        own.action("wave")


TAKEOVERS = {
    "selector": "tree: {selector: [{NEW: , when: a}, OLD]}",
    "deep": "tree: {selector: [[{check: a}, {parallel: [NEW]}], {selector: [fail, [OLD]]}]}",
    "nested": "tree: {selector: [{selector: [{NEW: , when: a}, fail]}, OLD]}",
    "utility": "tree: {utility: [{OLD: , score: 1}, {NEW: , score: 2 if a else 0.5}]}",
    "if": "tree: {if: a, then: NEW, else: OLD}",
    "sequence": "tree: {sequence: [{selector: [{check: not a}, NEW]}, OLD], reactive: true}",
    "states": "machine: {states: {one: {do: OLD, transitions: [{when: a, to: two}]}, two: {do: NEW}}}",
    "machine": "tree: {selector: [{machine: {states: {one: {do: NEW}}}, when: a}, OLD]}",
}


@pytest.mark.parametrize("shape", TAKEOVERS)
@pytest.mark.parametrize("old", ["walk", "stroll"])
@pytest.mark.parametrize("new", ["flinch", "wince", "wrapped_flinch"])
@run_async
async def test_what_it_takes_over_from_has_cleaned_up_before_it_starts(make, shape, old, new):
    bot = make(TAKEOVERS[shape].replace("OLD", old).replace("NEW", new), host, strict=True)
    log = await frame(bot) + await frame(bot, a=True) + await frame(bot)
    assert log[:3] == ["walk", "stop", "flinch"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tree: walk", "tree: flinch"),
        ("tree: {selector: [walk]}", "tree: {selector: [flinch, walk]}"),
        ("machine: {states: {one: {do: walk}}}", "machine: {states: {two: {do: flinch}}}"),
    ],
)
def test_it_also_comes_second_when_a_reload_brings_it(make, before, after):
    bot = make(before, host)
    assert bot.tick() + bot.reload(after) + bot.tick() == ["walk", "stop", "flinch"]


def test_one_that_fails_at_once_has_still_halted_the_other(make):
    bot = make("tree: {selector: [{blink: false, when: a}, walk]}", host)
    assert [bot.tick(), bot.tick(a=True), bot.tick(a=False)] == [["walk"], ["stop", "blink", "walk"], []]


@pytest.mark.parametrize(
    "tree", ["{parallel: [walk, {blink: , repeat: forever}]}", "{sequence: [blink, walk], reactive: true}"]
)
def test_it_halts_nothing_that_would_have_gone_on(make, tree):
    assert make(f"tree: {tree}", host).logs(3)[1:] == [["blink"], ["blink"]]


@pytest.mark.parametrize("old", ["{idle: , finally: blink}", "{machine: {states: {one: {exit: blink}}}}"])
def test_as_a_cleanup_it_does_not_halt_what_has_taken_over(make, old):
    bot = make(f"tree: {{selector: [{{walk: , when: a}}, {old}]}}", host)
    assert [bot.tick(), bot.tick(a=True), bot.tick()] == [[], ["walk", "blink"], []]


@pytest.mark.parametrize(
    ("how", "status", "kept", "fault"),
    [
        ("value", "S", 42, ""),
        ("nothing", "F", 0, ""),
        ("no", "F", 0, ""),
        ("other", "F", 0, "KeyError"),
        ("cancelled", "F", 0, "not by a halt"),
    ],
)
@run_async
async def test_a_task_runs_until_it_gives_its_result(make, how, status, kept, fault):
    bot = make(f"memory: {{kept: 0}}\ntree: {{answer: {how}, into: kept}}", host)
    assert bot.statuses(2) == "RR"
    await frame(bot)
    assert (bot.statuses(1), bot.agent.memory["kept"]) == (status, kept)
    assert [fault in each.message for each in bot.agent.faults] == [True] * bool(fault)


@run_async
async def test_a_task_outlasts_a_reload_gives_its_reason_and_is_cancelled_by_a_halt(make):
    bot = make("tree: {stroll: true}", host, trace=True)
    assert await frame(bot) + bot.reload("tree: {stroll: true}  # saved") + await frame(bot) == ["walk"]
    assert "it is a fine day" in bot.agent.explain()
    bot.reload("tree: idle")
    assert await frame(bot) == ["stop"]
    assert asyncio.all_tasks() == {asyncio.current_task()}
    assert ["tripped" in fault.message for fault in bot.agent.faults] == [True]


@run_async
async def test_a_task_that_is_halted_before_it_began_never_runs(make):
    bot = make("tree: {selector: [{wince: , when: a}, stroll]}", host, strict=True)
    await frame(bot)
    bot.tick(a=True)
    bot.reload("tree: idle")
    assert await frame(bot) == ["stop"]


@run_async
async def test_a_decorator_may_hand_the_coroutine_on(make):
    own = Host("wrapped")
    own.action(wraps(wince)(lambda me: wince(me)))
    bot = make("tree: wince", own, strict=True)
    assert (await frame(bot), bot.statuses(1)) == (["flinch"], "S")


def test_with_no_running_loop_it_is_a_fault_that_says_so(make):
    bot = make("tree: stroll", host)
    assert bot.statuses(1) == "F"
    assert "no asyncio loop is running" in bot.agent.faults[0].message


def test_it_cannot_be_where_a_node_must_end_at_once(make):
    with pytest.raises(BehaviourError, match="one tick"):
        make("machine: {states: {one: {enter: stroll}}}", host)
