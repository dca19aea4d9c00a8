"""The keys: all of them on a tab, and the main ones in a strip that is always in view."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from pygame import Vector2

from behave_studio.overlay.actions.keymap import available
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.keyboard.shortcut_keys import local_cap
from behave_studio.overlay.panels.base import BasePanel, ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_ROW, _HEADING = 20, 22


class KeysPanel(ScrollingPanel):
    def depends_on(self, state: ViewState) -> object:
        return None  # a change of layout raises `revision`

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        groups: list[tuple[str, Sequence[tuple[str, str]]]] = list(state.game_keys)
        for group, shortcuts in groupby(available(state), lambda shortcut: shortcut.group):
            groups.append((group, [(local_cap(each.cap), each.description) for each in shortcuts]))
        drag = "Pan; rewind the timeline" if state.history else "Pan"
        mouse = (("Click", "Choose a bot or a row"), ("Drag", drag), ("Wheel", "Scroll or zoom"))
        groups.append(("Mouse", mouse))
        width, y = canvas.width / self.viewport.zoom, 0.0
        height = sum(_HEADING + _ROW * ceil(len(keys) / 2) for _, keys in groups)
        view = self.scrolled(canvas, Vector2(width, height + 8))
        column = (width - 16) / 2
        for heading, keys in groups:
            view.text(heading.upper(), (12, y + 13), theme.CAPTION, theme.DIM, width - 24)
            y += _HEADING
            for index, (key, description) in enumerate(keys):
                x, middle = 12 + index % 2 * column, y + (index // 2 + 0.5) * _ROW
                indent = max(52, view.keycap(key, (x, middle)) + 8)
                view.text(description, (x + indent, middle), theme.SMALL, room=column - indent - 6)
            y += _ROW * ceil(len(keys) / 2)


class HintsPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        return 28

    def depends_on(self, state: ViewState) -> object:
        return None  # a change of layout raises `revision`

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        own = [(local_cap(shortcut.cap), shortcut.hint) for shortcut in available(state) if shortcut.hint]
        hints = [*(state.game_keys[0][1] if state.game_keys else ()), *own]
        # The last hint leads to the full list, so it is the one that always stays.
        while len(hints) > 1 and sum(_width(canvas, *hint) for hint in hints) > canvas.width:
            del hints[-2]
        x = 10.0
        for key, words in hints:
            canvas.text(words, (x + canvas.keycap(key, (x, 12)) + 5, 12), theme.SMALL, theme.DIM)
            x += _width(canvas, key, words)


def _width(canvas: Canvas, key: str, words: str) -> float:
    return canvas.keycap_width(key) + canvas.measure(words, theme.SMALL) + 18
