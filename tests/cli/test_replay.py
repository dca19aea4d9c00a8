import json
import os
import re
import shutil

import pygame
import pytest

from behave_studio.match.recording.reader import read_recording
from behave_studio.overlay.window import display, window
from cli_support import RACE, ROOT, studio
from match_support import write
from recording_support import eventful_match

RASH = "tree: [{wait: 0.2s}, drop_bomb, idle]\n"
FROZEN = ROOT / "tests" / "frozen" / "recording-1.jsonl"


def rounds(output):
    return [line for line in output.splitlines() if line.startswith("Round")]


def test_an_unseen_match_replays_from_the_one_file_alone(tmp_path):
    bot = write(tmp_path, "rash.yaml", RASH)
    played = studio("play", bot, "dummy", "--rounds", 2, "--record", "m.jsonl")
    assert "behave-studio replay m.jsonl" in played.stdout
    bot.unlink()
    replayed = studio("replay", "m.jsonl")
    assert replayed.exit_code == 0
    assert rounds(replayed.stdout) == rounds(played.stdout) != []
    assert rounds(studio("replay", "m.jsonl", "--round", 2).stdout) == rounds(played.stdout)[1:]


@pytest.mark.parametrize("folder", ["/nowhere/", "C:\\\\nowhere\\\\"], ids=["posix", "windows"])
def test_a_recording_plays_whole_where_none_of_its_paths_exist(tmp_path, folder):
    write(tmp_path, "lib.yaml", "trees: {rush: [{wait: 0.2s}, drop_bomb, idle]}\n")
    bot = write(tmp_path, "rash.yaml", "extends: dummy\nuse: [lib.yaml]\ntree: rush\n")
    played = studio("play", bot, "classic", "--level", "duel", "--record", "m.jsonl")
    text = (tmp_path / "m.jsonl").read_text()
    for here in (tmp_path.resolve(), ROOT):
        text = text.replace(json.dumps(f"{here}{os.sep}")[1:-1], folder)
    assert text.count("nowhere") > 4
    write(tmp_path, "m.jsonl", text)
    replayed = studio("replay", "m.jsonl")
    assert (replayed.exit_code, rounds(replayed.stdout)) == (0, rounds(played.stdout))
    assert (
        "lib.yaml:1" in studio("explain", "m.jsonl", "--at", 0.1, "--about", "drop_bomb", "--bot", 1).stdout
    )
    assert studio("replay", "m.jsonl", "--screenshot", "a.png", "--at", 0.5).exit_code == 0


def test_no_frozen_sample_holds_a_full_path():
    # A step such as `/inner.yaml~2544` is a part's place in its behaviour, not a file's.
    full_path = re.compile(r"""["' ](/|[A-Z]:\\)[^"' ]+\.(ya?ml|json)(?!~)""")
    assert full_path.search(json.dumps({"path": str(FROZEN.with_suffix(".yaml")).replace(" ", "_")}))
    assert [file.name for file in FROZEN.parent.iterdir() if full_path.search(file.read_text("utf-8"))] == []


