"""However `arena` or `tune` is stopped, no worker is left running."""

import gc
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import pytest

from cli_support import PROGRAM, RACE, studio
from match_support import eventually, is_alive, write

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals")
MARKING_HOST = """
import gc
import os, pathlib
from toy_race import host

@host.action
def mark(me) -> None:
    pathlib.Path(f"{os.getpid()}.worker").touch()
"""
BOT = "params:\n  pace: {default: 3, min: 1, max: 9}\ntree: [mark, {run: pace}]\n"
ARENA = ["arena", "bot.yaml"]
TUNE = ["tune", "bot.yaml", "--against", "hare.yaml"]


@pytest.fixture
def playing(tmp_path, runners):
    write(tmp_path, "marking.py", MARKING_HOST)
    write(tmp_path, "bot.yaml", BOT)

    @contextmanager
    def start(words):
        """Gives the command's process and its two workers, once both are playing."""
        command = [*PROGRAM, *words, "--rounds", "99999999", "--jobs", "2", "--host", "marking:host"]
        workers = []
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
        ) as process:
            try:
                eventually(lambda: len(list(tmp_path.glob("*.worker"))) == 2)
                workers += [psutil.Process(int(file.stem)) for file in tmp_path.glob("*.worker")]
                yield process, workers
                eventually(lambda: not any(map(is_alive, workers)))
            finally:
                for each in (process, *workers):
                    with suppress(psutil.NoSuchProcess):
                        each.kill()

    return start


@posix_only
@pytest.mark.parametrize(
    ("words", "name", "to_group", "status"),
    [(ARENA, "SIGTERM", True, 143), (ARENA, "SIGHUP", False, 129), (TUNE, "SIGTERM", False, 143)],
)
def test_a_request_to_stop_is_answered_like_ctrl_c(playing, request, words, name, to_group, status):
    # Under `nohup` the command would inherit an ignored SIGHUP, and rightly leave it so.
    request.addfinalizer(partial(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL)))
    with playing(words) as (process, _):
        (os.killpg if to_group else os.kill)(process.pid, signal.Signals[name])
        errors = process.communicate(timeout=60)[1]
        assert re.fullmatch("Stopped after .*\n", errors), errors
        assert process.returncode == status


def test_workers_end_when_the_command_is_killed(playing):
    with playing(ARENA) as (process, workers):
        process.kill()
        eventually(lambda: not any(map(is_alive, workers)))


def test_a_worker_that_is_killed_is_reported(playing):
    with playing(ARENA) as (process, workers):
        workers[0].kill()
        errors = process.communicate(timeout=60)[1]
        assert (process.returncode, "Traceback" in errors) == (2, False)
        assert "a worker process crashed or was killed" in errors


def test_ctrl_c_between_two_rounds_warns_of_nothing(runners, monkeypatch, recwarn):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("behave_studio.lab.arena.standings.Standings.add", interrupt)
    result = studio("arena", "hare.yaml", "--rounds", 9999, "--jobs", 2, *RACE)
    status = result.exit_code
    del result  # its traceback keeps the rounds open
    gc.collect()
    assert (status, [found.message for found in recwarn if found.category is UserWarning]) == (130, [])
