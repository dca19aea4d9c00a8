"""What a query chooses, and what its table says."""

import re
from pathlib import Path
from random import Random

import jsonschema
import pytest
from ruamel.yaml import YAML

from behave_studio import Agent, BehaviourError, Status, load
from behave_studio.explain.queries import latest_tables, query_lines, rows_left_out
from behave_studio.explain.summary import summary
from behave_studio.language.schema import behaviour_schema
from behave_studio.runtime.trace.query_tables import MOST_ROWS
from cli_support import ROOT, studio
from language_support import write
from things_support import PREY, Foe, Hunter, frames_of, host, hunter

FROZEN = Path(__file__).parents[1] / "frozen"
CHASE = PREY + "tree: {chase: prey, when: prey != none}"
CONDITIONS = {
    "it.health > 2": lambda foe: foe.health > 2,
    "not it.is_hurt": lambda foe: not foe.is_hurt,
    "steps_to(it) != 3": lambda foe: sum(foe.at) != 3,
    "it.mood == angry": lambda foe: foe.mood == "angry",
}
PARTS = {
    "it.health": lambda foe: foe.health,
    "-steps_to(it) / 2": lambda foe: -sum(foe.at) / 2,
    "3 if it.is_hurt else -4": lambda foe: 3 if foe.is_hurt else -4,
    " + ".join(["(it.health - 1)"] * 12): lambda foe: 12 * (foe.health - 1),
}


@pytest.mark.parametrize("seed", range(60))
def test_a_query_and_its_table_agree_with_a_plain_sort(folder, seed):
    random = Random(seed)
    conditions, parts = (random.sample(list(each), random.randint(0, 3)) for each in (CONDITIONS, PARTS))
    foes = [
        Foe(f"f{n}", random.randrange(9), (random.randrange(5), 0), random.choice(("calm", "angry")))
        for n in range(random.choice((0, 1, 5, MOST_ROWS, MOST_ROWS + 1, 200)))
    ]
    text = f"""
        memory: {{first: {{type: foe}}, all: {{type: list, of: foe}}, n: 0}}
        queries: {{q: {{from: foes, where: {conditions}, score: {dict(enumerate(parts))}}}}}
        tree: {{set: {{first: q, all: ranked(q), n: count(q)}}}}
        """
    scores = {
        foe: sum(PARTS[p](foe) for p in parts) for foe in foes if all(CONDITIONS[c](foe) for c in conditions)
    }
    ranked = sorted(scores, key=lambda foe: -scores[foe])
    plain, traced = (hunter(folder, text, foes, strict=True) for _ in range(2))
    frames = frames_of(traced)
    for agent in (plain, traced):
        agent.tick(0)
        assert dict(agent.memory) == {
            "first": next(iter(ranked), None),
            "all": tuple(ranked),
            "n": len(ranked),
        }
    [table] = frames[0].queries
    assert (table.candidates, table.passed, len(table.rows)) == (
        len(foes),
        len(ranked),
        min(len(foes), MOST_ROWS),
    )
    scored = [(row.label, row.score) for row in table.rows if not row.refusal]
    assert scored == [(foe.name, scores[foe]) for foe in ranked[: max(len(scored), 16)]]
    for row in table.rows[len(scored) :]:
        foe = foes[int(row.label[1:])]
        assert row.refusal.expression.text == next(c for c in conditions if not CONDITIONS[c](foe))
    assert rows_left_out(table).startswith(f"and {len(foes) - MOST_ROWS} more") == (len(foes) > MOST_ROWS)


def test_the_table_says_why_this_one_and_stands_while_the_action_runs(tmp_path):
    frames = frames_of(agent := hunter(tmp_path, CHASE))
    agent.tick(0)
    agent.tick(1)
    assert "prey bob (top score 8, 2 of 3 pass) != none" in summary(frames[0])[0].because
    [latest] = latest_tables(latest_tables({}, frames[0]), frames[1]).values()
    assert list(query_lines(latest, frames[1])) == [
        "at 0.00 s, prey chooses bob: 2 of 3 pass",
        "    foe  score  near  weak  grudge",
        "  > bob      8     2     6       0  ahead by 3, on weak",
        "    ann      5     3     2       0  behind by 3, on weak",
        "    cyd  refused: steps_to(foe) 25 (at 20, 5) is not < 20",
    ]


def test_a_query_that_changes_within_a_decision_has_a_table_for_each_result(tmp_path):
    text = PREY + 'tree: [say: "{prey}", say: "{prey}", set: {rival: "foes[0]"}, say: "{prey}"]'
    frames = frames_of(agent := hunter(tmp_path, text))
    agent.tick(0)
    assert agent.body.log == ["bob", "bob", "ann"]
    assert [table.rows[0].label for table in frames[0].queries] == ["bob", "ann"]