def at_the_window(monkeypatch, keys, look=lambda window: None):
    """Someone who presses these keys, half a second apart, and then leaves."""

    def run(self):
        for key in keys:
            self.frame(0.1, [pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")] if key else [])
            for _ in range(4):
                self.frame(0.1, [])
        look(self)

    monkeypatch.setattr(window.Window, "run", run)
    monkeypatch.setattr(display, "has_display", lambda: True)


def test_a_person_s_keys_in_a_window_are_recorded(monkeypatch):
    ends = []
    at_the_window(monkeypatch, [None] * 4 + [pygame.K_SPACE], lambda window: ends.append(window.match.world))
    assert studio("play", "human", "dummy", "--record", "m.jsonl").exit_code == 0
    world = read_recording("m.jsonl").rerun(0, ends[0].tick).world
    assert world.state_hash() == ends[0].state_hash()
    assert len(world.round.bombs) == 1


def test_playing_on_in_a_window_keeps_the_recording_true(monkeypatch):
    ends = []
    keys = [None] * 4 + [pygame.K_SPACE, pygame.K_HOME, pygame.K_l] + [None] * 4
    at_the_window(monkeypatch, keys, lambda window: ends.append(window.match.world))
    assert studio("play", "human", "dummy", "--record", "m.jsonl").exit_code == 0
    world = read_recording("m.jsonl").rerun(0, ends[0].tick).world
    assert world.tick > 0
    assert world.state_hash() == ends[0].state_hash()
    assert world.counters()[0]["bombs"] == 0


def test_playing_on_from_a_replay_goes_past_its_end_and_leaves_the_file_alone(tmp_path, monkeypatch):
    opening = "".join(FROZEN.read_text().splitlines(keepends=True)[:12])
    file, times = write(tmp_path, "m.jsonl", opening), []
    at_the_window(
        monkeypatch, [None, pygame.K_l] + [None] * 6, lambda window: times.append(window.match.time)
    )
    assert studio("replay", file).exit_code == 0
    assert times[0] > 1
    assert file.read_text() == opening


def test_a_window_opens_paused_at_the_time_asked_for_and_plays_from_there(monkeypatch):
    times = []
    for keys in ([None], [pygame.K_p]):
        at_the_window(monkeypatch, keys, lambda window: times.append(window.match.time))
        assert studio("replay", FROZEN, "--at", 0.25).exit_code == 0
    assert times[0] == pytest.approx(0.25, abs=0.04)
    assert times[1] > 0.5


def test_with_a_screenshot_the_recording_runs_up_to_the_picture(tmp_path):
    words = ["play", write(tmp_path, "rash.yaml", RASH), "dummy", "--screenshot", "live.png", "--at", 1]
    assert studio(*words, "--record", "m.jsonl").exit_code == 0
    result = studio("replay", "m.jsonl", "--screenshot", "again.png", "--at", 1e12)
    assert result.exit_code == 0
    assert "The recording ends after 1.0 s." in result.stdout
    assert pygame.image.load("again.png").size == (1280, 720)


@pytest.mark.parametrize(
    ("words", "said"), [(["--at", 0.5], "at 0.5 s of round 1"), (["--round", 2], "s of round 2")]
)
def test_a_picture_is_taken_of_the_moment_asked_for(words, said):
    assert said in studio("replay", FROZEN, "--screenshot", "a.png", *words).stdout


def test_a_host_that_is_not_installed_must_be_given(tmp_path):
    eventful_match(tmp_path / "race.jsonl")
    refused = studio("replay", "race.jsonl")
    assert refused.exit_code == 1
    assert "--host module:attribute" in refused.stderr
    assert len(rounds(studio("replay", "race.jsonl", *RACE).stdout)) == 3


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["nothing.jsonl"], 2, "there is no file called `nothing.jsonl`"),
        (["."], 2, "there is no file"),
        (["rash.yaml"], 1, "not a Behave Studio recording"),
        (["newer.jsonl"], 1, "needs a newer Behave Studio"),
        (["astray.jsonl"], 1, "differs from the recorded hash"),
        (["astray.jsonl", "--screenshot", "a.png", "--at", 9], 1, "differs from the recorded hash"),
        ([FROZEN, "--round", 3], 1, "there is no round 3: it holds rounds 1 to 2"),
        ([FROZEN, *RACE], 2, "of the host `bomberman`, not `race`"),
        ([FROZEN, "--at", "nan"], 2, "--at"),
        ([FROZEN, "--screenshot", "rash.yaml"], 2, "should end in .png"),
    ],
)
def test_a_recording_that_cannot_be_played_says_why(tmp_path, words, status, cause):
    write(tmp_path, "rash.yaml", RASH)
    write(tmp_path, "newer.jsonl", FROZEN.read_text().replace('"format":1', '"format":2'))
    write(tmp_path, "astray.jsonl", FROZEN.read_text().replace('"hash":"', '"hash":"0'))
    result = studio("replay", *words)
    assert result.exit_code == status
    assert cause in result.stderr


@pytest.mark.parametrize("words", [["broken.yaml"], ["--level", "nowhere"], ["--level", "broken.yaml"]])
def test_a_match_that_fails_to_start_leaves_an_older_recording_whole(tmp_path, words):
    write(tmp_path, "broken.yaml", "tree: fly\n")
    shutil.copy(FROZEN, "m.jsonl")
    assert studio("play", "dummy", "dummy", *words, "--record", "m.jsonl").exit_code != 0
    assert (tmp_path / "m.jsonl").read_bytes() == FROZEN.read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rash.yaml"], "is not a recording, so it is left alone"),
        (["."], "is not a recording"),
        (["rash.yaml/m.jsonl"], "cannot write"),
        (["a.png", "--screenshot", "a.png"], "both the picture and the recording"),
    ],
)
def test_recording_replaces_nothing_but_a_recording(tmp_path, words, cause):
    bot = write(tmp_path, "rash.yaml", RASH)
    result = studio("play", "dummy", "dummy", "--record", *words)
    assert (result.exit_code, bot.read_text()) == (2, RASH)
    assert cause in result.stderr
