"""Picking a behaviour file, with the same controls as any other screen."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from behave_bomberman.menus.choices.folders import listing
from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.menus.toolkit.widgets import Button, Stepper, Widget
from behave_bomberman.view.palette import DIM_TEXT

_COLUMNS, _ROWS = 3, 8
_PAGE = _COLUMNS * _ROWS
_PATH_SHOWN = 70


class FilePicker(Screen):
    title = "Pick a behaviour file"

    def __init__(self, menus: Menus, pick: Callable[[Path], object]) -> None:
        super().__init__(menus)
        self._pick = pick
        self._folder = Path().absolute()
        self._entries = listing(self._folder)
        self._page = 0

    def build(self) -> Sequence[Widget]:
        widgets: list[Widget] = []
        for index, path in enumerate(self._entries[self._page * _PAGE :][:_PAGE]):
            box = (72 + 384 * (index // _ROWS), 184 + 52 * (index % _ROWS), 368, 42)
            widgets.append(Button(path.name + "/" * path.is_dir(), box, partial(self._choose, path)))
        parent = self._folder.parent
        widgets += [
            Button("Up", (72, 122, 100, 42), partial(self._choose, parent), enabled=parent != self._folder),
            Button("Back", (48, 630, 150, 50), self.back),
        ]
        if self._pages > 1:
            widgets.append(
                Stepper("page", (510, 630, 260, 50), f"Page {self._page + 1} of {self._pages}", self._turn)
            )
        return widgets

    def draw(self, sheet: Sheet) -> None:
        sheet.panel((48, 104, 1184, 506))
        folder = str(self._folder)
        shown = folder if len(folder) <= _PATH_SHOWN else "…" + folder[-_PATH_SHOWN:]
        sheet.text(shown, 18, DIM_TEXT, bold=False, width=1010, midleft=(192, 143))
        if not self._entries:
            sheet.text("No folders or YAML files here", 20, DIM_TEXT, center=(640, 370))

    @property
    def _pages(self) -> int:
        return math.ceil(len(self._entries) / _PAGE)

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % self._pages
        self.menus.refresh()

    def _choose(self, path: Path) -> None:
        if path.is_dir():
            self._folder, self._entries, self._page = path, listing(path), 0
            self.menus.refresh()
        else:
            self.back()
            self._pick(path)
