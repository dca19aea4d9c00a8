"""Adds the project's code to the build. A symlink would not survive a clone on Windows."""

import os
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "behave_studio"
LEFT_OUT = ("__pycache__", "node_modules")


class SharedSourceHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("the headless package is a copy of the code, so install it without --editable")
        here = Path(self.root)
        # An sdist has its own copy.
        project = here if (here / PACKAGE).is_dir() else here.parents[1]
        for folder, subfolders, names in os.walk(project / PACKAGE):
            subfolders[:] = [name for name in subfolders if name not in LEFT_OUT]
            for file in (Path(folder, name) for name in names):
                build_data["force_include"][str(file)] = file.relative_to(project).as_posix()
