import pytest

from behave_studio.runtime.probe import Probe
from runtime_support import FAILURE, RUNNING, SUCCESS, noisy


def soldier(walk="", aim="", legs="", duty="", top="", ends="run: {}", shot="fire: {}"):
    """Each argument is more keys for that state."""
    return f"""
        machine:
          {top}
          states:
            duty: {{{noisy("duty")}, regions: {{
              legs: {{{noisy("legs")}, states: {{walk: {{{noisy("walk")}, {walk}}}, {ends}}}, {legs}}},
              arms: {{{noisy("arms")}, states: {{aim: {{{noisy("aim")}, {aim}}}, {shot}}}}}}}, {duty}}}
            away: {{transitions: [{{on: noise, to: duty}}]}}
            off: {{}}"""


def on_ping(to, say=None):
    return f"transitions: [{{on: ping, to: {to}{f', do: {{say: {say}}}' if say else ''}}}]"


def started(make, **keys):
    bot = make(soldier(**keys))
    bot.tick()
    return bot


def test_regions_enter_in_written_order_and_leave_in_the_reverse(make):
    bot = make(soldier())
    assert bot.tick() == ["+duty", "+legs", "+walk", "+arms", "+aim"]
    assert bot.agent.active_states == ("duty", "legs", "walk", "arms", "aim")
    assert bot.stop() == ["-aim", "-arms", "-walk", "-legs", "-duty"]


def test_each_region_answers_an_event_and_the_picks_fire_in_order_each_whole(make):
    bot = started(make, walk=on_ping("walk", "one"), aim=on_ping("aim", "two"))
    assert bot.tick("ping") == ["-walk", "one", "+walk", "-aim", "two", "+aim"]


def test_active_states_and_activities_keep_the_written_order_after_a_change(make):
    bot = started(make, walk=on_ping("run"), ends="run: {do: {say: runs}}", aim="do: {say: aims}")
    assert (bot.tick("ping"), bot.states_after()) == (["-walk", "runs", "aims"], "duty legs run arms aim")


def test_guards_are_read_before_any_pick_fires(make):
    bot = started(
        make, walk=on_ping("run"), aim="transitions: [{on: ping, when: in_state('walk'), to: fire}]"
    )
    assert bot.states_after("ping") == "duty legs run arms fire"


def test_a_transition_that_two_regions_pick_counts_once(make):
    assert started(make, duty="transitions: [{on: ping, do: {say: once}}]").tick("ping") == ["once"]


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        ({"duty": on_ping("away"), "aim": on_ping("fire")}, "duty legs walk arms fire"),
        ({"duty": on_ping("away"), "walk": on_ping("run")}, "duty legs run arms aim"),
        ({"walk": on_ping("away"), "aim": on_ping("off")}, "away"),
        ({"walk": on_ping("run"), "aim": on_ping("off")}, "duty legs run arms aim"),
        ({"duty": on_ping("away"), "walk": "transitions: [{on: ping, do: succeed}]"}, "away"),
    ],
    ids=["inner, later", "inner, earlier", "earlier", "earlier, though it leaves less", "no conflict"],
)
def test_of_two_picks_that_leave_a_same_state_the_inner_stays_or_else_the_earlier(make, keys, states):
    assert started(make, **keys).states_after("ping") == states


def test_a_pick_with_no_target_still_runs_after_an_earlier_one_has_left_its_state(make):
    bot = started(make, walk=on_ping("off"), aim="transitions: [{on: ping, do: {say: '{state_time}'}}]")
    assert bot.tick("ping")[-2:] == ["-duty", "1"]


@pytest.mark.parametrize("source", ["walk", "legs"])
def test_a_transition_between_two_regions_leaves_and_re_enters_them_all(make, source):
    bot = started(make, **{source: on_ping("fire")})
    assert " ".join(bot.tick("ping")) == "-aim -arms -walk -legs -duty +duty +legs +walk +arms"
    assert bot.states_after() == "duty legs walk arms fire"


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        ({"top": "initial: [fire, run]"}, "duty legs run arms fire"),
        ({"top": "initial: fire"}, "duty legs walk arms fire"),
        ({"duty": "initial: [run, fire]"}, "duty legs run arms fire"),
        ({"top": "initial: walk", "duty": "initial: [run, fire]"}, "duty legs walk arms fire"),
        ({"walk": "transitions: [{to: [run, fire]}]"}, "duty legs run arms fire"),
    ],
)
def test_to_and_initial_may_list_states_and_the_other_regions_start_as_usual(make, keys, states):
    assert make(soldier(**keys)).states_after() == states


def finishing(make, legs, arms):
    return started(
        make,
        walk="transitions: [{when: a, to: run}]",
        aim="transitions: [{when: b, to: fire}]",
        ends=f"run: {{final: {legs}}}",
        shot=f"fire: {{final: {arms}}}",
        duty="transitions: [{on: success, to: away}, {on: failure, to: off}]",
    )


def test_a_state_with_regions_succeeds_when_all_have_and_fails_when_one_has(make):
    bot = finishing(make, "success", "success")
    assert [bot.states_after(a=True), bot.states_after(b=True)] == ["duty legs run arms aim", "away"]
    assert finishing(make, "success", "failure").states_after(b=True) == "off"


