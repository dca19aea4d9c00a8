"""Level choice: the last screen before a match."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from behave_bomberman.levels import bundled_levels, find_level, room
from behave_bomberman.menus.choices.levels import RANDOM, level_files, level_source
from behave_bomberman.menus.choices.seats import stepped
from behave_bomberman.menus.screens.error import ErrorScreen, causes_of
from behave_bomberman.menus.screens.level_preview import opening, preview
from behave_bomberman.menus.settings import SIZES
from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import Box, Sheet
from behave_bomberman.menus.toolkit.theme import CORNER
from behave_bomberman.menus.toolkit.widgets import Button, Stepper, Widget
from behave_bomberman.rules.board_text import FEWEST_SEATS
from behave_bomberman.rules.level import read_level
from behave_bomberman.view.palette import ACCENT, ALARM, DIM_TEXT, FAINT_TEXT, INK, TEXT
from behave_studio import BehaviourError
from behave_studio.plugin import Source

_ACROSS = 3
_PAGE = 8
"""Levels on a page. The ninth place holds the random level's size."""
_SECONDS_A_RANDOM_BOARD = 1.5


class LevelTile(Button):
    def __init__(
        self, name: str, source: Source, box: Box, press: Callable[[], object], seats: int, *, chosen: bool
    ) -> None:
        self._room = room(source)
        super().__init__(_title(source), box, press, name=name, primary=chosen, enabled=seats <= self._room)
        self._source = source
        self._seats = min(seats, self._room)

    def draw(self, sheet: Sheet) -> None:
        x, y, width, height = self.box
        window = (x + 6, y + 6, width - 12, height - 42)
        sheet.panel(window, INK, INK, CORNER - 4)
        picture = preview(self._source, self._seats, 0, sheet.rect(window).size)
        middle = (x + width / 2, y + height / 2 - 15)
        if not self.enabled or self.name == RANDOM:
            picture = picture.copy()
            picture.fill((80, 80, 100), special_flags=pygame.BLEND_RGB_MULT)
        sheet.picture(picture, center=middle)
        if not self.enabled:
            sheet.text(f"Up to {self._room} players", 14, center=middle)
        elif self.name == RANDOM:
            sheet.text("?", 84, ACCENT, center=middle)
        colour = FAINT_TEXT if not self.enabled else INK if self._primary else TEXT
        sheet.text(self.words, 18, colour, width=width - 16, center=(x + width / 2, y + height - 18))


class BrokenTile(Button):
    def draw(self, sheet: Sheet) -> None:
        x, y, width, height = self.box
        sheet.text("Has mistakes", 18, ALARM, center=(x + width / 2, y + height / 2 - 15))
        sheet.text(self.words, 18, width=width - 16, center=(x + width / 2, y + height - 18))


class LevelScreen(Screen):
    title = "Choose a level"
    first_focus = "Start"

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._match = match = menus.settings.match
        self._seats = len(match.seats)
        bundled = {name: find_level(name, FEWEST_SEATS) for name in bundled_levels()}
        self._levels: dict[str, Source | BehaviourError] = {
            name: bundled[name] for name in sorted(bundled, key=lambda n: (n == RANDOM, room(bundled[n])))
        }
        for file in level_files():
            try:
                self._levels[file] = find_level(file, FEWEST_SEATS)
            except BehaviourError as error:
                self._levels[file] = error
        remembered = self._levels.get(match.level)
        if not isinstance(remembered, Source) or room(remembered) < self._seats:
            match.level = Path(find_level(None, self._seats).path).stem
        self._page = list(self._levels).index(match.level) // _PAGE
        self._pages = math.ceil(len(self._levels) / _PAGE)

    def build(self) -> Sequence[Widget]:
        match = self._match
        chosen = level_source(match) if match.level == RANDOM else self._levels[match.level]
        assert isinstance(chosen, Source)
        self._source = chosen
        shown = list(self._levels)[self._page * _PAGE :][:_PAGE]
        x, y, width, _ = _place(_PAGE)
        size_hint = "The size of the random level"
        widgets = [
            *(self._tile(name, _place(index)) for index, name in enumerate(shown)),
            Stepper("size", (x, y + 62, width, 42), match.size.title(), self._step_size, hint=size_hint),
            Button("Back", (48, 630, 150, 50), self.back),
        ]
        if self._pages > 1:
            words = f"Page {self._page + 1} of {self._pages}"
            widgets.append(Stepper("page", (350, 630, 260, 50), words, self._turn))
        return [*widgets, Button("Start", (1012, 630, 220, 50), self.menus.play, primary=True)]

    def draw(self, sheet: Sheet) -> None:
        source, seats = self._source, self._seats
        seed = int(self.menus.seconds / _SECONDS_A_RANDOM_BOARD) if self._match.level == RANDOM else 0
        level, rows = read_level(source), opening(source, seats, seed).rows
        sheet.panel((626, 104, 606, 506))
        sheet.picture(preview(source, seats, seed, (sheet.pixels(574), sheet.pixels(408))), center=(929, 324))
        sheet.text(_title(source), 26, ACCENT, width=460, midleft=(650, 554))
        sheet.text(f"{len(rows[0])} \N{MULTIPLICATION SIGN} {len(rows)}", 18, DIM_TEXT, midright=(1208, 556))
        sheet.text(level.description, 16, bold=False, width=560, midleft=(650, 585))
        x, y, width, _ = _place(_PAGE)
        sheet.text("RANDOM SIZE", 13, DIM_TEXT, center=(x + width / 2, y + 44))

    def _tile(self, name: str, box: Box) -> Widget:
        level = self._levels[name]
        if isinstance(level, Source):
            choose = partial(self._choose, name)
            return LevelTile(name, level, box, choose, self._seats, chosen=name == self._match.level)
        error_screen = ErrorScreen(self.menus, "This level has mistakes", causes_of(level))
        return BrokenTile(Path(name).name, box, partial(self.menus.open, error_screen), name=name)

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % self._pages
        self.menus.refresh()

    def _choose(self, name: str) -> None:
        self._match.level = name
        self.menus.refresh()

    def _step_size(self, step: int) -> None:
        self._match.size = stepped(SIZES, self._match.size, step)
        self._choose(RANDOM)


def _title(level: Source) -> str:
    return read_level(level).name or Path(level.path).stem


def _place(index: int) -> Box:
    return 48 + 192 * (index % _ACROSS), 104 + 173 * (index // _ACROSS), 178, 160
