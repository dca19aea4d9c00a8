"""The output, error messages and exit codes that all commands share."""

import errno
import functools
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from behave_studio.cli.signals import exit_status
from behave_studio.installation import NotInstalledError
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, printable, short_path
from behave_studio.match.game import WrongCallError
from behave_studio.registry import UnknownHostError
from behave_studio.writing import WriteError

FILES_HAVE_ERRORS = 1
WRONG_CALL = 2
_OUTPUT_UNREAD = 1

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def with_exit_codes(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**options: object) -> None:
        try:
            command(**options)
        except BehaviourError as error:
            print_diagnostics(error.diagnostics)
            _print_hints(error)
            raise typer.Exit(FILES_HAVE_ERRORS) from error
        except (WrongCallError, UnknownHostError, NotInstalledError, WriteError) as error:
            print(f"error: {printable(str(error))}", file=sys.stderr)
            _print_hints(error)
            raise typer.Exit(WRONG_CALL) from error
        except KeyboardInterrupt as stop:
            raise typer.Exit(exit_status(stop)) from stop

    return run


def _print_hints(error: Exception) -> None:
    for hint in getattr(error, "__notes__", ()):
        print(f"help: {printable(hint)}", file=sys.stderr)


@contextmanager
def guarded_output() -> Iterator[None]:
    """Around the whole program: a standard stream that is closed, full or gone gives no traceback."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Users' names may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in _READER_LEFT + _CANNOT_WRITE:
            raise
        if error.errno in _CANNOT_WRITE:
            with suppress(OSError):
                print(f"error: cannot write the output: {error.strerror}", file=sys.stderr, flush=True)
        for stream in (sys.stdout, sys.stderr):  # or Python would try again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(WRONG_CALL if error.errno in _CANNOT_WRITE else _OUTPUT_UNREAD)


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
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return "queries" if noun == "query" else f"{noun}s"


def program() -> str:
    """What to type to run this command again. In a clone it is not on the PATH."""
    launched = Path(sys.argv[0])
    is_off_path = launched.stem == "behave-studio" and not shutil.which("behave-studio")
    return short_path(str(launched)) if is_off_path else "behave-studio"


def command_line(words: Sequence[str]) -> str:
    """Ready to paste into this platform's shell."""
    return " ".join(map(_quoted_for_windows, words)) if os.name == "nt" else shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """`list2cmdline` minds only spaces and quotes, but the shell would also split `R&D`."""
    quoted = subprocess.list2cmdline([word])
    return f'"{word}"' if quoted == word and re.search("[&|<>^();,]", word) else quoted
