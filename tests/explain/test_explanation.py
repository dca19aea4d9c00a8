import re
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import language_support as toy
from behave_studio import Agent, Context, Host, load
from behave_studio.explain.explanation import Explanation
from behave_studio.explain.summary import headline, summary
from behave_studio.runtime.probe import Probe
from runtime_support import Author, Bot

host = Host("explained")
host.event("ping")
for sense in (toy.a, toy.b, toy.x, toy.above):
    host.sense(sense)
for action in (toy.say, toy.work):
    host.action(action)


@host.action
def jump(me, context: Context):
    context.because("too far")
    return False


@host.action
def job(me, label: str, ticks: int, ok: bool):
    for _ in range(ticks):
        yield
    return ok


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("behaviours")


class Traced(Bot):
    def __init__(self, folder, text):
        super().__init__(folder, text, host)
        self.frames = []
        Probe(self.agent).attach(self.frames.append)

    def after(self, *events, **senses):
        self.tick(*events, **senses)
        return self

    def lines(self):
        lines = summary(self.frames[-1])
        return [f"{'  ' * line.depth}{line.subject}: {line.because}" for line in lines]

    def why(self, name, index=-1):
        why = Explanation(self.frames[index])
        return str(why.of(why.family.named(name)[0]))


GUARD = """
params: {range: 4}
terms: {close: x <= range}
trees:
  leap: {when: a, sequence: [jump, {say: landed}]}
machine:
  interrupts: [{when: b, to: flee}]
  states:
    rest:
      do: idle
      transitions: [{when: close, to: fight}, {on: ping, to: look}]
    fight:
      do: {selector: [leap, work]}
      transitions: [{when: not close, for: 2s, to: rest}]
    flee:
      do: {wait: 9s}
      transitions: [{after: 1s, to: rest}]
    look: {}
"""


def test_a_summary_says_what_runs_and_why_not_each_thing_before_it(tmp_path):
    bot = Traced(tmp_path, GUARD).after(x=3).after()
    assert headline(bot.frames[-1]) == "is in fight, and runs work"
    assert bot.lines() == [
        "not flee: b is false",
        "not leap: a is false",
        "runs work: leap did not work",
        "not rest: close is true (x 3 <= range 4)",
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("tree: work", ["runs work: nothing stands in its way"]),
        ("tree: {work: , when: not a}", ["runs work: a is false"]),
        ("tree: {name: chores, sequence: [work]}", ["runs work: it is part of chores"]),
        (
            "tree: {name: hop, sequence: [{say: up}, jump]}",
            ["runs say: it is part of hop", "not hop: jump: too far"],
        ),
        (
            "machine: {states: {s: {enter: {say: hi}, do: work}}}",
            ["runs say: it enters s", "runs work: it is in s"],
        ),
    ],
)
def test_an_action_that_ran_has_a_line_that_says_what_led_to_it(tmp_path, text, lines):
    assert Traced(tmp_path, text).after().lines() == lines


def test_an_action_that_fails_gives_its_own_reason_and_what_follows_is_not_reached(tmp_path):
    bot = Traced(tmp_path, GUARD).after(x=3, a=True)
    assert bot.why("leap") == "failed: jump: too far"
    assert bot.why("say") == "not reached: jump comes first, and failed: too far"


def test_a_transition_says_how_long_it_has_held_and_then_that_it_fired(tmp_path):
    bot = Traced(tmp_path, GUARD).after(x=3).after(x=9).after()
    facts = "close is false (x 9 is not <= range 4)"
    assert bot.why("rest") == f"refused: {facts}, but only for 1.0 s of 2 s so far"
    assert bot.after().lines()[0] == f"to rest: {facts} for 2s"
    assert bot.why("work") == "halted: fight was left for rest"
    assert "stops work: fight was left for rest" in bot.lines()
    assert "not look: no ping event came" in bot.lines()


