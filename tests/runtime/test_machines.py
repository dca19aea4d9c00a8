import pytest

from behave_studio.runtime.probe import Probe
from language_support import Place
from runtime_support import FAILURE, RUNNING, noisy


def test_a_machine_starts_in_its_initial_states_or_else_the_first(make):
    bot = make("machine: {initial: two, states: {one: {}, two: {states: {in_a: {}, in_b: {}}}}}")
    assert (bot.agent.active_states, bot.states_after()) == ((), "two in_a")


def test_the_innermost_state_chooses_first_in_the_order_written(make):
    bot = make("""
        machine:
          states:
            outer:
              transitions: [{on: ping, to: third}]
              states: {inner: {transitions: [{on: ping, when: a, to: first}, {on: ping, to: second}]}}
            first: {}
            second: {}
            third: {}""")
    assert [bot.states_after("ping", a=True), bot.stop(), bot.states_after("ping")] == [
        "first",
        [],
        "outer inner",
    ]
    assert bot.states_after("ping", a=False) == "second"


@pytest.mark.parametrize(
    ("source", "target", "log"),
    [
        ("leaf", "away", "halt leaf, -leaf, halt mid, -mid, -top, do, +away"),
        ("leaf", "leaf", "halt leaf, -leaf, do, +leaf, start leaf"),
        ("leaf", "other", "halt leaf, -leaf, do, +other"),
        ("leaf", "mid", "halt leaf, -leaf, halt mid, -mid, do, +mid, +leaf, start mid, start leaf"),
        ("mid", "other", "halt leaf, -leaf, halt mid, -mid, do, +mid, +other, start mid"),
    ],
)
def test_a_transition_leaves_then_does_then_enters(make, source, target, log):
    going = {"leaf": "", "mid": "", source: f"transitions: [{{on: ping, to: {target}, do: {{say: do}}}}],"}
    bot = make(f"""
        machine:
          states:
            top: {{{noisy("top")}, states: {{
              mid: {{{noisy("mid")}, do: {{work: mid}}, {going["mid"]} states: {{
                leaf: {{{noisy("leaf")}, {going["leaf"]} do: {{work: leaf}}}},
                other: {{{noisy("other")}}}}}}}}}}}
            away: {{{noisy("away")}}}""")
    assert bot.tick() == ["+top", "+mid", "+leaf", "start mid", "start leaf"]
    assert ", ".join(bot.tick("ping")) == log


def test_a_transition_with_no_target_only_runs_its_do_once_a_tick(make):
    bot = make("machine: {states: {s: {do: work, transitions: [{when: a, do: {say: hi}}]}}}")
    assert [bot.tick(), *bot.logs(2, a=True)] == [["start work"], ["hi"], ["hi"]]


def test_the_results_of_enter_and_exit_are_ignored(make):
    bot = make(
        "machine: {states: {s: {enter: fail, exit: fail, transitions: [{on: failure, to: t}]}, t: {}}}"
    )
    assert (bot.states_after(), bot.status) == ("s", RUNNING)


def two_states(transition):
    return f"machine: {{states: {{one: {{transitions: [{{{transition}, to: two}}]}}, two: {{}}}}}}"


def test_for_needs_its_condition_on_every_tick_for_that_long(make):
    bot = make(two_states("when: a, for: 2s"))
    assert [bot.states_after(a=bool(a)) for a in (1, 1, 0, 1, 1, 1)] == ["one"] * 5 + ["two"]


def test_for_counts_the_ticks_on_which_its_event_did_not_come(make):
    bot = make(two_states("on: ping, when: a, for: 2s"))
    assert [bot.states_after("ping", a=True), bot.states_after(a=False)] == ["one", "one"]
    assert [bot.states_after("ping", a=True), bot.states_after(), bot.states_after("ping")] == [
        "one",
        "one",
        "two",
    ]


def test_after_is_worked_out_on_entering_and_all_causes_must_hold(make):
    bot = make(two_states("after: x, when: a"))
    assert [bot.states_after(x=2, a=True), bot.states_after(x=0), bot.states_after(a=False)] == ["one"] * 3
    assert bot.states_after(a=True) == "two"


def test_state_time_is_that_of_the_state_where_it_is_read(make):
    bot = make("""
        machine:
          states:
            outer:
              do: {say: 'outer {state_time}'}
              states:
                one: {exit: {say: 'left {state_time}'}, transitions: [{when: state_time >= 2, to: two}]}
                two: {do: {say: 'two {state_time}'}}""")
    assert bot.logs(4)[2:] == [["left 2", "outer 2", "two 0"], ["outer 3", "two 1"]]


GUARDED = """
machine:
  interrupts: [{when: a, to: flee}, {when: b, to: hide}]
  states:
    calm: {transitions: [{when: x == 1, to: busy}]}
    busy: {states: {dig: {transitions: [{on: ping, to: rest}]}, rest: {}}}
    hide: {}
    flee:
      enter: {say: fleeing}
      transitions: [{to: previous}]
      states: {run: {transitions: [{on: ping, to: calm}, {on: ping, to: duck}]}, duck: {}}
"""


def test_the_first_interrupt_that_holds_wins_and_keeps_the_machine_in_its_target(make):
    bot = make(GUARDED)
    assert [bot.tick(a=True, b=True, x=1), bot.tick(), bot.agent.active_states] == [
        ["fleeing"],
        [],
        ("flee", "run"),
    ]
    assert [bot.states_after("ping"), bot.states_after(a=False)] == ["flee duck", "hide"]


def test_previous_returns_to_all_the_states_that_were_active(make):
    bot = make(GUARDED)
    assert [bot.states_after("ping", x=1), bot.states_after(a=True)] == ["busy rest", "flee run"]
    assert bot.states_after(a=False, x=0) == "busy rest"


def test_previous_with_nothing_before_goes_to_the_initial_states(make):
    bot = make("""
        machine:
          states:
            s:
              states: {t: {transitions: [{on: ping, to: u}]}, u: {}}
              transitions: [{when: a, to: previous}]""")
    assert [bot.states_after("ping"), bot.states_after(a=True)] == ["s u", "s t"]


def test_an_interrupt_does_not_leave_its_owner_and_outer_ones_go_first(make):
    bot = make(f"""
        machine:
          interrupts: [{{when: b, to: away}}]
          states:
            owner:
              enter: {{say: +owner}}
              exit: {{say: -owner}}
              interrupts: [{{when: a, to: two}}]
              transitions: [{{on: ping, to: away}}]
              states: {{one: {{{noisy("one")}}}, two: {{{noisy("two")}}}}}
            away: {{}}""")
    assert [bot.tick(), bot.tick(a=True), bot.tick("ping")] == [
        ["+owner", "+one"],
        ["-one", "+two"],
        ["-two", "-owner"],
    ]
    assert [bot.stop(), bot.tick(b=True)] == [[], ["+owner", "+one", "-one", "-owner"]]


def test_an_interrupt_with_an_event_holds_for_that_event_alone(make):
    bot = make("""
        machine:
          interrupts: [{on: ping, to: alert}]
          states: {calm: {}, alert: {transitions: [{on: ping, to: calm}, {on: noise, to: calm}]}}""")
    assert [bot.states_after("ping", "ping"), bot.states_after("ping", "noise")] == ["alert", "calm"]


def test_one_tick_settles_then_takes_each_event_then_ticks_activities(make):
    bot = make("""
        machine:
          states:
            s1: {do: {say: never}, transitions: [{on: ping, to: s5}, {to: s2}]}
            s2: {enter: {say: s2}, transitions: [{on: ping, to: s3}]}
            s3: {enter: {say: s3}, transitions: [{to: s4}]}
            s4: {enter: {say: s4}, transitions: [{on: ping, to: s5}]}
            s5: {do: {say: s5}, transitions: [{on: success, to: s6}]}
            s6: {transitions: [{to: s7}]}
            s7: {do: work}""")
    assert bot.tick("ping", "ping") == ["s2", "s3", "s4", "s5", "start work"]


def test_an_unanswered_activity_starts_afresh_and_no_other_state_sees_its_result(make):
    bot = make("""
        machine:
          states:
            outer: {transitions: [{on: success, to: away}], states: {inner: {do: {work: {ticks: 1}}}}}
            away: {}""")
    assert bot.logs(3) == [["start work"], ["end work"], ["start work"]]


def test_an_activity_is_ticked_at_most_once_a_tick(make):
    bot = make("""
        machine:
          states:
            one: {do: {say: one}, transitions: [{on: success, to: two}]}
            two: {do: {say: two, result: failure}, transitions: [{on: failure, to: one}]}""")
    assert bot.logs(2) == [["one", "two"]] * 2


def test_a_cycle_of_transitions_goes_round_once_a_tick_and_is_flagged(make):
    bot = make("""
        machine:
          states:
            one: {exit: {say: one}, transitions: [{when: a, to: two}]}
            two: {exit: {say: two}, transitions: [{when: a, to: one}]}""")
    Probe(bot.agent).attach((frames := []).append)
    assert [bot.tick(), *bot.logs(2, a=True)] == [[], ["one", "two"], ["one", "two"]]
    assert [[each.target_name for each in frame.cycle] for frame in frames[:2]] == [[], ["two", "one"]]


