import re
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

import pytest

from behave_studio import Agent, BehaviourError, Team, load
from behave_studio.explain.summary import summary
from behave_studio.runtime.probe import Probe
from language_support import Body, Place, write
from runtime_support import Bot
from team_support import host

ATTACKER = "tokens: {attack: %s}\ntree: {work: , token: attack, while: not a}"


@pytest.fixture
def member(tmp_path):
    """Each runs a file of its own."""
    team, folders = Team(), (tmp_path / str(number) for number in range(99))
    return lambda text, **options: Bot(next(folders), text, host, team=team, **options)


def test_a_token_is_held_by_only_so_many_and_comes_back_on_a_halt_or_stop(member):
    one, two, three = bots = [member(ATTACKER % 2) for _ in range(3)]
    assert [bot.statuses(1) for bot in bots] == ["R", "R", "F"]
    assert one.statuses(1, a=True) + three.statuses(1) + one.statuses(1, a=False) == "FRF"
    two.stop()
    assert one.statuses(1) == "R"


def test_agents_without_a_team_share_nothing(tmp_path):
    assert [Bot(tmp_path, ATTACKER % 1, host).statuses(1) for _ in range(2)] == ["R", "R"]


def test_a_holder_needs_no_second_token_and_keeps_it_from_node_to_node(member):
    jobs = "{work: near, when: a, token: attack}, {work: far, token: attack}"
    holder, other = member(f"tokens: {{attack: 1}}\ntree: {{selector: [{jobs}]}}"), member(ATTACKER % 1)
    holder.tick()
    assert holder.tick(a=True) == ["start near", "halt far"]
    assert other.statuses(1) == "F"


def test_a_token_outlasts_a_reload_that_keeps_its_node(member):
    holder, other = member(ATTACKER % 1), member(ATTACKER % 1)
    holder.tick()
    assert holder.reload("memory: {new: 1}\n" + ATTACKER % 1) == []
    assert other.statuses(1) == "F"
    holder.reload("tree: work")
    assert other.statuses(1) == "R"


def test_the_number_of_tokens_is_worked_out_when_one_is_wanted(member):
    one, two = member(ATTACKER % "x"), member(ATTACKER % "x")
    assert (
        one.statuses(1, x=0) + one.statuses(1, x=1) + two.statuses(1, x=1.5) + two.statuses(1, x=2) == "FRFR"
    )


def test_why_says_who_holds_the_tokens(member):
    *holders, last = (member(ATTACKER % 2) for _ in range(3))
    frames = []
    Probe(last.agent).attach(frames.append)
    for bot in (*holders, last):
        bot.tick()
    assert [line.because for line in summary(frames[0])] == [
        "all 2 `attack` tokens are taken, by bot 1, bot 2"
    ]
    assert frames[0].tokens == (("attack", ("bot 1", "bot 2")),)


COUNTER = "memory: {n: {default: %s, shared: %s}}\ntrees: {add: {set: {n: n + 1}}}\ntree: add"


def test_a_shared_key_has_one_value_among_those_that_declare_it_shared(member):
    one, two, loner = member(COUNTER % (10, True)), member(COUNTER % (20, True)), member(COUNTER % (0, False))
    one.tick(), two.tick(), loner.tick()
    assert [dict(bot.agent.memory) for bot in (one, two, loner)] == [{"n": 12}, {"n": 12}, {"n": 1}]
    two.agent.memory["n"] = 5
    assert one.agent.memory["n"] == 5


def test_the_age_of_a_shared_key_counts_from_any_members_write(member):
    writer = member(COUNTER % (0, True))
    reader = member("memory: {n: {default: 0, shared: true}}\nterms: {old: age(n)}\ntree: {say: '{old}'}")
    writer.tick()
    assert reader.logs(3) == [["0"], ["1"], ["2"]]


def test_a_behaviour_that_is_run_by_another_shares_too(member, tmp_path):
    write(tmp_path, COUNTER % (0, True), "inner.yaml")
    outer, other = member("tree: {behaviour: ../inner.yaml}"), member(COUNTER % (0, True))
    outer.tick()
    assert other.agent.memory["n"] == 1


def test_a_reload_that_shares_a_key_takes_the_teams_value_or_else_brings_its_own(member):
    one, two = member(COUNTER % (10, False)), member(COUNTER % (20, False))
    one.tick()
    one.reload(COUNTER % (0, True)), two.reload(COUNTER % (0, True))
    two.tick()
    one.reload(COUNTER % (0, False))
    two.tick()
    assert (one.agent.memory["n"], two.agent.memory["n"]) == (12, 13)


TEXTUAL = "memory: {n: {default: hello, shared: true}}\ntree: {say: '{n}'}"


