"""The user's files, as the menus list them."""

import re
from contextlib import suppress
from pathlib import Path

from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.storage.reading import read_source

_SUFFIXES = (".yaml", ".yml")


def listing(folder: Path) -> list[Path]:
    """Its folders, then the YAML files that are not tests. Nothing hidden, and nothing if unreadable."""
    with suppress(OSError):
        shown = sorted(path for path in folder.iterdir() if path.name[0] != "." and path.name.isprintable())
        files = [path for path in shown if path.suffix in _SUFFIXES and not path.stem.endswith(".test")]
        return [*filter(Path.is_dir, shown), *filter(Path.is_file, files)]
    return []


def files_nearby(sign: re.Pattern[str]) -> list[str]:
    """Those in the current folder that match. Not parsed, so that one with a slip in its YAML is found."""
    found = []
    for path in listing(Path().absolute()):
        with suppress(BehaviourError):
            if sign.search(read_source(path).text):
                found.append(str(path))
    return found
