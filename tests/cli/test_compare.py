import json
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

import pytest

from behave_studio.explain.summary import headline
from behave_studio.overlay.window.window import Window
from cli_support import RACE, studio
from match_support import write

pytestmark = pytest.mark.usefixtures("runners")

PACED = """
params: {pace: 3}
presets: {tired: {pace: 1}}
tree: {selector: [sprint, cruise]}
"""
MOVES = "trees:\n  sprint: {run: 9, when: time > 99}\n  cruise: {run: pace}\n"


@pytest.fixture(autouse=True)
def paced(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write(tmp_path, "steady.yaml", "tree: {run: 2}\n")
    write(tmp_path, "moves.yaml", MOVES.replace("pace", "3"))
    write(tmp_path, "paced.yaml", PACED + MOVES)
    write(tmp_path, "user.yaml", "use: [moves.yaml]\ntree: {selector: [sprint, cruise]}\n")


def compare(*words, against="steady.yaml", jobs=1, rounds=8):
    return studio("compare", *words, "--against", against, "--rounds", rounds, "--jobs", jobs, *RACE)


def findings(*words, **options):
    result = compare(*words, "--json", **options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def commit(message):
    for words in (["init"], ["add", "*.yaml"], ["commit", "--no-gpg-sign", "-m", message]):
        person = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *person, *words], check=True, capture_output=True)


def test_a_bot_against_itself_is_identical():
    found = findings("gambler.yaml", "gambler.yaml", against="gambler.yaml")
    assert list(found) == ["rounds", "verdict", "old", "new", "changed"]
    assert (found["rounds"], found["verdict"], found["changed"]) == (8, "identical", [])
    assert "Identical" in compare("hare.yaml", "hare.yaml").stdout


def test_a_crippled_preset_is_worse_and_the_other_way_round_is_better():
    found = findings("paced.yaml", "paced.yaml@tired")
    assert found["verdict"] == "worse"
    assert [{**each, "seed": 0} for each in found["changed"]] == [
        {"seed": 0, "parted_at": 0, "old": "win", "new": "loss"}
    ] * 8
    assert findings("paced.yaml@tired", "paced.yaml")["verdict"] == "better"


def test_each_side_s_totals_are_those_of_arena_whatever_the_jobs():
    found = findings("gambler.yaml", "steady.yaml", against="gambler.yaml", jobs=2)
    for side, bot in (("old", "gambler.yaml"), ("new", "steady.yaml")):
        arena = studio("arena", bot, "gambler.yaml", "--rounds", 8, "--jobs", 1, "--json", *RACE)
        assert found[side] == json.loads(arena.stdout)["bots"][0]


def test_duels_meet_each_opponent_alone():
    found = findings("hare.yaml", "steady.yaml", "--against", "tortoise.yaml", "--duels", rounds=2)
    assert [(each["old"], each["new"]) for each in found["changed"]] == [("win", "win"), ("win", "draw")] * 2


def test_it_prints_the_verdict_the_cause_and_both_explanations():
    output = compare("paced.yaml", "paced.yaml@tired").stdout
    assert "Worse: its score went from 100% to 0%, -100 points (95% interval -100 to -52)." in output
    assert "`run` in `cruise` acted differently in 8 rounds: 8 wins became losses" in output
    assert "pace is 1, and was 3" in output
    assert output.count("not sprint:") == 2
    assert re.findall(r"> +pace is (\d)", output) == ["3", "1"]


def test_an_unclear_verdict_says_how_many_more_rounds_it_needs():
    output = compare("gambler.yaml", "steady.yaml", against="gambler.yaml").stdout
    assert re.search(r"Unclear: .*take about [\d,]+ more rounds", output, re.DOTALL)


def test_the_printed_commands_lead_to_the_decision_of_each_version_even_after_an_edit(tmp_path):
    write(
        tmp_path, "eager.yaml", "trees:\n  dash: {run: 9, when: time > 0.15}\ntree: {selector: [dash, jog]}\n"
    )
    write(tmp_path, "calm.yaml", "tree: jog\n")
    output = compare("calm.yaml", "eager.yaml").stdout
    write(tmp_path, "eager.yaml", "tree: idle\n")
    old, new = (shlex.split(line)[2:] for line in output.splitlines() if "behave-studio replay" in line)
    assert studio("explain", *old).stdout.startswith("0.2 s  calm #0 runs jog")
    assert studio("explain", *new).stdout.startswith("0.2 s  eager #0 runs run")


def test_a_git_revision_brings_its_libraries_of_that_revision(tmp_path):
    commit("Start")
    write(tmp_path, "moves.yaml", MOVES.replace("pace", "1"))
    assert findings("HEAD:user.yaml", "user.yaml")["verdict"] == "worse"
    commit("Slow down")
    assert findings("HEAD:user.yaml", "user.yaml")["verdict"] == "identical"
    assert findings("HEAD:user.yaml", "HEAD~1:user.yaml")["verdict"] == "better"
    (tmp_path / "paced.yaml").unlink()
    assert findings("HEAD:paced.yaml@tired", "hare.yaml")["verdict"] == "better"


