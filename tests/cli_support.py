import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from typer.testing import CliRunner

from behave_studio.cli import app
from match_support import eventually

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = [sys.executable, "-c", "from behave_studio.cli import main; main()"]
RACE = ("--host", "toy_race:host")


def studio(*words):
    """Runs a command in this process."""
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def studio_process(*words, cwd, python_options=("-P",)):
    """Runs a command as the installed program does: without the current folder on the path."""
    command = [PROGRAM[0], *python_options, *PROGRAM[1:], *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)


def interrupted(*words, when, presses=1):
    """The status, output and errors of a command that gets Ctrl-C, as from a POSIX terminal."""
    with subprocess.Popen(
        [*PROGRAM, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            eventually(when)
        finally:
            for _ in range(presses):
                os.killpg(process.pid, signal.SIGINT)
                time.sleep(0.005)
        output, errors = process.communicate(timeout=60)
    return process.returncode, output, errors
