"""Adds the project's code, and the Studio's page, to the build. A symlink would not survive on Windows."""

import os
import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "behave_studio"
LEFT_OUT = ("__pycache__", "node_modules", "dist")

HERE = Path(__file__).resolve().parent
PROJECT = HERE if (HERE / PACKAGE).is_dir() else HERE.parents[1]  # an sdist has its own copy
page_build = runpy.run_path(str(PROJECT / PACKAGE / "studio" / "page_build.py"))


class SharedSourceHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return page_build["build_requirements"]() if self.target_name == "wheel" else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("the headless package is a copy of the code, so install it without --editable")
        left_out = LEFT_OUT
        if self.target_name == "wheel":
            build_data["force_include"].update(page_build["files_for_wheel"](self.app.display_warning))
            left_out += (page_build["SOURCE"].name,)
        for folder, subfolders, names in os.walk(PROJECT / PACKAGE):
            subfolders[:] = [name for name in subfolders if name not in left_out]
            for file in (Path(folder, name) for name in names):
                build_data["force_include"][str(file)] = file.relative_to(PROJECT).as_posix()
