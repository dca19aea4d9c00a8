"""The output, error messages and exit codes that all commands share."""

import functools
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import typer

from behave_studio.language.diagnostics import BehaviourError, Diagnostic, printable, short_path
from behave_studio.match.game import WrongCallError
from behave_studio.registry import UnknownHostError
from behave_studio.writing import WriteError

FILES_HAVE_ERRORS = 1
WRONG_CALL = 2
INTERRUPTED = 130


def with_exit_codes(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**options: object) -> None:
        try:
            command(**options)
        except BehaviourError as error:
            print_diagnostics(error.diagnostics)
            _print_hints(error)
            raise typer.Exit(FILES_HAVE_ERRORS) from error
        except (WrongCallError, UnknownHostError, WriteError) as error:
            print(f"error: {printable(str(error))}", file=sys.stderr)
            _print_hints(error)
            raise typer.Exit(WRONG_CALL) from error

    return run


def _print_hints(error: Exception) -> None:
    for hint in getattr(error, "__notes__", ()):
        print(f"help: {printable(hint)}", file=sys.stderr)


def ignore_second_interrupt() -> None:
    """A second Ctrl-C would interrupt the clean-up after the first, and leave workers running."""

    def interrupt(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


def say(line: str = "") -> None:
    print(printable(line), flush=True)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in dict.fromkeys(diagnostics):
        print(diagnostic, end="\n\n", file=sys.stderr)


def as_record(found: Diagnostic) -> dict[str, object]:
    """For `--json`."""
    fields = ("line", "column", "severity", "code", "message")
    return {"file": short_path(found.file), **{field: getattr(found, field) for field in fields}}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def program() -> str:
    """What to type to run this command again. In a clone it is not on the PATH."""
    launched = Path(sys.argv[0])
    is_off_path = launched.stem == "behave-studio" and not shutil.which("behave-studio")
    return short_path(str(launched)) if is_off_path else "behave-studio"


def command_line(words: Sequence[str]) -> str:
    """Ready to paste into this platform's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
