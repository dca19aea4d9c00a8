"""Expands a command line's files and folders into files."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from behave_studio.file_names import is_test_name, is_yaml_name, own_yaml_files
from behave_studio.match.game import WrongCallError


def yaml_files(paths: Sequence[Path]) -> list[Path]:
    return _files(paths, is_yaml_name, "YAML file")


def scenario_files(paths: Sequence[Path]) -> list[Path]:
    return _files(paths, is_test_name, "*.test.yaml file")


def _files(paths: Sequence[Path], fits: Callable[[Path], bool], wanted: str) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if not os.path.lexists(path):
            raise WrongCallError(f"there is no file or folder called `{path}`")
        files += filter(fits, own_yaml_files(path)) if path.is_dir() else [path]
    if not files:
        raise WrongCallError(f"there is no {wanted} in {', '.join(f'`{path}`' for path in paths)}")
    return list(dict.fromkeys(Path(os.path.realpath(file)) for file in files))
