import json
from dataclasses import asdict
from random import Random

import pytest

import toy_race
from behave_studio import loads
from behave_studio.lab.arena.rounds import ArenaContest, Entrant
from behave_studio.lab.comparison.comparison import Comparison
from behave_studio.lab.comparison.differences import PairedDifference
from behave_studio.lab.comparison.revisions import split_revision

TREES = """
trees:
  collect: {run: 1}
  leave_pocket: {run: 3, when: time > 0.15}
"""
MACHINE = """
machine:
  states:
    warm_up:
      do: {run: 1}
      transitions: [{after: WHEN, to: race}]
    race:
      do: {selector: [{name: kick, run: 5, when: time > 0.75}, {run: 1}]}
"""


def entrant(text):
    return Entrant.of(loads(text, toy_race.host), None)


def comparison_of(old, new, opponent="tree: {run: 2}", seed=0):
    old, new, opponent = map(entrant, (old, new, opponent))
    contest = ArenaContest("toy_race:host", (new, opponent), toy_race.Race().stage(2, None, None), seed)
    return Comparison(contest, old, new, ("old", "new"))


def findings_of(old, new, rounds=2):
    comparison = comparison_of(old, new)
    assert list(comparison.play(rounds, jobs=1)) == list(range(1, rounds + 1))
    return comparison.findings()


@pytest.mark.parametrize(
    ("old", "new", "words", "seconds"),
    [
        (
            TREES + "tree: collect",
            TREES + "tree: {selector: [leave_pocket, collect]}",
            "`leave_pocket` took over from `collect`",
            0.2,
        ),
        (
            TREES + "tree: {selector: [leave_pocket, succeed]}",
            "tree: succeed",
            "`leave_pocket` no longer ran",
            0.2,
        ),
        (
            TREES + "tree: collect",
            TREES + "tree: [collect, leave_pocket]",
            "`leave_pocket` newly ran",
            0.2,
        ),
        (
            "params: {pace: 1}\ntrees: {first: {run: pace}}\ntree: first",
            "params: {pace: 2}\ntrees: {renamed: {run: pace}}\ntree: renamed",
            "`run` in `renamed` acted differently",
            0,
        ),
        (
            MACHINE.replace("WHEN", "9s"),
            MACHINE.replace("WHEN", "200ms"),
            "the transition from `warm_up` to `race` newly fired",
            0.2,
        ),
        (
            MACHINE.replace("WHEN", "200ms"),
            MACHINE.replace("WHEN", "9s"),
            "the transition from `warm_up` to `race` no longer fired",
            0.2,
        ),
    ],
)
def test_rounds_are_grouped_by_the_node_or_transition_that_parted_them(old, new, words, seconds):
    (group,) = findings_of(old, new).groups
    assert (group.words, group.rounds) == (words, 2)
    assert group.example.parting.seconds == pytest.approx(seconds)


def test_a_change_that_never_shows_in_play_is_identical():
    assert (
        findings_of(MACHINE.replace("WHEN", "100ms"), MACHINE.replace("WHEN", "0ms")).verdict == "identical"
    )


def test_findings_are_plain_data_and_say_which_moment_to_open():
    comparison = comparison_of(TREES + "tree: collect", TREES + "tree: {selector: [leave_pocket, collect]}")
    playing = comparison.play(1000, jobs=1)
    while next(playing) < 6:
        pass
    playing.close()
    findings = comparison.findings()
    data = json.loads(json.dumps(asdict(findings)))
    assert (data["rounds"], data["verdict"]) == (6, "better")
    assert data["groups"][0]["outcome_changes"] == [["loss", "win", 6]]
    example = findings.groups[0].example
    tick = round(example.parting.seconds * toy_race.Race.ticks_per_second)
    hashes = [
        [each.rerun(0, at).world.state_hash() for each in comparison.record(example)]
        for at in (tick, tick + 1)
    ]
    assert [old == new for old, new in hashes] == [True, False]


def test_two_equally_good_bots_are_called_different_about_one_time_in_twenty():
    """One round is one stride, drawn in two ways that are equally lucky."""
    lucky, mirrored = (
        f"tree: {{run: '30 + {luck} * 90'}}" for luck in ("random()", "(random() + random()) % 1")
    )
    verdicts = []
    for seed in range(100):
        comparison = comparison_of(lucky, mirrored, lucky, seed)
        assert max(comparison.play(30, jobs=1)) == 30
        verdicts.append(comparison.verdict)
    assert 1 <= verdicts.count("better") + verdicts.count("worse") <= 10
    assert "identical" not in verdicts


def simulated(random, rounds, gains, losses):
    difference = PairedDifference(extra_squares=2)
    for each in random.choices((1, -1, 0), (gains, losses, 1 - gains - losses), k=rounds):
        difference.add(each)
    return difference


@pytest.mark.parametrize(("rounds", "gains", "losses"), [(100, 0.2, 0.2), (200, 0.25, 0.1), (400, 0.05, 0.1)])
def test_the_interval_holds_the_true_change_95_times_in_100(rounds, gains, losses):
    random = Random(0)
    intervals = [simulated(random, rounds, gains, losses).interval for _ in range(1000)]
    assert 935 <= sum(low <= gains - losses <= high for low, high in intervals) <= 975


def test_the_rounds_said_to_be_needed_show_the_change_about_four_times_in_five():
    random = Random(0)
    needed = simulated(random, 5000, 0.25, 0.15).rounds_to_show(0.1)
    assert 370 <= sum(simulated(random, needed, 0.25, 0.15).is_clear for _ in range(500)) <= 430


@pytest.mark.parametrize(
    ("version", "parts"),
    [
        ("HEAD~2:bots/mine.yaml@timid", ("HEAD~2", "bots/mine.yaml@timid")),
        ("main@{1}:champion", ("main@{1}", "champion")),
        ("C:\\bots\\mine.yaml", (None, "C:\\bots\\mine.yaml")),
        ("v1:C:\\bots\\mine.yaml", ("v1", "C:\\bots\\mine.yaml")),
        ("raider@timid", (None, "raider@timid")),
    ],
)
def test_a_revision_is_told_from_a_preset_and_a_drive(version, parts):
    assert split_revision(version) == parts


def test_one_round_asks_for_no_more_rounds_than_pure_luck_would_need():
    every_outcome_changes = simulated(Random(0), 1000, 0.5, 0.5).rounds_to_show(0.05)
    assert simulated(Random(0), 1, 0, 0).rounds_to_show(0.05) <= every_outcome_changes


def test_where_no_outcome_changes_it_asks_for_rounds_that_would_show_a_smaller_change():
    findings = findings_of("tree: {run: 20}", "tree: {run: 30}", rounds=100)
    assert (findings.verdict, findings.more_rounds) == ("unclear", (150, 0.025))
