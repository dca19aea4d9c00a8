import json
import re
from pathlib import Path

import pytest

from behave_ants import host
from behave_ants.game import AntsGame
from behave_ants.level import Level
from behave_ants.settings import Rules
from behave_studio import load
from behave_studio.cli.lineup import Lineup
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.plugin import read_file
from behave_studio.runtime.reload.result import Reload
from cli_support import ROOT, studio, studio_process

FROZEN = ROOT / "tests" / "frozen"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text("host: ants\ntree: wander")
    Path("timid.yaml").write_text("extends: spider\nhost: ants\nparams: {nerve: 0.9}")


def test_the_manuals_examples_pass():
    level, test = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ants.md").read_text("utf-8"), re.DOTALL)
    Path("patio.yaml").write_text(level)
    Path("manual.test.yaml").write_text(test)
    assert studio("check", "patio.yaml").exit_code == 0
    result = studio("test", "manual.test.yaml")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("given", "seats"),
    [
        ("mine.yaml", "mine.yaml spider colony"),
        ("ant mine.yaml", "ant mine.yaml colony"),
        ("human timid.yaml", "ant timid.yaml colony human"),
        ("mine.yaml spider colony bystander", "mine.yaml spider colony bystander"),
    ],
)
def test_bots_find_their_seats_and_the_rest_fill_themselves(given, seats):
    assert Lineup(given.split(), "ants", None, None).seated().bots == seats.split()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("play spider timid.yaml", "both play the one seat of `spider`"),
        ("play human human", "one person, not for 5"),
        ("play --level medow", "did you mean `meadow`"),
        ("arena ant spider --duels", "no duels"),
    ],
)
def test_a_wrong_call_says_why(words, complaint):
    result = studio(*words.split(), "--host", "ants")
    assert (result.exit_code, complaint in " ".join(result.stderr.split())) == (2, True)


def test_the_arena_keeps_each_bot_in_its_role():
    Path("brief.yaml").write_text("round_time: 200ms")
    result = studio("arena", "timid.yaml", "--rules", "brief.yaml", "--rounds", 2, "--jobs", 1, "--json")
    wins = [(bot["name"], bot["wins"]) for bot in json.loads(result.stdout)["bots"]]
    assert wins == [("timid", 2), ("ant", 0), ("colony", 0)]


def test_a_new_ant_brings_food_home():
    assert studio("new", "fresh", "--host", "ants").exit_code == 0
    position = "{ants: [{at: [15, 10]}], leaves: [{at: [18, 10], pieces: 1}], goal: 1}"
    Path("f.test.yaml").write_text(f"bot: fresh.yaml\ntests: {{t: {{position: {position}, expect: wins}}}}")
    assert studio("test", "f.test.yaml").exit_code == 0


def test_a_frozen_recording_replays_and_one_ant_of_the_crowd_explains_itself():
    recording = FROZEN / "ants-recording-1.jsonl"
    assert "Everything went as recorded." in studio("replay", recording).stdout
    assert "ant has 8 more" in studio("explain", recording, "--at", 0.5).stdout
    explained = studio("explain", recording, "--at", 0.5, "--bot", "ant #9").stdout
    assert re.findall(r"\w+ #\d+", explained) == ["ant #9"]
    assert studio("explain", recording, "--at", 0.5, "--bot", "ant 9").stdout == explained


def test_a_reload_reaches_every_ant_and_keeps_what_they_remember():
    Path("mine.yaml").write_text(
        "host: ants\nmemory: {start: {type: place}}\ntree: [{set: {start: my_place}}, wander]"
    )
    game = AntsGame()
    seats = take_seats(["mine.yaml", "bystander", "colony"], host)
    match = Match(game, seats, position={"ants": [{"at": [30, 20]}, {"at": [30, 30]}]})
    for _ in range(60):
        match.step()
    assert abs(match.world.snapshot().ants.positions - [(30, 20), (30, 30)]).sum(axis=1).min() > 2
    Path("mine.yaml").write_text("host: ants\nmemory: {start: {type: place}}\ntree: {go_to: start}")
    match.reload(Reload(seats[0].behaviour.file, load("mine.yaml"), ()))
    for _ in range(90):
        match.step()
    assert abs(match.world.snapshot().ants.positions - [(30, 20), (30, 30)]).max() < 1.5


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("goal: 5\nants: 5001", 2, "`ants` should be less than or equal to 5000"),
        ("ants: 5\nspidres: 1", 2, "there is no key called `spidres`"),
        ("ants: 5\nrocks:\n- {at: [30, 20]}\n- {at: [37, 20]}", 4, "this rock is too near rock 1"),
        ("ants: 5\nnest: {at: [1, 20]}", 2, "the nest is not wholly inside the meadow"),
        ("ants: 5\nnest: {at: [14,5, 10]}", 2, "`at` should be at most 2 items long, not 3"),
        ("format: 2\nants: 5", 1, "needs a newer Behave Studio"),
        ("earshot: 3\nscent_time: soon", 2, "should be a duration"),
    ],
)
def test_check_finds_a_level_or_rules_mistake_without_being_told_the_host(text, line, message):
    Path("data.yaml").write_text(text)
    (found,) = json.loads(studio("check", "data.yaml", "--json").stdout)
    assert (found["line"], message in found["message"]) == (line, True), found


def test_the_frozen_level_and_rules_load():
    level, rules = AntsGame().stage(3, str(FROZEN / "ants-level-1.yaml"), str(FROZEN / "ants-rules-1.yaml"))
    assert (read_file(level, Level).rocks[0].radius, read_file(rules, Rules).bite_time) == (4, 0.5)


def test_the_default_rules_file_shows_every_default():
    source = AntsGame().stage(3, None, None)[1]
    assert read_file(source, Rules) == Rules()
    assert read_file(source, Rules).model_fields_set == set(Rules.model_fields)


def test_checking_ants_and_levels_loads_no_numpy_or_pygame(tmp_path):
    files = (host.behaviours / "ant.yaml", FROZEN / "ants-level-1.yaml")
    result = studio_process("check", *files, cwd=tmp_path, python_options=("-X", "importtime"))
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert (result.returncode, imported & {"behave_ants", "numpy", "pygame"}) == (0, {"behave_ants"})
