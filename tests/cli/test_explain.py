"""The command, and the facts of the walkthrough in docs/why.md."""

import re
import shlex

import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio import load
from behave_studio.match.match import Match
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import take_seats
from behave_studio.runtime.reload.result import Reload
from cli_support import ROOT, studio

PAGE = (ROOT / "docs/why.md").read_text(encoding="utf-8")
HASTY = (ROOT / "behaviours/bomberman/examples/hasty.yaml").read_text(encoding="utf-8")
SEED = int(re.search(r"--level duel --seed (\d+)", PAGE)[1])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds the walkthrough's first round, and the first second of its next."""
    folder, game = tmp_path_factory.mktemp("walkthrough"), BombermanGame()
    (folder / "hasty.yaml").write_text(HASTY, encoding="utf-8")
    seats = take_seats([str(folder / "hasty.yaml")] * 2, host)
    match = Match(game, seats, seed=SEED, rounds=2, stage=game.stage(2, "duel", None))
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


def test_the_manual_shows_what_the_command_prints(explain):
    examples = re.findall(r"\$ behave-studio explain hasty.rec (.*?)\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == 2
    for words, printed in examples:
        assert explain(words).stdout == printed


def test_the_fix_in_the_manual_saves_the_bot_when_played_on_from_the_mistake(folder, tmp_path):
    fixed = re.search(r"```yaml\n(machine:.*?)```", PAGE, re.DOTALL)[1]
    (tmp_path / "fixed.yaml").write_text(HASTY.partition("machine:")[0] + fixed, encoding="utf-8")
    ends = []
    for behaviour in (None, load(tmp_path / "fixed.yaml")):
        match = read_recording(folder / "hasty.rec").rerun(0, round(23.2 * 30))
        match.go_live()
        if behaviour:
            match.reload(Reload(match.seats[0].behaviour.file, behaviour, ()))
        while match.result is None and match.time < 40:
            match.step()
        ends.append((round(match.time, 1), sorted(actor.seat for actor in match.actors.values())))
    assert ends == [(25.7, [1]), (40, [0, 1])]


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