def test_each_event_is_answered_with_its_own_fields_and_lasts_one_tick(make):
    bot = make("""
        machine:
          states:
            s: {transitions: [{on: noise, when: a, do: {go: "event('noise', 'where')"}}]}""")
    bot.agent.send("noise", where=Place("unheard"))
    assert bot.tick() == []
    for name in ("door", "door", "hall"):
        bot.agent.send("noise", where=Place(name))
    assert bot.logs(2, a=True) == [[Place("door"), Place("door"), Place("hall")], []]


NESTED = """
machine:
  states:
    outer:
      transitions: [{on: ping, do: {say: outer}}, {on: noise, to: outer}]
      do: {machine: {states: {inner: {transitions: [{on: ping, do: {say: inner}}]}}}}
"""


def test_running_machines_and_those_of_the_first_tick_see_events_outer_ones_first(make):
    bot = make(NESTED)
    assert [bot.tick("ping"), bot.tick("ping")] == [["outer", "inner"]] * 2
    assert bot.agent.active_states == ("outer", "inner")


def test_a_machine_started_later_misses_that_ticks_events(make):
    bot = make(NESTED)
    assert [bot.tick(), bot.tick("noise", "ping")] == [[], ["outer"]]


def test_regions_share_events_see_each_others_states_and_exit_when_one_ends(make):
    bot = make(f"""
        tree:
          parallel:
            - machine: {{states: {{walk: {{transitions: [{{on: ping, to: run}}]}}, run: {{{noisy("run")}}}}}}}
            - machine:
                states:
                  aim: {{transitions: [{{on: ping, when: in_state('run'), to: miss}}]}}
                  miss: {{final: failure, {noisy("miss")}}}""")
    assert bot.states_after() == "walk aim"
    assert (bot.tick("ping"), bot.status) == (["+run", "+miss", "-miss", "-run"], FAILURE)
    assert (bot.agent.active_states, bot.states_after()) == ((), "walk aim")


def with_history(kind, back="job"):
    return f"""
        machine:
          states:
            job:
              history: {kind}
              transitions: [{{when: a, to: pause}}]
              states:
                first: {{transitions: [{{on: ping, to: late}}]}}
                second: {{states: {{early: {{}}, late: {{transitions: [{{on: ping, to: done}}]}}}}}}
                done: {{final: success}}
            pause: {{transitions: [{{when: not a, to: {back}}}]}}"""


@pytest.mark.parametrize(
    ("text", "pings", "resumed"),
    [
        (with_history("deep"), 1, "job second late"),
        (with_history("shallow"), 1, "job second early"),
        (with_history("deep", back="first"), 1, "job first"),
        (with_history("deep"), 2, "job first"),
    ],
    ids=["deep", "shallow", "a descendant is the target", "never a final state"],
)
def test_history_resumes_where_the_state_was_left(make, text, pings, resumed):
    bot = make(text)
    bot.tick(*["ping"] * pings)
    assert [bot.states_after(a=True), bot.states_after(a=False)] == ["pause", resumed]


def test_history_outlasts_a_halt(make):
    bot = make(with_history("deep"))
    assert [bot.states_after("ping"), bot.stop(), bot.states_after()] == [
        "job second late",
        [],
        "job second late",
    ]


def test_a_final_states_result_is_its_parents_and_stands_until_answered_once(make):
    bot = make("""
        machine:
          states:
            top:
              transitions: [{on: failure, do: {say: grandparent}}]
              states:
                job:
                  transitions: [{on: success, do: {say: wrong}}, {on: failure, when: a, do: {say: answered}}]
                  states: {lost: {final: failure}}""")
    assert [*bot.logs(2), *bot.logs(2, a=True)] == [[], [], ["answered"], []]


def test_a_finished_root_starts_afresh_on_the_next_tick(make):
    bot = make("machine: {states: {s: {transitions: [{after: 1s, to: end}]}, end: {final: success}}}")
    assert bot.statuses(4) == "RSRS"


def test_on_takes_a_list_of_events_and_results(make):
    bot = make(
        "machine: {states: {s: {do: {check: a}, transitions: [{on: [ping, success], do: {say: hi}}]}}}"
    )
    assert [bot.tick("noise"), bot.tick("ping", "ping"), bot.tick("ping", a=True)] == [
        [],
        ["hi"] * 2,
        ["hi"] * 2,
    ]


def test_a_disabled_transition_is_as_if_not_written_until_a_reload_enables_it(make):
    text = """
        machine:
          interrupts: [{when: a, to: two, disabled: true}]
          states: {one: {transitions: [{when: 1 / x > 0, for: 1 / x, to: two, disabled: true}]}, two: {}}"""
    bot = make(text)
    assert (bot.states_after(a=True), bot.agent.faults) == ("one", [])
    bot.body.x = 1
    bot.reload(text.replace("true", "false"))
    assert [bot.states_after(a=False), bot.states_after()] == ["one", "two"]
