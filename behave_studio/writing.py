"""Writes every file, whole or not at all."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class WriteError(OSError):
    """`strerror` is the cause alone."""

    def __str__(self) -> str:
        return f"cannot write `{self.filename}`: {self.strerror}"


def write_file(file: Path, data: str | bytes, *, is_edit: bool = False) -> None:
    """Text is written as UTF-8, with its line ends as given. Raises WriteError.

    With `is_edit` the file must exist and be writable. It keeps its mode, and is flushed to the disk.
    """
    with draft_of(file) as draft, draft.open("wb") as stream:
        if is_edit:
            file.open("r+b").close()  # a rename would replace even a read-only file
            shutil.copymode(file, draft)
        stream.write(data.encode() if isinstance(data, str) else data)
        if is_edit:
            stream.flush()
            os.fsync(stream.fileno())


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """A temporary file that replaces `file` when the block ends without an error. Raises WriteError."""
    draft = file.with_name(f".draft-{os.getpid()}-{threading.get_native_id()}{file.suffix}")
    with as_write_error(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        try:
            yield draft
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def as_write_error(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), str(file)) from error
