"""The command, and the facts of the walkthrough in docs/why.md."""

import re
import shlex
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio.match.match import Match
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import take_seats
from cli_support import ROOT, studio

PAGE = (ROOT / "docs/why.md").read_text(encoding="utf-8")
CARELESS = ROOT / "behaviours/bomberman/examples/careless-raider.yaml"
HASTY = (ROOT / "behaviours/bomberman/examples/hasty.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds a round between two of `hasty`, and the first second of the next."""
    folder, game = tmp_path_factory.mktemp("walkthrough"), BombermanGame()
    (folder / "hasty.yaml").write_text(HASTY, encoding="utf-8")
    seats = take_seats([str(folder / "hasty.yaml")] * 2, host)
    match = Match(game, seats, seed=1, rounds=2, stage=game.stage(2, "duel", None))
    writer = RecordingWriter(folder / "hasty.rec", host.name)
    Journal(match).record(writer)
    match.play_round()
    match.next_round()
    for _ in range(game.ticks_per_second):
        match.step()
    writer.close()
    return folder


@pytest.fixture
def explain(folder, monkeypatch, in_an_empty_folder):
    monkeypatch.chdir(folder)
    return lambda words: studio("explain", "hasty.rec", *shlex.split(words))


def test_the_walkthrough_finds_pins_and_mends_its_fault_as_the_manual_says(in_an_empty_folder):
    (mine := Path("mine.yaml")).write_bytes(CARELESS.read_bytes())
    game, seed = BombermanGame(), int(re.search(r"--level duel --seed (\d+)", PAGE)[1])
    match = Match(
        game, take_seats(["mine.yaml", "classic"], host), seed=seed, stage=game.stage(2, "duel", None)
    )
    Journal(match).record(writer := RecordingWriter(Path("duel.rec"), host.name))
    match.play_round()
    writer.close()
    examples = re.findall(r"\$ behave-studio (explain .*?)\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == 3
    for words, printed in examples:
        assert studio(*shlex.split(words)).stdout == printed
    text = mine.read_text(encoding="utf-8")
    for old, new in re.findall(r"^-( .*\n)\+( .*\n)", PAGE, re.MULTILINE):
        assert old in text
        text = text.replace(old, new)
    mine.write_text(text, encoding="utf-8")
    assert studio("test", "answered.test.yaml").exit_code == 0
    mended, bundled = (YAML(typ="safe").load(file) for file in (mine, host.behaviours / "raider.yaml"))
    assert (mended["trees"], mended["machine"]) == (bundled["trees"], bundled["machine"])


def test_the_bundled_test_that_pins_the_fault_fails_on_the_careless_raider(in_an_empty_folder):
    name = "lays no bomb that its opponent could answer"
    case = YAML(typ="safe").load(host.behaviours / "tests/raider.test.yaml")["tests"][name]
    for bot, status in (("raider", 0), ("examples/careless-raider", 1)):
        YAML().dump({"bot": bot, "tests": {name: case}}, Path("pin.test.yaml"))
        result = studio("test", "pin.test.yaml")
        assert (result.exit_code, "test-failed" in result.output) == (status, bool(status))


def test_every_bot_is_explained_unless_one_is_chosen(explain):
    def bots(words):
        return re.findall(r"s  (hasty \d)", explain(f"--at 1 {words}").stdout)

    assert bots("") == bots("--bot hasty") == ["hasty 1", "hasty 2"]
    assert bots("--bot 2") == bots("--bot 'hasty 2'") == ["hasty 2"]


def test_after_the_round_a_dead_bot_shows_its_last_decision(explain):
    printed = explain("--at 1e300 --bot 1").stdout
    assert printed.startswith("25.6 s  hasty 1 is in dig, and does nothing\n")
    assert printed.endswith("it was out at 25.7 s.\n\nThe round ended at 25.7 s.\n")


def test_a_later_round_is_explained_to_the_very_end_of_the_recording(explain):
    assert explain("--round 2 --at 0").stdout.startswith("0.0 s  hasty 1 is in dig")
    assert explain("--round 2 --at 1").exit_code == 0


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("--at 1 --bot raider", 2, "choose from 1 (`hasty 1`), 2 (`hasty 2`)"),
        ("--at 1 --about hyde", 2, "did you mean `hide`?"),
        ("--at nan", 2, "--at"),
        ("--at 1 --round 3", 1, "there is no round 3"),
        ("--at 5 --round 2", 1, "the recording ends at 1.00 s of round 2"),
    ],
)
def test_a_question_that_the_recording_cannot_answer_gets_a_message(explain, words, code, message):
    result = explain(words)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr
