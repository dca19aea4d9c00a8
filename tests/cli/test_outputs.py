"""What commands do when their output has nowhere to go, or would land on a designer's file."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from behave_studio.cli.terminal import command_line
from cli_support import PROGRAM, studio
from match_support import write

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or limits")
BOT = "tree: drop_bomb\n"
PICTURE = ("play", "dummy", "dummy", "--at", "0.1", "--screenshot")


def run(*words, **options):
    # Under a limit on the size of files, Python would cache truncated bytecode.
    buffered = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(
        [*PROGRAM, *words], stderr=subprocess.PIPE, text=True, timeout=120, env=buffered, **options
    )
    return result.returncode, result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("words", [["--help"], ["check", "bot.yaml", "--json"], ["graph", "bot.yaml"]])
def test_a_full_standard_output_is_one_line_of_error(tmp_path, words):
    write(tmp_path, "bot.yaml", BOT)
    with Path("/dev/full").open("w") as full:
        assert run(*words, stdout=full) == (2, "error: cannot write the output: No space left on device\n")


@posix_only
def test_a_closed_standard_output_is_no_error():
    assert run("graph", "dummy", preexec_fn=lambda: os.close(1)) == (0, "")


def test_a_reader_that_has_gone_ends_the_command_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run("check", write(tmp_path, "bot.yaml", BOT), stdout=pipe) == (1, "")


@posix_only
def test_a_picture_that_does_not_fit_on_the_disk_leaves_the_old_one(tmp_path):
    import resource

    old = write(tmp_path, "old.png", "the old picture")
    status, errors = run(
        *PICTURE, "old.png", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    )
    assert (status, errors) == (2, "error: cannot write `old.png`: File too large\n")
    assert (old.read_text(), list(tmp_path.iterdir())) == ("the old picture", [old])


@pytest.mark.parametrize("format", ["dot", "mermaid"])
@pytest.mark.parametrize("name", ["other.yaml", "OTHER.YML", "host.py", "notes.md", "match.jsonl"])
def test_a_diagram_replaces_nothing_that_a_person_wrote(tmp_path, name, format):
    file = write(tmp_path, name, f"---\n{BOT}")
    assert studio("graph", "dummy", "--format", format, "--out", name).exit_code == 2
    assert file.read_text() == f"---\n{BOT}"


@pytest.mark.parametrize("format", ["dot", "mermaid"])
def test_a_diagram_replaces_an_older_one_of_any_name(tmp_path, format):
    for bot in ("dummy", "classic"):
        assert studio("graph", bot, "--format", format, "--out", "bot.txt").exit_code == 0
    assert (tmp_path / "bot.txt").read_text("utf-8") == studio("graph", "classic", "--format", format).stdout


@posix_only
@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("a.png", [*PICTURE, "a.png"]),
        ("a.jsonl", [*PICTURE, "a.png", "--record", "a.jsonl"]),
        ("a.dot", ["graph", "dummy", "--out", "a.dot"]),
        ("ants.schema.json", ["schema", ".", "--host", "ants"]),
    ],
)
def test_no_output_follows_a_link_onto_a_bot(tmp_path, link, words):
    (tmp_path / link).symlink_to(bot := write(tmp_path, "bot.yaml", BOT))
    assert (studio(*words).exit_code, bot.read_text()) == (2, BOT)


@posix_only
def test_a_recording_goes_through_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(pipe.read_bytes)
        try:
            for file in ("file", "pipe"):
                assert studio(*PICTURE, "a.png", "--seed", 1, "--record", file).exit_code == 0
        finally:
            os.close(os.open(pipe, os.O_RDWR))  # frees a reader that is still waiting
    assert piped.result() == (tmp_path / "file").read_bytes()


def test_a_command_to_paste_quotes_what_the_shell_would_split():
    quoted = 'play "R&D/a.yaml" "my bot.yaml"'
    expected = quoted if os.name == "nt" else quoted.replace('"', "'")
    assert command_line(["play", "R&D/a.yaml", "my bot.yaml"]) == expected
