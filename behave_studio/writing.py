"""Writes every file, whole or not at all."""

import errno
import os
import shutil
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_RENAME_ATTEMPTS = 5
_RENAME_PAUSE_SECONDS = 0.02


class WriteError(OSError):
    """`strerror` is the cause alone."""

    def __str__(self) -> str:
        return f"cannot write `{self.filename}`: {self.strerror}"


def write_file(file: Path, data: str | bytes, *, is_edit: bool = False) -> None:
    """Text is written as UTF-8, with its line ends as given. Raises WriteError.

    It writes through a link, a pipe or a device. A file keeps its mode, and a read-only one is refused.
    With `is_edit` the file must exist, and is flushed to the disk.
    """
    content = data.encode() if isinstance(data, str) else data
    with as_write_error(file):
        if is_stream(file):
            file.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(file)), content, is_edit)


def write_new_file(file: Path, text: str) -> None:
    """Raises WriteError, which it is if anything has that name already."""
    with as_write_error(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(exist_ok=False)
    try:
        write_file(file, text)
    except WriteError:
        file.unlink(missing_ok=True)
        raise


def is_stream(file: Path) -> bool:
    """Whether it is a pipe or a device. Raises OSError, except for a file that does not exist."""
    try:
        return stat.S_IFMT(file.stat().st_mode) in (stat.S_IFIFO, stat.S_IFCHR)
    except FileNotFoundError:
        return False


@contextmanager
def as_write_error(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), str(file)) from error


def _replace(file: Path, content: bytes, is_edit: bool) -> None:
    if file.is_dir():  # Windows would call it a matter of permission
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if exists := is_edit or file.exists():
        file.open("r+b").close()  # a rename would replace even a read-only file
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".draft-{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        with draft.open("wb") as stream:
            if exists:
                with suppress(OSError):  # some drives have no modes
                    shutil.copymode(file, draft)
            stream.write(content)
            if is_edit:
                stream.flush()
                os.fsync(stream.fileno())
        if not _rename(draft, file):
            _overwrite(file, content)
    finally:
        draft.unlink(missing_ok=True)


def _rename(draft: Path, file: Path) -> bool:
    """Windows refuses while another program has either file open, which is seldom for long."""
    for _ in range(_RENAME_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(file)
            return True
        time.sleep(_RENAME_PAUSE_SECONDS)
    return False


def _overwrite(file: Path, content: bytes) -> None:
    """For a file that stays open elsewhere. It grows first, so that a full disk leaves the old text."""
    with file.open("r+b") as stream:
        stream.truncate(max(len(content), file.stat().st_size))
        stream.write(content)
        stream.truncate()