@pytest.mark.parametrize("others", [1, 100])
def test_a_fault_fails_the_reader_and_the_table_names_the_candidate(tmp_path, others):
    foes = [*(Foe("led", leader=Foe("chief")) for _ in range(others)), Foe("alone")]
    agent = hunter(tmp_path, "queries: {q: {from: foes, score: it.leader.health}}\ntree: {chase: q}", foes)
    frames = frames_of(agent)
    assert agent.tick(0) is Status.FAILURE
    [row] = frames[0].queries[0].rows
    assert (row.label, row.fault) == ("alone", "`it.leader` is none, so it has no `health`")
    assert row.fault in agent.faults[0].message


def nested(depth, condition):
    lines = (f"  q{n}: {{from: foes, where: {condition.format(n - 1)}}}" for n in range(1, depth + 1))
    return "\n".join(["queries:", "  q0: {from: foes}", *lines, f'tree: {{say: "{{q{depth}}}"}}'])


@pytest.mark.parametrize("is_traced", [False, True])
def test_queries_inside_queries_finish_or_meet_a_limit(tmp_path, is_traced):
    foes = [Foe(f"f{n}") for n in range(2000)]
    deep = hunter(tmp_path, nested(7, "it != q{0} and count(q{0}) > 0"), foes)
    wide = hunter(tmp_path, nested(2, "it in ranked(q{0})"), foes)
    frames = [frames_of(agent) for agent in (deep, wide) if is_traced]
    deep.tick(0)
    assert (deep.body.log, deep.faults) == (["f1"], [])
    assert [len(each[0].queries) for each in frames[:1]] == [8] * is_traced
    assert wide.tick(0) is Status.FAILURE
    assert "2,000,000 steps in one tick" in wide.faults[0].message
    wide.body.foes = foes[:3]
    assert wide.tick(1) is Status.SUCCESS
    with pytest.raises(BehaviourError, match="nested past the limit"):
        hunter(tmp_path, nested(40, "it != q{0}"))


def test_an_edit_restarts_what_a_query_was_given_to_only_if_it_could_choose_differently(tmp_path):
    agent = hunter(tmp_path, CHASE)
    agent.memory["rival"] = agent.body.foes[0]
    edits = (
        CHASE,
        CHASE.replace("grudge", "spiteful"),
        CHASE.replace("spite: 5", "spite: 0"),
        CHASE.replace("20", "4"),
    )
    for tick, text in enumerate(edits):
        agent.reload(load(write(tmp_path, text), host))
        agent.tick(tick)
    assert agent.body.log == ["chase ann", "chase bob", "chase ann"]


def test_a_query_is_inherited_and_can_be_replaced(tmp_path):
    write(tmp_path, CHASE, "parent.yaml")
    for more, chosen in (("", "bob"), ("queries: {prey: {from: foes, score: -it.health}}", "cyd")):
        (agent := hunter(tmp_path, f"extends: parent.yaml\n{more}")).tick(0)
        assert agent.body.log == [f"chase {chosen}"]


@pytest.mark.parametrize("form", ["mermaid", "dot"])
def test_graph_draws_each_condition_and_part(form):
    drawn = studio(
        "graph", FROZEN / "behaviour-1-queries.yaml", "--host", "things_support:host", "--format", form
    )
    assert all(words in drawn.stdout for words in ("query prey", "where 2", "grudge", "ramp"))


def test_the_frozen_sample_fits_the_schema_and_passes_its_tests():
    jsonschema.validate(YAML(typ="safe").load(FROZEN / "behaviour-1-queries.yaml"), behaviour_schema(host))
    result = studio("test", FROZEN / "scenarios-1-queries.test.yaml", "--host", "things_support:host")
    assert result.exit_code == 0, result.output
    assert "2 of 2 queries" in result.stdout


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (
            "foes: [ann: {health: 8}, bob: {health: 1}]",
            "but gave bob; bob was chosen: ahead by 7, on weak; ann was outscored",
        ),
        ("foes: [ann]", "the test does not say what `health` of `ann` is"),
        ("foes: [ann: {helth: 1}]", "did you mean `health`?"),
        ("foes: [{health: 1}]", "`name: {field: value}`"),
        ("foes: []", "never reached: bot.yaml:5  query prey"),
    ],
)
def test_a_scenario_that_fails_says_why(tmp_path, monkeypatch, case, words):
    monkeypatch.chdir(write(tmp_path, CHASE).parent)
    text = (
        f"bot: bot.yaml\ntests:\n  t: {{senses: {{steps_to: 1, {case}}}, expect: {{chooses: {{prey: ann}}}}}}"
    )
    result = studio("test", write(tmp_path, text, "bot.test.yaml"), "--host", "things_support:host")
    assert result.exit_code == 1
    assert words in result.output


def test_the_manuals_examples_load_and_give_its_table(tmp_path):
    page, names = (ROOT / "docs/queries.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    bots = [
        load(write(tmp_path, each), names["host"])
        for each in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    ]
    assert [bot.warnings for bot in bots] == [(), ()]
    foes = [names["Foe"](*each) for each in (("ann", 8, 3, 0), ("bob", 4, 6, 0), ("cyd", 1, 20, 5))]
    frames = frames_of(agent := Agent(bots[-1], Hunter(foes), strict=True))
    agent.tick(0)
    assert "\n".join(query_lines(next(iter(latest_tables({}, frames[0]).values())), frames[0])) in page