def test_a_region_that_leaves_its_final_state_no_longer_counts_as_finished(make):
    bot = started(
        make,
        legs="transitions: [{on: success, do: {say: arrived}}], interrupts: [{on: noise, to: walk}]",
        walk=on_ping("run"),
        aim="transitions: [{when: b, to: fire}]",
        ends="run: {final: success}",
        shot="fire: {final: success}",
        duty="transitions: [{on: success, to: off}]",
    )
    assert [bot.tick("ping"), bot.tick("noise")] == [["-walk", "arrived"], ["+walk"]]
    assert [bot.states_after(b=True), bot.states_after("ping")] == ["duty legs walk arms fire", "off"]


@pytest.mark.parametrize(
    ("result", "statuses"), [("success", [RUNNING, SUCCESS]), ("failure", [FAILURE] * 2)]
)
def test_a_machine_may_have_regions_and_they_may_have_their_own(make, result, statuses):
    bot = make(f"""
        machine:
          regions:
            inner:
              regions:
                one: {{states: {{s: {{transitions: [{{when: a, to: s_end}}]}}, s_end: {{final: {result}}}}}}}
                two: {{states: {{at_once: {{final: success}}}}}}
            other: {{states: {{t: {{transitions: [{{when: b, to: t_end}}]}}, t_end: {{final: success}}}}}}""")
    assert bot.states_after() == "inner one s two at_once other t"
    assert [(bot.tick(**senses), bot.status)[1] for senses in ({"a": True}, {"b": True})] == statuses


@pytest.mark.parametrize(("history", "states"), [("deep", "run arms fire"), ("shallow", "walk arms aim")])
def test_deep_history_covers_every_region(make, history, states):
    duty = f"history: {history}, transitions: [{{on: noise, to: away}}]"
    bot = started(make, walk=on_ping("run"), aim=on_ping("fire"), duty=duty)
    assert bot.states_after("ping", "noise", "noise") == f"duty legs {states}"


@pytest.mark.parametrize("word", ["previous", "back"])
def test_a_return_looks_within_the_nearest_region(make, word):
    ends = f"run: {{transitions: [{{on: noise, to: {word}}}]}}"
    bot = started(make, walk="transitions: [{when: a, to: run}]", aim=on_ping("fire"), ends=ends)
    bot.tick("ping", a=True)
    assert (bot.tick("noise", a=False), bot.states_after()) == (["+walk"], "duty legs walk arms fire")


def test_an_interrupt_into_one_region_leaves_the_others_to_go_on(make):
    ends = "run: {transitions: [{on: ping, to: walk}]}"
    top = "interrupts: [{when: a, to: run}, {when: b, to: aim}, {when: b, to: off}]"
    bot = started(make, top=top, ends=ends, aim=on_ping("fire"))
    assert [bot.tick(a=True), bot.states_after("ping")] == [["-walk"], "duty legs run arms fire"]
    assert bot.states_after(b=True) == "duty legs run arms aim"


def test_an_interrupt_that_holds_keeps_other_regions_from_leaving_its_target(make):
    bot = started(make, top="interrupts: [{when: a, to: walk}]", aim=on_ping("off"))
    assert [bot.tick("ping", a=True), bot.states_after("ping", a=False)] == [[], "off"]


def test_an_interrupt_with_several_targets_changes_only_the_regions_that_are_elsewhere(make):
    assert started(make, top="interrupts: [{when: a, to: [walk, fire]}]").tick(a=True) == ["-aim"]


def test_forcing_a_state_changes_only_its_region(make):
    bot = started(make)
    assert Probe(bot.agent).force("machine//duty/arms/fire")
    assert (bot.body.take_log(), bot.states_after()) == (["-aim"], "duty legs walk arms fire")


def test_a_loop_in_each_region_goes_round_once_a_tick(make):
    bot = started(make, walk="transitions: [{to: walk}]", aim="transitions: [{to: aim}]")
    assert bot.tick() == ["-walk", "+walk", "-aim", "+aim"]


def test_each_region_stays_where_it_is_across_a_reload(make):
    bot = started(make, walk=on_ping("run"), aim=on_ping("fire"))
    bot.tick("ping")
    assert (bot.reload(soldier()), bot.states_after()) == ([], "duty legs run arms fire")
    assert (bot.reload(soldier(ends="jog: {}")), bot.states_after()) == (
        ["+walk"],
        "duty legs walk arms fire",
    )


def test_a_reload_may_turn_states_into_regions_and_back(make):
    bot = make(as_states := soldier().replace("regions", "states"))
    bot.tick()
    assert [bot.reload(soldier()), bot.reload(as_states)] == [["+arms", "+aim"], ["-aim", "-arms"]]


def test_a_reload_does_not_repeat_the_result_of_regions(make):
    text = soldier(
        top="initial: [run, fire]",
        ends="run: {final: success}",
        shot="fire: {final: success}",
        duty="transitions: [{on: success, when: a, do: {say: done}}]",
    )
    bot = make(text)
    bot.tick()
    assert [bot.reload(text), bot.tick(a=True), bot.reload(text), bot.tick()] == [[], ["done"], [], []]


def test_entering_too_many_states_in_a_tick_is_a_fault_and_the_machine_goes_on(make):
    again = ", ".join(["{when: a, to: r0}"] * 30)
    others = ", ".join(f"r{number}: " for number in range(1, 100))
    bot = make(f"machine: {{regions: {{r0: {{transitions: [{again}]}}, {others}}}}}")
    bot.tick(a=True)
    assert ["over 2,000 states" in fault.message for fault in bot.agent.faults] == [True]
    assert (len(bot.states_after(a=False).split()), bot.status) == (100, RUNNING)
