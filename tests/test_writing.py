import os
import stat
from pathlib import Path

import pytest

from behave_studio.writing import WriteError, write_file
from match_support import write

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or modes")


@posix_only
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(tmp_path, exists):
    real, link = tmp_path / "real", tmp_path / "link"
    if exists:
        real.write_text("old")
    link.symlink_to(real)
    write_file(link, "new")
    assert (link.is_symlink(), real.read_text()) == (True, "new")


@posix_only
def test_a_loop_of_links_is_refused(tmp_path):
    (link := tmp_path / "link").symlink_to(link)
    with pytest.raises(WriteError, match="link"):
        write_file(link, "new")
    assert link.is_symlink()


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, "new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


@posix_only
def test_a_file_keeps_its_mode(tmp_path):
    (file := write(tmp_path, "file", "old")).chmod(0o640)
    write_file(file, "new")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o640)


@pytest.mark.parametrize("text", ["short", "longer than the old text"])
def test_a_file_that_another_program_reads_is_saved(tmp_path, monkeypatch, text):
    def refuse(*_):
        raise PermissionError

    if os.name != "nt":  # Windows refuses by itself
        monkeypatch.setattr(Path, "replace", refuse)
    file = write(tmp_path, "bot.yaml", "the old text")
    with file.open("rb"):
        write_file(file, text, is_edit=True)
    assert (file.read_text(), list(tmp_path.iterdir())) == (text, [file])