def test_an_interrupt_that_holds_says_what_it_keeps_from_firing(tmp_path):
    bot = Traced(tmp_path, GUARD).after(x=9, b=True).after().after()
    assert bot.lines() == [
        "stays in flee: b is true",
        "runs wait 9s: 7.0 s left",
        "not rest: the interrupt `when b` keeps it in flee",
    ]
    assert bot.why("fight") == "not reached: it is in flee, and no transition leads here from there"
    assert bot.why("jump") == "not reached: it is in flee, not fight"


def test_an_old_frame_is_explained_by_its_own_version(tmp_path):
    bot = Traced(tmp_path, GUARD).after(x=9)
    bot.reload(GUARD.replace("x <= range", "x > 99"))
    bot.after()
    assert bot.why("fight", 0) == "refused: close is false (x 9 is not <= range 4)"
    assert bot.why("fight", 1) == "refused: close is false (x 9 is not > 99)"


@pytest.mark.parametrize(
    ("tree", "answer"),
    [
        ("{selector: [work, IT]}", "not reached: work comes first, and is running"),
        ("{selector: [{say: hi}, IT]}", "not reached: say comes first, and succeeded"),
        ("[IT, work]", "not reached: it succeeded earlier, and is not tried again"),
        ("{parallel: [IT, work]}", "not reached: it has succeeded already"),
        ("{if: x > 5, then: IT, else: work}", "not reached: x 2 is not > 5"),
        ("{name: raid, when: a, sequence: [IT]}", "not reached: raid was refused: a is false"),
        ("{name: it, succeed: , when: a or above(7)}", "refused: a is false, above(7) is false (x is 2)"),
        ("{name: it, succeed: , when: not a and x > 1 and b}", "refused: b is false"),
        ("{name: it, succeed: , cooldown: 5s}", "refused: 4.0 s of its cooldown are left (cooldown: 5s)"),
        ("{name: it, succeed: , result: invert}", "failed: it has result: invert"),
        ("{name: it, check: 1 / (x - 2) > 0}", "failed: a fault: division by zero"),
        ("{name: it, selector: [jump, {check: a}]}", "failed: jump: too far; check a: a is false"),
        (
            "{utility: [{name: it, idle: , score: x}, {work: , score: 3}]}",
            "not reached: its score is 2 (x 2), and work has 3",
        ),
        (
            "{utility: [{name: it, idle: , score: x - 2}, {work: , score: 3}]}",
            "refused: its score is 0 (x 2)",
        ),
    ],
)
def test_each_way_of_not_running_names_its_cause(tmp_path, tree, answer):
    bot = Traced(tmp_path, f"tree: {tree.replace('IT', '{name: it, succeed: }')}")
    assert bot.after(x=2).after().why("it") == answer


def test_a_lower_score_that_wins_by_inertia_says_so(tmp_path):
    text = "tree: {inertia: 2, utility: [{name: it, idle: , score: x}, {work: , score: 3}]}"
    bot = Traced(tmp_path, text).after(x=1).after(x=4)
    assert bot.why("it") == "not reached: its score is 4 (x 4), and work has 3 plus inertia"


def test_the_choices_of_a_named_selector_are_listed_under_it(tmp_path):
    bot = Traced(tmp_path, "tree: {selector: [{name: attack, selector: [jump, {work: , when: a}]}, idle]}")
    assert bot.after().lines() == [
        "not attack: none of its 2 choices works",
        "  not jump: too far",
        "  not work: a is false",
        "runs idle: attack did not work",
    ]


def test_a_term_is_read_in_the_file_that_it_belongs_to(tmp_path):
    toy.write(tmp_path, "terms: {close: x < 1}\ntree: {work: , when: close}", "inner.yaml")
    bot = Traced(tmp_path, "terms: {close: x < 9}\ntree: {behaviour: inner.yaml, when: close}")
    assert bot.after(x=2).why("work") == "refused: close is false (x 2 is not < 1)"


