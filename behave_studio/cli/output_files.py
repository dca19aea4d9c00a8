"""Writes the files that commands make, but never over a file that a person wrote."""

import os
from pathlib import Path

from behave_studio.file_names import is_yaml_name
from behave_studio.match.game import WrongCallError
from behave_studio.writing import as_write_error, write_file

_OPENING_BYTES = 16


def write_output(file: Path, data: bytes, suffixes: tuple[str, ...]) -> None:
    """Replaces a file only if it is empty, ends in one of `suffixes`, or begins as `data` does.

    A link counts as the file that it leads to. Raises WrongCallError or WriteError.
    """
    target = Path(os.path.realpath(file))
    if is_yaml_name(target):
        raise WrongCallError(f"`{file}` is a name for YAML files, which no output may take; choose another")
    with as_write_error(file):
        if target.is_file() and target.suffix.lower() not in suffixes:
            with target.open("rb") as stream:
                if not data.startswith(stream.read(_OPENING_BYTES)):
                    raise WrongCallError(f"`{file}` exists and holds something else, so it is left alone")
    write_file(file, data)
