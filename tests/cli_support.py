import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from behave_studio.cli import app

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