@pytest.mark.parametrize(
    ("old", "status", "cause"),
    [
        ("nowhen:hare.yaml", 2, "has no revision `nowhen`"),
        ("HEAD:late.yaml", 1, "`late.yaml` cannot be read: it is not in the revision `HEAD`"),
        ("HEAD:paced.yaml@fresh", 2, "at `HEAD`, `paced` has no preset called `fresh`"),
        ("hair.yaml", 2, "did you mean `hare.yaml`?"),
        ("human", 2, "only bots"),
    ],
)
def test_a_version_that_cannot_play_says_why(tmp_path, old, status, cause):
    commit("Start")
    write(tmp_path, "late.yaml", "tree: idle\n")
    result = compare(old, "hare.yaml", "--json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_a_revision_outside_a_repository_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "`hare.yaml` is not in a git repository" in compare("HEAD:hare.yaml", "hare.yaml").stderr


def test_bots_for_different_roles_cannot_be_compared():
    result = studio("compare", "ant", "spider", "--host", "ants")
    assert (result.exit_code, "play different seats" in result.stderr) == (2, True)
    assert "help: a file takes the seat of the bot that it `extends`" in result.stderr


@pytest.mark.parametrize("versions", [("ant", "mine.yaml"), ("mine.yaml", "ant"), ("HEAD:mine.yaml", "ant")])
def test_a_file_says_whose_bundled_bot_it_is_compared_with(tmp_path, versions):
    write(tmp_path, "mine.yaml", "host: ants\nextends: ant\n")
    write(tmp_path, "short.yaml", "round_time: 1s\n")
    commit("Start")
    result = studio("compare", *versions, "--rules", "short.yaml", "--rounds", 1, "--jobs", 1)
    assert "Identical" in result.stdout, result.stderr


def test_a_teammate_s_win_counts_for_both_versions():
    words = ["tortoise.yaml", "idler.yaml", "--against", "hare.yaml"]
    write(Path(), "idler.yaml", "tree: idle\n")
    alone, together = findings(*words), findings(*words, "--teams", "1,1,2")
    assert (alone["new"]["wins"], together["new"]["wins"], together["new"]["team"]) == (0, 8, 1)


def test_what_a_teammate_does_otherwise_is_blamed_on_the_decision_that_told_it(tmp_path):
    shared = "memory: {pace: {default: 1, shared: true}}\n"
    write(tmp_path, "pupil.yaml", shared + "tree: {run: pace if time > 0.85 else 1}\n")
    for name, pace in (("mild", 2), ("harsh", 3)):
        write(tmp_path, f"{name}.yaml", f"{shared}tree: [wait: 200ms, set: {{pace: {pace}}}, jog]\n")
    words = ["mild.yaml", "harsh.yaml", "--against", "pupil.yaml", "--teams", "1,1,2"]
    output = compare(*words, rounds=1).stdout
    assert "it shared `pace` differently in 1 round" in output
    assert "new, at harsh.yaml:2\n  > 0.2 s" in output


def test_an_ability_that_the_game_reads_parts_the_rounds_at_their_start(tmp_path):
    write(tmp_path, "rash.yaml", "tree: [drop_bomb, idle]\n")
    write(tmp_path, "tough.yaml", "params: {seat_lives: 2}\ntree: [drop_bomb, idle]\n")
    write(tmp_path, "short.yaml", "round_time: 4s\n")
    words = ["rash.yaml", "tough.yaml", "--against", "dummy", "--rules", "short.yaml", "--rounds", 1]
    output = studio("compare", *words, "--jobs", 1).stdout
    assert "it began with other `seat_lives` in 1 round: 1 loss became a draw" in output


def test_the_printed_command_opens_the_debugger_on_that_bot_and_decision(tmp_path, monkeypatch):
    write(tmp_path, "early.yaml", "tree: [wait: 1s, drop_bomb, idle]\n")
    write(tmp_path, "late.yaml", "tree: [wait: 2s, drop_bomb, idle]\n")
    output = studio(
        "compare", "late.yaml", "early.yaml", "--against", "dummy", "--rounds", 1, "--jobs", 1
    ).stdout
    command = [shlex.split(line)[1:] for line in output.splitlines() if "behave-studio replay" in line][-1]
    shown = []
    monkeypatch.setattr(
        Window, "picture", lambda window: shown.append(window.overlay.state.shown.frame) or b""
    )
    for more in ((), ("--bot", "dummy")):
        studio(*command, *more, "--screenshot", "moment.png")
    assert (shown[0].time, headline(shown[0])) == (1, "runs drop_bomb, idle")
    assert shown[1].behaviour.name == "dummy"
