"""Adds the project's code to the build. A symlink would not survive a clone on Windows."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "behave_studio"


class SharedSourceHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("the headless package is a copy of the code, so install it without --editable")
        here = Path(self.root)
        # An sdist has its own copy.
        project = here if (here / PACKAGE).is_dir() else here.parents[1]
        build_data["force_include"][str(project / PACKAGE)] = PACKAGE
