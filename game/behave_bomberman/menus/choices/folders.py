"""The user's files, as the menus list them."""

import re
from contextlib import suppress
from pathlib import Path

from behave_bomberman.mind.words import BUNDLED_BOTS
from behave_studio import BehaviourError
from behave_studio.plugin import WrongCallError, find_file

_YAML_BUT_NOT_A_TEST = re.compile(r"(?<!\.test)\.ya?ml$", re.IGNORECASE)


def listing(folder: Path) -> list[Path]:
    """Its folders, then the YAML files that are not tests. Nothing hidden, and nothing if unreadable."""
    with suppress(OSError):
        shown = sorted(path for path in folder.iterdir() if path.name[0] != "." and path.name.isprintable())
        files = [path for path in shown if _YAML_BUT_NOT_A_TEST.search(path.name)]
        return [*filter(Path.is_dir, shown), *filter(Path.is_file, files)]
    return []


def files_nearby(pattern: re.Pattern[str]) -> list[str]:
    """The current folder's files whose text matches. They are not parsed, so broken ones are found too."""
    found = []
    for path in listing(Path().absolute()):
        with suppress(BehaviourError, WrongCallError):
            # `find_file` takes an absolute path as it is, whatever the folder of bundled files.
            if pattern.search(find_file(str(path), BUNDLED_BOTS, "file").text):
                found.append(str(path))
    return found
