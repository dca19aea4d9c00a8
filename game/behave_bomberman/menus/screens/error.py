"""Tells the user what has gone wrong, and lets them go on."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import WIDTH, Sheet
from behave_bomberman.menus.toolkit.widgets import Button, Widget
from behave_bomberman.view.palette import ALARM
from behave_studio import BehaviourError

_LINE_LENGTH, _MOST_LINES, _PITCH = 78, 14, 28


def causes_of(error: BehaviourError) -> list[str]:
    return [f"{Path(found.file).name}:{found.line} {found.message}" for found in error.diagnostics]


class ErrorScreen(Screen):
    def __init__(self, menus: Menus, heading: str, paragraphs: Sequence[str]) -> None:
        super().__init__(menus)
        self.heading = heading
        lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, _LINE_LENGTH)]
        self.lines = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]
        self._height = 190 + _PITCH * len(self.lines)
        self._top = 350 - self._height / 2

    def build(self) -> Sequence[Widget]:
        return [
            Button("OK", (WIDTH / 2 - 100, self._top + self._height - 78, 200, 50), self.back, primary=True)
        ]

    def draw(self, sheet: Sheet) -> None:
        sheet.panel((210, self._top, 860, self._height), edge=ALARM)
        sheet.text(self.heading, 28, midleft=(250, self._top + 48))
        for row, line in enumerate(self.lines):
            sheet.text(line, 18, bold=False, width=780, midleft=(250, self._top + 98 + row * _PITCH))