def test_two_types_for_one_name_are_an_error_on_joining_or_reloading(member):
    member(COUNTER % (0, True))
    with pytest.raises(BehaviourError, match=r"`n` is text here, but a number at .*bot\.yaml:1"):
        member(TEXTUAL)
    second = member(COUNTER % (0, True))
    with pytest.raises(ValueError, match="shared-type"):
        second.reload(TEXTUAL)
    assert (second.tick(), second.agent.memory["n"]) == ([], 1)


def test_members_that_run_one_file_change_a_keys_type_together(tmp_path):
    bots = [make(COUNTER % (0, True)) for make in [partial(Bot, tmp_path, host=host, team=Team())] * 2]
    bots[0].reload(TEXTUAL)
    bots[0].agent.memory["n"] = "changed"
    bots[1].tick()
    bots[1].reload(TEXTUAL)
    assert bots[1].tick() == ["changed"]


CALLER = (
    "events: {help: {where: place, size: number}}\ntree: {emit: help, with: {where: spot, size: x}, to: %s}"
)
LISTENER = """
    events: {help: {where: place, size: %s}}
    machine: {states: {only: {transitions: [{on: help, do: [go: event.where, say: '{size}']}]}}}
    terms: {size: "event('help', 'size')"}
"""


def test_a_team_event_goes_to_each_other_member_that_knows_it(member):
    caller, stranger = member(CALLER % "team"), member("tree: idle")
    same, different = member(LISTENER % "number"), member(LISTENER % "boolean")
    frames = []
    Probe(caller.agent).attach(frames.append)
    caller.tick(place=Place("gate"), x=3)
    assert same.logs(2) == [[Place("gate"), "3"], []]
    assert different.tick() == [Place("gate"), "false"]
    assert stranger.statuses(1) == "R"
    caller.tick()
    assert frames[1].events == ()


def test_an_event_to_self_carries_its_fields_and_reaches_nobody_else(member):
    waits = "{wait_for: help, where: event.size == 4}"
    events = "events: {help: {size: number}}\n"
    bot, other = (
        member(f"{events}tree: [{{emit: help, with: {{size: 4}}}}, {waits}]"),
        member(f"{events}tree: {waits}"),
    )
    assert (bot.statuses(2), other.statuses(1)) == ("RS", "R")


def test_a_stopped_member_gets_no_events_until_it_ticks_again(member):
    caller, listener = member(CALLER % "team"), member(LISTENER % "number")
    listener.stop(), caller.tick()
    assert listener.tick() == []
    caller.tick()
    assert listener.tick() == [None, "0"]


FLOOD = "events: [help]\ntree: {for_each: up_to(%d), do: {emit: help, to: team}}"


def test_team_events_count_towards_the_limit_of_each_tick(member):
    assert member(FLOOD % 1000, strict=True).statuses(3) == "SSS"
    assert member(FLOOD % 1001).statuses(1) == "F"


def test_a_member_that_never_ticks_is_a_fault_and_holds_a_bounded_number_of_events(member):
    caller, sleeper = member(FLOOD % 1000), member("events: [help]\ntree: {wait_for: help}")
    assert caller.statuses(12) == "S" * 10 + "FS"
    assert "bot 2 is over the limit of 10,000" in caller.agent.faults[0].message
    frames = []
    Probe(sleeper.agent).attach(frames.append)
    sleeper.tick(), caller.tick(), sleeper.tick()
    assert [len(frame.events) for frame in frames] == [10_000, 1000]


TOKENS = {"red": 1, "blue": 2}
CONDITIONS = ("a", "not a", "b", "1 / x > 0", "random() < 0.7")


def random_node(seed, edits, path, depth):
    """Each node says `+label` as it starts and `-label` in its `finally`. A label ends in its token."""
    dice = Random(f"{seed} {path} {edits.get(path)}")
    below = [random_node(seed, edits, f"{path}{index}", depth - 1) for index in range(2 * (depth > 0))]
    listed, condition = ", ".join(below), dice.choice(CONDITIONS)
    forms = [
        f"work: {{ticks: {dice.choice((0, 2, 9))}, ok: {condition}}}",
        f"wait: {dice.choice(('2', '1 / x'))}",
    ]
    if below:
        states = f"p: {{do: {below[0]}, transitions: [{{when: {condition}, to: q}}]}}"
        states += f", q: {{do: {below[1]}, transitions: [{{after: 2s, to: p}}]}}"
        forms = [
            f"selector: [{listed}]",
            f"sequence: [{listed}], {dice.choice(('resume', 'reactive'))}: true",
            f"parallel: [{listed}], until: {dice.choice(('all', 'any', 1, 2))}",
            f"if: {condition}, then: {below[0]}, else: {below[1]}",
            f"for_each: [1, 2], do: {below[0]}",
            f"machine: {{states: {{{states}}}}}",
        ]
    token = dice.choice([*TOKENS, "", ""])
    inside = (f"{key}: {value}" for key, value in (("timeout", 3), ("attempts", 2)) if dice.random() < 0.15)
    core = ", ".join([dice.choice(forms), *inside])
    beside = [f"token: {token}"] * bool(token) + [f"while: {condition}"] * (dice.random() < 0.3)
    beside += ["disabled: true"] * (dice.random() < 0.05) + [f"name: {path}{token}"]
    body = f"sequence: [say: '+{path} {token}', {{{core}}}], finally: {{say: '-{path} {token}'}}"
    return f"{{{', '.join([body, *beside])}}}"


