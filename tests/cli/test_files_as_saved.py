"""Files as people and other systems name and save them."""

import codecs
import json
from pathlib import Path

import pytest

from behave_studio.match.recording.reader import read_recording
from cli_support import ROOT, studio
from match_support import write

FROZEN = ROOT / "tests/frozen/recording-1.jsonl"
RESAVED = {
    "byte-order mark": lambda data: codecs.BOM_UTF8 + data,
    "blank last line": lambda data: data + b"\n",
    "no last line end": lambda data: data.rstrip(),
    "blank Windows lines": lambda data: data.replace(b"\n", b"\r\n \r\n"),
}


@pytest.mark.parametrize("change", RESAVED)
def test_a_recording_that_an_editor_saved_plays_the_same(tmp_path, change):
    (tmp_path / "saved.jsonl").write_bytes(RESAVED[change](FROZEN.read_bytes()))
    result = studio("replay", "saved.jsonl")
    rounds = "Round 1: human wins after 1.5 s.\nRound 2: human wins after 1.4 s.\n"
    assert result.exit_code == 0
    assert result.stdout.endswith(f"{rounds}Everything went as recorded.\n")


@pytest.mark.parametrize("folder", ["C:\\Users\\Aino\\", "\\\\server\\bots\\"])
def test_a_recording_from_windows_names_its_files_plainly(tmp_path, folder):
    text = FROZEN.read_text("utf-8")
    for name in ("sample.yaml", "level.yaml"):
        text = text.replace(f'"{name}"', json.dumps(folder + name))
    file = write(tmp_path, "windows.jsonl", text)
    replay = read_recording(file).replay()
    paths = (replay.seats[0].behaviour.file, replay.stage[0].path)
    assert [Path(path).name for path in paths] == ["sample.yaml", "level.yaml"]
    assert studio("replay", file).exit_code == 0


def test_a_checked_folder_includes_suffixes_in_capitals(tmp_path):
    write(tmp_path, "BAD.YAML", "tree: drop_bom\n")
    write(tmp_path, "Good.Yml", "tree: drop_bomb\n")
    result = studio("check", ".")
    assert (result.exit_code, "BAD.YAML:1" in result.stdout) == (1, True)
    assert "Checked 2 files: 1 error" in result.stdout


def test_a_test_file_named_in_capitals_is_run(tmp_path):
    write(tmp_path, "BOT.TEST.YAML", "tests: 3\n")
    result = studio("test")
    assert (result.exit_code, "BOT.TEST.YAML:1" in result.stderr) == (1, True)


def test_a_bot_named_in_capitals_keeps_its_name(tmp_path):
    assert studio("new", "MINE.YAML").stdout.startswith("Wrote MINE.YAML\n")
    assert studio("new", "MINE.Test.yaml").exit_code == 2
    (tmp_path / "MINE.YAML").rename(tmp_path / "me@home.YAML")
    assert studio("graph", "me@home.YAML").exit_code == 0
    assert "did you mean `me@home.YAML`" in studio("arena", "me@hone.YAML", "dummy").stderr
