"""A recording may come from anyone, and it names the files that the debugger is asked to open."""

import os
import re
from pathlib import Path

from behave_studio.file_names import is_yaml_name
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.storage.reading import read_source

_NETWORK_PATH = re.compile(r"[\\/][\\/?]")
# Looked for in the text, since a file with mistakes in it must still open.
_BEHAVIOUR_KEY = re.compile(
    r"""(^|[{,] *)["']?(tree|machine|extends|use|trees|params|presets|memory|terms|maps)["']? *:""",
    re.MULTILINE,
)


def is_behaviour_file(file: str) -> bool:
    """Whether it is a YAML file on this computer that has one of a behaviour's sections."""
    # Windows logs in to a server as soon as it is asked about a file there.
    if _NETWORK_PATH.match(file) or not (Path(file).is_absolute() and is_yaml_name(file)):
        return False
    try:
        real = Path(os.path.realpath(file))
        return is_yaml_name(real) and bool(_BEHAVIOUR_KEY.search(read_source(real).text))
    except (BehaviourError, ValueError):  # ValueError: a NUL in the name
        return False