@pytest.mark.parametrize("seed", range(25))
def test_tokens_never_leak_or_exceed_their_number_and_finally_runs_exactly_once(tmp_path, seed):
    dice, edits, team, log = Random(seed), {}, Team(), []

    def version():
        return load(write(tmp_path, f"tokens: {TOKENS}\ntree: {random_node(seed, edits, 'n', 3)}"), host)

    newest = version()
    agents = [Agent(newest, Body(), seed=number, team=team) for number in range(4)]
    started = {agent: Counter() for agent in agents}

    def holders(token):
        return [agent for agent in agents if any(label.endswith(token) for label in +started[agent])]

    def follow(agent):
        for line in filter(lambda line: line[0] in "+-", agent.body.take_log()):
            log.append(line)
            started[agent][line[1:]] += 1 if line[0] == "+" else -1
            assert started[agent][line[1:]] in (0, 1)
            assert all(len(holders(token)) <= number for token, number in TOKENS.items())

    def free(token):
        text = f"tokens: {TOKENS}\ntree: {{idle: , token: {token}}}"
        return load(write(tmp_path, text, f"{token}.yaml"), host)

    takers = {token: [Agent(free(token), Body(), team=team) for _ in range(3)] for token in TOKENS}
    for now in range(150):
        agent, roll = dice.choice(agents), dice.random()
        vars(agent.body).update(a=dice.random() < 0.7, b=dice.random() < 0.5, x=dice.choice((0, 1, 1, 2)))
        if roll < 0.03:
            edits["n" + "".join(dice.choices("01", k=dice.randint(0, 3)))] = now
            newest = version()
        if roll < 0.2:
            agent.reload(newest)
        elif roll < 0.25:
            agent.stop()
        else:
            agent.tick(now)
        follow(agent)
        for token, number in TOKENS.items():
            taken = [taker.tick(now).name for taker in takers[token]].count("RUNNING")
            assert taken == number - len(holders(token))
            for taker in takers[token]:
                taker.stop()
    for agent in agents:
        agent.stop()
        follow(agent)
        assert not +started[agent]
    assert log


def test_the_manuals_example_loads_with_no_warning(tmp_path):
    page = (Path(__file__).parents[2] / "docs/teams.md").read_text(encoding="utf-8")
    assert load(write(tmp_path, re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])).warnings == ()


def test_a_member_that_joins_late_leaves_the_age_of_a_shared_key_as_it_is(member):
    text = "memory: {seen: {default: 0, shared: true}}\nterms: {old: age(seen)}\n"
    first = member(text + "tree: {if: a, then: {set: {seen: 1}}, else: {say: '{old}'}}")
    first.tick(a=True)
    late = member(text + "tree: {say: '{old}'}")
    late.agent.tick(7)
    assert late.body.log + first.tick(a=False, dt=8) == ["7", "8"]


@pytest.mark.parametrize(
    ("on", "text", "said"),
    [
        ("help", "{event.loudness}", "2"),
        ("[help, noise]", "{event.loudness}", "2 3"),
        ("noise", "{event.where.name}", "gate"),
        ("noise", "{event.loudness}", "{event.loudness}"),
        ("old", "{event.loudness}", "{event.loudness}"),
    ],
)
def test_text_has_an_events_fields_filled_in_unless_the_first_release_left_it_as_written(
    member, on, text, said
):
    transition = f"{{on: {on}, do: {{say: '{text}'}}}}"
    events = "events: {help: {loudness: number}, old: }\n"
    bot = member(f"{events}machine: {{states: {{s: {{transitions: [{transition}]}}}}}}")
    bot.agent.send("help", loudness=2)
    bot.agent.send("noise", loudness=3, where=Place("gate"))
    assert " ".join(bot.tick("old")) == said
