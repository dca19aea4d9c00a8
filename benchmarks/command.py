"""Runs the installed `behave-studio` as a process of its own."""

import os
import subprocess
import sysconfig
from pathlib import Path

PROGRAM = Path(sysconfig.get_path("scripts"), "behave-studio")


def behave_studio(*arguments: str, **variables: str) -> str:
    """Returns its standard output, and raises if it fails. `variables` are added to its environment."""
    return subprocess.check_output([PROGRAM, *arguments], env=os.environ | variables, text=True)
