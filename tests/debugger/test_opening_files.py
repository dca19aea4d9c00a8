"""Which files the debugger opens, and how their names reach an editor."""

import json
import sys
import time

import pygame
import pytest

from behave_studio.debugger.editor import Editor, EditorError
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from editing_support import SENTRY, Watch, notices
from window_support import open_on


def replay_that_names(folder, file):
    game = Watch(folder)
    game.window.journal.record(writer := RecordingWriter(recording := folder / "match.jsonl", "bomberman"))
    game.play(0.5)
    writer.close()
    recording.write_text(recording.read_text().replace(json.dumps(str(game.file)), json.dumps(str(file))))
    return open_on(read_recording(recording).replay(), 5)


@pytest.fixture
def opened(monkeypatch):
    files = []
    monkeypatch.setattr(Editor, "open", lambda self, file, line, column: files.append(file) or "ed")
    return files


@pytest.mark.parametrize(
    ("name", "text"),
    [("diary.txt", "dear: diary"), ("run.bat", SENTRY), ("settings.yaml", "dear: diary"), ("link.yaml", "")],
)
def test_a_recording_cannot_have_any_other_file_opened(tmp_path, opened, name, text):
    file = tmp_path / name
    if text:
        file.write_text(text)
    elif sys.platform == "win32":
        pytest.skip("a link needs privileges")
    else:
        (tmp_path / "run.sh").write_text(SENTRY + "dear: diary")
        file.symlink_to(tmp_path / "run.sh")
    window, user = replay_that_names(tmp_path, file)
    user.press(pygame.K_o)
    assert "is not a behaviour file" in notices(user)
    user.press(pygame.K_l)
    while window.debugger.is_replay:
        user.frame(0)
    user.press(pygame.K_o)
    assert (opened, "dear" in user.text(), "Not loaded" in notices(user)) == ([], False, False)
    window.close()


@pytest.mark.parametrize("text", [SENTRY, "tree: [half written", '{"extends": "raider"}'])
def test_a_recorded_bots_file_opens_even_with_mistakes(tmp_path, opened, text):
    (file := tmp_path / "Bot.YML").write_text(text)
    _, user = replay_that_names(tmp_path, file)
    user.press(pygame.K_o)
    assert opened == [str(file)]


@pytest.fixture
def batch_log(tmp_path, monkeypatch):
    """Where an editor that is a batch file writes the words that it was given."""
    if sys.platform != "win32":
        pytest.skip("only Windows runs a program through its shell")
    (tools := tmp_path / "my tools").mkdir()
    note = f"import json, sys\nopen({str(tools / 'log')!r}, 'w').write(json.dumps(sys.argv[1:]))"
    (tools / "note.py").write_text(note)
    (tools / "code.cmd").write_text(f'@"{sys.executable}" "%~dp0note.py" %*\n')
    monkeypatch.setenv("VISUAL", str(tools / "code.cmd"))
    return tools / "log"


def bot_in(folder):
    folder.mkdir()
    (folder / "bot.yaml").write_text(SENTRY)
    return str(folder / "bot.yaml")


@pytest.mark.parametrize("folder", ["R&D", "R & D", "a^b", "(it's)!OS!", "Mäkelä;a=b"])
def test_a_batch_file_gets_the_name_as_it_is(tmp_path, batch_log, folder):
    Editor().open(file := bot_in(tmp_path / folder), 4, 7)
    give_up = time.monotonic() + 20
    while not (batch_log.exists() and batch_log.read_text()) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert json.loads(batch_log.read_text()) == ["--goto", f"{file}:4:7"]


@pytest.mark.parametrize(("folder", "flag"), [("%OS%", ""), ("100%", ""), ("plain", 'a"b')])
def test_a_batch_file_is_not_given_what_quotes_cannot_protect(tmp_path, batch_log, monkeypatch, folder, flag):
    monkeypatch.setenv("VISUAL", f'"{batch_log.with_name("code.cmd")}" {flag}')
    with pytest.raises(EditorError, match="is a batch file"):
        Editor().open(bot_in(tmp_path / folder), 4, 7)
