import dataclasses
import json

import pytest

TWO_INTERRUPTS = """
machine:
  interrupts: [{when: a, to: hide}, {when: b, to: flee}]
  states:
    work: {states: {dig: {transitions: [{on: ping, to: rest}]}, rest: {transitions: [{on: noise, to: back}]}}}
    flee: {transitions: [{when: not b, to: back}]}
    hide: {transitions: [{when: not a, to: back}]}
"""


def rooms(*names, inside=""):
    """`x` picks a state by its place, counting from 1. A ping goes back."""
    ways = ", ".join(f"{{on: noise, when: x == {place}, to: {name}}}" for place, name in enumerate(names, 1))
    states = inside or ", ".join(f"{name}: {{BACK}}" for name in names)
    return f"machine: {{interrupts: [{ways}], states: {{{states}}}}}".replace(
        "BACK", "transitions: [{on: ping, to: back}]"
    )


def after_visiting(bot, *places, pings):
    for place in places:
        bot.tick("noise", x=place)
    return [bot.states_after("ping") for _ in range(pings)]


def test_back_unwinds_one_detour_after_another(make):
    bot = make(TWO_INTERRUPTS)
    assert [bot.states_after("ping"), bot.states_after(b=True), bot.states_after(a=True)] == [
        "work rest",
        "flee",
        "hide",
    ]
    assert [bot.states_after(a=False), bot.states_after(b=False)] == ["flee", "work rest"]
    assert bot.states_after("noise") == "work dig"


def test_previous_swaps_between_two_states(make):
    bot = make(rooms("p", "q", "r").replace("back", "previous"))
    assert after_visiting(bot, 2, 3, pings=3) == ["q", "r", "q"]


def test_entering_a_state_on_the_trail_cuts_the_trail_there(make):
    assert after_visiting(make(rooms("p", "q", "r", "s")), 2, 3, 4, 3, pings=3) == ["q", "p", "p"]


def test_a_parents_back_passes_over_the_moves_inside_it(make):
    bot = make(rooms("p", "q", "r", "s", inside="p: {}, q: {BACK}, job: {BACK, states: {r: {}, s: {}}}"))
    assert after_visiting(bot, 2, 3, 4, pings=2) == ["q", "p"]


def test_a_state_that_re_enters_itself_keeps_its_way_back(make):
    bot = make(rooms("p", "q", inside="p: {}, q: {transitions: [{when: a, to: q}, {on: ping, to: back}]}"))
    bot.tick("noise", x=2, a=True)
    assert bot.states_after("ping", a=False) == "p"


def test_back_restores_every_region_and_what_each_would_go_back_to(make):
    inside = (
        "both: {regions: {left: {states: {p: {}, q: {BACK}}}, right: {states: {r: {}, s: {}}}}}, t: {BACK}"
    )
    bot = make(rooms("q", "s", "t", inside=inside))
    assert after_visiting(bot, 1, 2, 3, pings=2) == ["both left q right s", "both left p right s"]


def test_a_machine_that_starts_again_has_no_trail(make):
    bot = make(rooms("p", "q", "r"))
    after_visiting(bot, 2, 3, pings=0)
    bot.stop()
    assert bot.states_after("ping") == "p"


def test_a_state_named_back_hides_the_word(make):
    assert after_visiting(make(rooms("p", "q", "back")), 2, pings=1) == ["back"]


@pytest.mark.parametrize(("names", "states"), [("pqrs", ["r", "q"]), ("pqs", ["q", "p"])])
def test_the_trail_outlasts_a_reload_but_for_the_states_that_are_gone(make, names, states):
    bot = make(rooms(*"pqrs"))
    after_visiting(bot, 2, 3, 4, pings=0)
    bot.reload(rooms(*names))
    assert after_visiting(bot, pings=2) == states


def test_what_a_machine_remembers_is_plain_data_that_does_not_grow(make):
    bot = make(rooms(*"pqrs"))
    sizes = []
    for _ in range(3):
        after_visiting(bot, *[2, 3, 4, 1] * 10, pings=0)
        progress = dataclasses.replace(bot.agent._tree.machines[0].progress, entered_at={})
        sizes.append(len(json.dumps(dataclasses.asdict(progress))))
    assert len(set(sizes)) == 1
