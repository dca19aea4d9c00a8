from runtime_support import SUCCESS, noisy


def machine(*states):
    return f"machine: {{states: {{{', '.join(states)}}}}}"


def state(name, *children, keys=""):
    inside = f"states: {{{', '.join(children)}}}" if children else ""
    return f"{name}: {{{', '.join(filter(None, (noisy(name), keys, inside)))}}}"


def started(make, *states):
    bot = make(machine(*states))
    bot.tick()
    return bot


BUSY = state("busy", keys="do: work")


def test_an_active_state_stays_active_without_entering_again(make):
    bot = started(make, BUSY)
    assert [bot.reload(machine(state("first"), BUSY)), bot.tick(), bot.stop()] == [
        [],
        [],
        ["halt work", "-busy"],
    ]


def test_an_active_state_stays_active_under_a_new_parent(make):
    bot = started(make, state("old", BUSY))
    assert bot.reload(machine(state("old"), state("new", state("first"), BUSY))) == ["-old", "+new"]
    assert (bot.tick(), bot.agent.active_states) == ([], ("new", "busy"))


def test_an_active_state_that_gains_children_enters_the_initial_one(make):
    assert started(make, state("s")).reload(machine(state("s", state("child")))) == ["+child"]


def test_a_vanished_state_is_left_by_its_old_version_and_its_ancestor_enters_the_initial_state(make):
    bot = started(make, state("top", state("mid", BUSY)))
    log = bot.reload(machine(state("first"), state("top", state("p"), state("q"), keys="initial: q")))
    assert (log, bot.agent.active_states) == (["halt work", "-busy", "-mid", "+q"], ("top", "q"))


def test_what_the_old_exit_writes_reaches_the_new_enter(make):
    bot = make("memory: {n: 0}\nmachine: {states: {old: {exit: {set: {n: 5}}}}}")
    bot.tick()
    assert bot.reload("memory: {n: 0}\nmachine: {states: {new: {enter: {say: '{n}'}}}}") == ["5"]


def test_a_changed_activity_restarts_and_its_state_stays(make):
    bot = started(make, BUSY)
    assert [bot.reload(machine(state("busy", keys="do: {work: new}"))), bot.tick()] == [
        ["halt work"],
        ["start new"],
    ]


def test_state_time_carries_on_against_a_changed_after(make):
    text = machine(state("one", keys="transitions: [{after: 9s, to: two}]"), state("two"))
    bot = make(text)
    bot.logs(2)
    bot.reload(text.replace("9s", "3s"))
    assert [bot.states_after(), bot.states_after()] == ["one", "two"]


def test_the_clock_of_a_for_carries_on(make):
    one = state("one", keys="transitions: [{when: time >= 0, for: 2s, to: two}]")
    bot = started(make, one, state("two"))
    bot.reload(machine(state("new"), state("two"), one))
    assert [bot.states_after(), bot.states_after()] == ["one", "two"]


def test_history_and_previous_carry_on(make):
    children = (state("p", keys="transitions: [{on: ping, to: q}]"), state("q"))
    job = state("job", *children, keys="history: deep, transitions: [{on: noise, to: away}]")
    for back in ("job", "previous"):
        bot = make(machine(job, state("away")))
        assert bot.states_after("ping", "noise") == "away"
        bot.reload(machine(job, state("away", keys=f"transitions: [{{to: {back}}}]")))
        assert bot.states_after() == "job q"


def test_an_active_state_that_becomes_final_finishes_its_parent(make):
    answer = "transitions: [{on: success, to: next}]"
    bot = started(make, state("job", BUSY, keys=answer), state("next"))
    edited = machine(state("job", state("busy", keys="final: success"), keys=answer), state("next"))
    assert [bot.reload(edited), bot.states_after()] == [["halt work"], "next"]


def test_an_active_state_that_becomes_final_finishes_its_machine(make):
    bot = started(make, state("s"))
    bot.reload(machine(state("s", keys="final: success")))
    assert (bot.tick(), bot.status) == (["-s"], SUCCESS)


def test_a_result_that_was_answered_is_not_answered_again(make):
    job = state(
        "job", state("done", keys="final: success"), keys="transitions: [{on: success, do: {say: hi}}]"
    )
    bot = started(make, job)
    assert [bot.reload(machine(job)), bot.tick()] == [[], []]


def test_a_machine_that_becomes_a_tree_exits_its_states(make):
    bot = started(make, BUSY)
    assert [bot.reload("tree: work"), bot.tick()] == [["halt work", "-busy"], ["start work"]]


def test_an_event_sent_before_a_reload_reaches_the_new_version(make):
    bot = started(make, state("one"))
    bot.agent.send("ping")
    bot.reload(machine(state("one", keys="transitions: [{on: ping, to: two}]"), state("two")))
    assert bot.states_after() == "two"
