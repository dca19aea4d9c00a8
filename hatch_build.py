"""Builds the Studio's page into the wheel."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

page_build = runpy.run_path(str(Path(__file__).parent / "behave_studio" / "studio" / "page_build.py"))


class PageHook(BuildHookInterface):
    def dependencies(self):
        return page_build["build_requirements"]()

    def initialize(self, version, build_data):
        if version != "editable":  # there, `behave-studio studio` builds it when it is first wanted
            build_data["force_include"].update(page_build["files_for_wheel"](self.app.display_warning))
