"""Reads a file's text, and tells which files may be read."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from behave_studio.file_names import yaml_files_in
from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.source import Source

Unsaved = Callable[[Path], bytes | None]
_unsaved: ContextVar[Unsaved] = ContextVar("unsaved", default=lambda path: None)


@contextmanager
def reading_unsaved(unsaved: Unsaved) -> Iterator[None]:
    """Inside, every reader, a game's included, gets what `unsaved` has for a path in place of the disk's.

    It raises PermissionError for a file that is out of bounds. No message may tell whether that exists.
    """
    token = _unsaved.set(unsaved)
    try:
        yield
    finally:
        _unsaved.reset(token)


def may_read(path: Path) -> bool:
    """False if it is out of bounds. It need not exist."""
    try:
        _unsaved.get()(path)
    except OSError as error:  # any other fault is for `read_source` to report
        return not isinstance(error, PermissionError)
    return True


def is_readable_file(path: Path) -> bool:
    return os.path.isfile(path) and may_read(path)  # noqa: PTH113 - Path.is_file raises on too long a name


def readable_yaml_files(folder: Path) -> list[Path]:
    """The names that a "did you mean" may offer: sorted, and without test files."""
    return list(filter(may_read, yaml_files_in(folder)))


def read_source(path: Path) -> Source:
    def refuse(code: str, message: str, help: str = "", line: int = 1) -> BehaviourError:
        return BehaviourError([Diagnostic("error", code, message, str(path), line, help=help)], [str(path)])

    try:
        if (data := _unsaved.get()(path)) is None:
            # Opening a pipe or a device could wait for ever.
            if not path.is_file():
                cause = "is not a file" if path.exists() else "does not exist"
                raise refuse("missing-file", f"`{path.name}` {cause}")
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise refuse("unreadable-file", f"`{path.name}` cannot be read: {error.strerror}") from error
    if len(data) > limits.FILE_BYTES:
        raise refuse("limit", f"the file is over the limit of {limits.FILE_BYTES // 1024} KB", "split it up")
    try:
        return Source(str(path), io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read())
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise refuse("not-utf8", "the file is not UTF-8 text", "save it as UTF-8", line) from error
