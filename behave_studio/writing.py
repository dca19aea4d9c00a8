"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from behave_studio.match.game import WrongCallError


@contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the file's place: nobody sees half of it."""
    draft = file.with_name(f".draft-{os.getpid()}{file.suffix}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        try:
            yield draft
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WrongCallError(f"cannot write `{file}`: {error.strerror or error}") from error
