"""Tells YAML files and test files by their names, in upper or lower case, and finds a designer's own."""

import os
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

_YAML_SUFFIXES = (".yaml", ".yml")
_TEST_SUFFIXES = (".test.yaml", ".test.yml")
_NOT_THE_DESIGNERS = ("node_modules", "site-packages", "__pycache__")


def is_yaml_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_YAML_SUFFIXES)


def is_test_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_TEST_SUFFIXES)


def new_test_path(folder: Path, words: str) -> Path:
    """Named after the words, with a number if that name is taken."""
    stem = re.sub(r"\W+", "-", words).strip("-_") or "kept"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.test.yaml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def yaml_files_by_stem(folder: Path) -> dict[str, Path]:
    """Sorted, and without test files. Of two files with one stem, the one that ends in `.yaml` is given."""
    files = yaml_files_in(folder)
    return {file.stem: file for file in files} | {file.stem: file for file in files if file.suffix == ".yaml"}


def yaml_files_in(folder: Path) -> list[Path]:
    """Sorted, and without test files."""
    return sorted(file for file in folder.glob("*") if is_yaml_name(file) and not is_test_name(file))


def is_own_file(file: Path, folder: Path) -> bool:
    """What is hidden or installed is not the designer's, even inside their folder."""
    return file.is_relative_to(folder) and all(map(_is_own_name, file.relative_to(folder).parts))


def own_yaml_files(folder: Path, most_folders: int | None = None) -> Iterator[Path]:
    """At any depth, sorted, and with test files."""
    for parent, folders, names in islice(os.walk(folder), most_folders):
        folders[:] = sorted(filter(_is_own_name, folders))
        yield from (Path(parent, name) for name in sorted(names) if is_yaml_name(name) and _is_own_name(name))


def _is_own_name(name: str) -> bool:
    return not name.startswith(".") and name not in _NOT_THE_DESIGNERS


def split_preset(bot: str) -> tuple[str, str | None]:
    """Splits `raider@timid` into bot and preset. An @ in a folder's or file's name is part of the path."""
    name, _, preset = bot.rpartition("@")
    is_path = Path(preset).name != preset or is_yaml_name(preset)
    return (name, preset) if name and not is_path else (bot, None)
