import json
import os
import shlex

import pytest

from behave_studio.lab.arena.standings import wilson_interval
from cli_support import RACE, interrupted, studio, studio_process
from match_support import write

pytestmark = pytest.mark.usefixtures("runners")


def totals(*words, jobs=1):
    result = studio("arena", *words, "--jobs", jobs, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_totals_come_in_the_order_given_while_seats_rotate():
    report = totals("tortoise.yaml", "hare.yaml", "tortoise.yaml", "--rounds", 6, *RACE)
    tortoise = {"name": "tortoise", "wins": 0, "draws": 0, "losses": 6, "distance": 60, "lane": 6}
    hare = {"name": "hare", "wins": 6, "draws": 0, "losses": 0, "distance": 180, "lane": 6}
    assert report.pop("wall_seconds") >= 0
    assert report == {"rounds": 6, "game_seconds": 4.2, "decisions": 180, "bots": [tortoise, hare, tortoise]}


def test_those_outside_a_draw_have_lost():
    report = totals("hare.yaml", "tortoise.yaml", "hare.yaml", "--rounds", 2, *RACE)
    assert [(bot["draws"], bot["losses"]) for bot in report["bots"]] == [(2, 0), (0, 2), (2, 0)]


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    words = ["gambler.yaml", "gambler.yaml", "--rounds", 30, *RACE]
    spread = totals(*words, jobs=2)
    assert {**spread, "wall_seconds": 0} == {**totals(*words), "wall_seconds": 0}
    assert totals(*words, "--seed", 1)["bots"] != spread["bots"]


def test_bomberman_gives_the_fixed_counters():
    (bot, _) = totals("classic", "dummy", "--rounds", 1)["bots"]
    counters = ["kills", "self_kills", "items", "bombs", "survival_seconds"]
    assert list(bot) == ["name", "wins", "draws", "losses", *counters]
    assert bot["bombs"] > 0


def test_the_table_gives_intervals_and_shows_names_as_plain_text(tmp_path):
    write(tmp_path, "loud.yaml", 'name: "[red]loud:fire:\\e[2J"\ntree: {run: 3}\n')
    table = studio("arena", "loud.yaml", "tortoise.yaml", "--rounds", 10, "--jobs", 1, *RACE).stdout
    (row,) = [line.split() for line in table.splitlines() if "loud" in line]
    assert row[:4] == ["[red]loud:fire:\ufffd[2J", "100%", "72-100%", "10-0-0"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fault_is_reported_once_and_its_rounds_are_worth_watching(tmp_path, jobs):
    write(tmp_path, "clumsy.yaml", "tree: trip\n")
    result = studio_process(
        "arena", "clumsy.yaml", "hare.yaml", "--rounds", 9, "--jobs", jobs, *RACE, cwd=tmp_path
    )
    assert result.stderr.count("a loose lace") == 1
    assert "clumsy in seat 2: fault\n    behave-studio play hare.yaml clumsy.yaml --seed" in result.stdout
    assert "clumsy in seat 1: never moved" in result.stdout


def test_the_printed_play_command_plays_that_very_round(tmp_path):
    write(tmp_path, "rash.yaml", "tree: [{wait: 1 + random() * 5}, drop_bomb, idle]\n")
    words = ["rash.yaml", "dummy", "--seed", 1]
    lines = studio("arena", *words, "--rounds", 2, "--jobs", 1).stdout.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if "behave-studio play" in line]
    first, both = (totals(*words, "--rounds", rounds)["game_seconds"] for rounds in (1, 2))
    assert commands[1][:3] == ["play", "dummy", "rash.yaml"]
    assert abs(first - (both - first)) > 0.2
    assert f"dummy wins after {both - first:.1f} s" in studio(*commands[1]).stdout


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a POSIX terminal does")
@pytest.mark.parametrize("presses", [1, 40], ids=["once", "held down"])
def test_ctrl_c_prints_what_has_finished(tmp_path, presses):
    # Each worker leaves a mark as it plays, and is handed more rounds only once some have come back.
    marking = """
import pathlib
from toy_race import host

@host.action
def mark(me) -> None:
    with pathlib.Path("marks").open("a") as marks:
        marks.write(".")
"""
    write(tmp_path, "marking.py", marking)
    write(tmp_path, "marker.yaml", "tree: [mark, {run: 3}]\n")
    marks = write(tmp_path, "marks", "")
    words = ["arena", "marker.yaml", "--rounds", 99_999_999, "--jobs", 2, "--json", "--host", "marking:host"]
    status, output, errors = interrupted(*words, when=lambda: marks.stat().st_size > 8_000, presses=presses)
    report = json.loads(output)
    assert report["bots"][0]["wins"] == report["rounds"] > 0
    assert (status, errors) == (130, f"Stopped after {report['rounds']:,} of 99,999,999 rounds.\n")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["hare.yaml", "human"], 2, "bots only"),
        (["hare.yaml"] * 5, 2, "4 lanes"),
        (["hare.yaml", "--rounds", 0], 2, "--rounds"),
        (["hair.yaml"], 2, "did you mean `hare.yaml`?"),
        (["broken.yaml"], 1, "broken.yaml:1:7"),
    ],
)
def test_an_arena_that_cannot_start_says_why_on_standard_error(tmp_path, words, status, cause):
    write(tmp_path, "broken.yaml", "tree: fly\n")
    result = studio("arena", *words, "--json", *RACE)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1))],
)
def test_wilson_intervals_have_their_known_values(successes, trials, interval):
    assert wilson_interval(successes, trials) == pytest.approx(interval, abs=1e-4)


def test_the_first_bot_s_losses_come_first_with_one_for_each_cause(tmp_path):
    write(tmp_path, "rash.yaml", "tree: [drop_bomb, idle]\n")
    output = studio("arena", "rash.yaml", "dummy", "--rounds", 3, "--jobs", 1).stdout
    assert "What killed rash: own bomb (3)." in output
    assert output.count("lost at") == 1
    first = "rash in seat 1: lost at 2.5 s, killed by its own bomb, which it laid at 0.0 s (one of 3 like it)"
    assert f"Worth watching:\n  {first}\n" in output


def test_a_loss_with_no_death_is_worth_watching_too():
    output = studio("arena", "tortoise.yaml", "hare.yaml", "--rounds", 1, "--jobs", 1, *RACE).stdout
    assert "tortoise in seat 1: lost without being put out\n    behave-studio play tortoise.yaml" in output
    assert "What killed" not in output
