"""Expands a command line's files and folders into files."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from behave_studio.file_names import is_test_name, is_yaml_name
from behave_studio.match.game import WrongCallError


def yaml_files(paths: Sequence[Path]) -> list[Path]:
    return _files(paths, is_yaml_name, "YAML file")


def scenario_files(paths: Sequence[Path]) -> list[Path]:
    return _files(paths, is_test_name, "*.test.yaml file")


def _files(paths: Sequence[Path], fits: Callable[[str], bool], wanted: str) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if not os.path.lexists(path):
            raise WrongCallError(f"there is no file or folder called `{path}`")
        files += _files_below(path, fits) if path.is_dir() else [path]
    if not files:
        raise WrongCallError(f"there is no {wanted} in {', '.join(f'`{path}`' for path in paths)}")
    return list(dict.fromkeys(Path(os.path.realpath(file)) for file in files))


def _files_below(folder: Path, fits: Callable[[str], bool]) -> Iterator[Path]:
    """Skips what is hidden, such as `.github` and `.venv`."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        shown = (name for name in sorted(names) if not name.startswith("."))
        yield from (Path(parent, name) for name in shown if fits(name))
