"""Level choice: the last screen before a match."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from behave_bomberman.levels import bundled_levels, find_level
from behave_bomberman.menus.preview import opening, preview
from behave_bomberman.menus.screen import Menus, Screen
from behave_bomberman.menus.seating import stepped
from behave_bomberman.menus.settings import FEWEST_SEATS, SIZES
from behave_bomberman.menus.sheet import Box, Sheet
from behave_bomberman.menus.stages import RANDOM, level_source, room
from behave_bomberman.menus.theme import CORNER, FAINT
from behave_bomberman.menus.widgets import Button, Chooser, Widget
from behave_bomberman.rules.level import read_level
from behave_bomberman.view.palette import ACCENT, DIM_TEXT, INK, TEXT
from behave_studio.language.source import Source

_ACROSS = 3
_SECONDS_A_RANDOM_BOARD = 1.5


class LevelTile(Button):
    def __init__(self, name: str, box: Box, press: Callable[[], object], seats: int, *, chosen: bool) -> None:
        self._room = room(name)
        super().__init__(name, box, press, primary=chosen, enabled=seats <= self._room)
        self._source = find_level(name, FEWEST_SEATS)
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
        colour = FAINT if not self.enabled else INK if self._primary else TEXT
        sheet.text(read_level(self._source).name, 18, colour, center=(x + width / 2, y + height - 18))


class LevelScreen(Screen):
    title = "Choose a level"
    first_focus = "Start"

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._match = match = menus.settings.match
        self._seats = len(match.seats)
        rooms = {name: room(name) for name in bundled_levels()}
        self._levels = sorted(rooms, key=lambda name: (name == RANDOM, rooms[name]))
        if rooms.get(match.level, 0) < self._seats:
            match.level = Path(find_level(None, self._seats).path).stem
        self._source: Source = level_source(match)

    def build(self) -> Sequence[Widget]:
        match = self._match
        self._source = level_source(match)
        tiles = [
            LevelTile(
                name, _place(index), partial(self._choose, name), self._seats, chosen=name == match.level
            )
            for index, name in enumerate(self._levels)
        ]
        x, y, width, _ = _place(len(tiles))
        return [
            *tiles,
            Chooser(
                "size",
                (x, y + 62, width, 42),
                match.size.title(),
                self._step_size,
                hint="The size of the random level",
            ),
            Button("Back", (48, 630, 150, 50), self.back),
            Button("Start", (1012, 630, 220, 50), self.menus.play, primary=True),
        ]

    def draw(self, sheet: Sheet) -> None:
        source, seats = self._source, self._seats
        seed = int(self.menus.seconds / _SECONDS_A_RANDOM_BOARD) if self._match.level == RANDOM else 0
        level, rows = read_level(source), opening(source, seats, seed).rows
        sheet.panel((626, 104, 606, 506))
        sheet.picture(preview(source, seats, seed, (sheet.pixels(574), sheet.pixels(408))), center=(929, 324))
        sheet.text(level.name, 26, ACCENT, midleft=(650, 554))
        sheet.text(f"{len(rows[0])} \N{MULTIPLICATION SIGN} {len(rows)}", 18, DIM_TEXT, midright=(1208, 556))
        sheet.text(level.description, 16, bold=False, width=560, midleft=(650, 585))
        x, y, width, _ = _place(len(self._levels))
        sheet.text("RANDOM SIZE", 13, DIM_TEXT, center=(x + width / 2, y + 44))

    def _choose(self, name: str) -> None:
        self._match.level = name
        self.menus.refresh()

    def _step_size(self, step: int) -> None:
        self._match.size = stepped(SIZES, self._match.size, step)
        self._choose(RANDOM)


def _place(index: int) -> Box:
    return 48 + 192 * (index % _ACROSS), 104 + 173 * (index // _ACROSS), 178, 160