conditions = st.recursive(
    st.sampled_from(["a", "b", "x > 1", "x < 3"]),
    lambda inner: (
        st.builds("not ({})".format, inner)
        | st.builds(
            lambda word, parts: f"({word.join(parts)})",
            st.sampled_from([" and ", " or "]),
            st.lists(inner, min_size=2, max_size=3),
        )
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(conditions)
def test_the_facts_given_for_a_condition_are_true_and_enough_to_settle_it(folder, condition):
    bot = Traced(folder, f"tree: {{name: it, check: '{condition}'}}")
    worlds = [
        dict(zip("abx", values, strict=True)) for values in product((False, True), (False, True), (0, 2, 4))
    ]
    for world in worlds:
        verdict, _, facts = bot.after(**world).why("it").partition(": ")
        for name, value in re.findall(r"\b([ab]) (?:is )?(true|false)", facts):
            assert world[name] == (value == "true")
        for value, denied, test in re.findall(r"x (\d) (is not )?([<>] \d)", facts):
            assert int(value) == world["x"]
            assert eval(f"{value} {test}") != bool(denied)
        named = set(re.findall(r"\b([abx]) (?:is |true|false|\d)", facts))
        alike = [other for other in worlds if all(other[name] == world[name] for name in named)]
        assert {eval(condition, dict(other)) for other in alike} == {verdict == "succeeded"}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 2**32))
def test_whatever_did_not_run_has_a_reason_in_any_behaviour_through_reloads(folder, seed):
    author, random, frames = Author(seed), Random(seed), []

    def written():
        bot, inner = author.files()
        toy.write(folder, inner, "inner.yaml")
        return load(toy.write(folder, bot), host)

    agent = Agent(written(), toy.Body())
    Probe(agent).attach(frames.append)
    for tick in range(12):
        if tick == 6:
            author.edit(random)
            agent.reload(written())
        vars(agent.body).update(a=random.random() < 0.5, b=random.random() < 0.5, x=random.choice((0, 1, 3)))
        if random.random() < 0.3:
            agent.send("ping")
        agent.tick(tick / 4)
    for frame in frames:
        why = Explanation(frame)
        for part in why.family.parts:
            verdict, because = why.of(part)
            assert because or verdict in ("running", "succeeded"), part.path
            assert verdict == "not reached" or part in frame.visits or not hasattr(part, "label")
        assert all(line.because for line in summary(frame))
        ran = {
            line.subject.removeprefix("runs ") for line in summary(frame) if line.subject.startswith("runs ")
        }
        assert ran == set(filter(None, headline(frame).partition("runs ")[2].split(", ")))


@pytest.mark.parametrize(
    ("node", "line"),
    [
        ("{work: , timeout: 0, result: success}", ("not work", "its time ran out (timeout: 0)")),
        ("{work: , repeat: x}", ("not work", "it is to run no times (repeat: x)")),
        ("{work: {ticks: 1 / x}, attempts: 2}", ("not work", "a fault: division by zero")),
        ("{if: a, then: work, attempts: x}", ("not work", "it is to run no times (attempts: x)")),
    ],
)
def test_an_action_that_never_began_is_not_said_to_run_whatever_its_result(folder, node, line):
    bot = Traced(folder, f"tree: {node}")
    bot.tick()
    assert headline(bot.frames[-1]) == "does nothing"
    assert [(each.subject, each.because) for each in summary(bot.frames[-1])] == [line]


def test_the_side_that_an_if_passed_over_is_said_not_to_have_run(tmp_path):
    (tmp_path / "if.yaml").write_text("tree: {if: a, then: {wait: 1s}, else: idle}", encoding="utf-8")
    agent = Agent(load(tmp_path / "if.yaml", toy.host), toy.Body(), trace=True)
    agent.tick(0)
    assert "  not wait 1s:  a is false" in agent.explain()
