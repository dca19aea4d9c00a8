"""The pygame_gui controls: tabs and time buttons. They carry only our own words, never a user's."""

from functools import partial

import pygame
from pygame_gui.elements import UIButton

from behave_studio.overlay.actions.keymap import PAUSE, available
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.gui import Manager
from behave_studio.overlay.layout import PanelLayout
from behave_studio.overlay.panels.bars.tabs import ROW_HEIGHT, rows_of_tabs
from behave_studio.overlay.view_state import TUNE_TAB, ViewState

_HEIGHT, _GAP, _MARGIN = 26, 4, 8


class Controls:
    def __init__(self, state: ViewState) -> None:
        self._state = state
        self._placed: object = None
        self._manager: Manager | None = None
        self._scale = 0.0
        self._tabs: dict[str, UIButton] = {}
        self._pause: UIButton | None = None

    def handle(self, event: pygame.Event) -> bool:
        return self._manager is not None and bool(self._manager.process_events(event))

    def draw(self, screen: Canvas, layout: PanelLayout, seconds: float) -> None:
        state = self._state
        if self._manager is None or screen.scale != self._scale:
            self._manager, self._scale = Manager(screen), screen.scale
        wanted = (screen.scale, screen.surface.size, layout.tab_strip.area, layout.transport.area, state.tabs)
        if wanted != self._placed:
            self._place(self._manager, screen, layout)
            self._placed = wanted
        for title, button in self._tabs.items():
            _mark(button, title == state.tab)
        is_unsaved = state.selected is not None and state.debugger.tuning.has_unsaved(state.selected)
        self._tabs[TUNE_TAB].set_text(TUNE_TAB + "*" * is_unsaved)
        if self._pause:
            resumes = "Replay" if state.debugger.is_rewound else "Play"
            self._pause.set_text(resumes if state.is_paused else "Pause")
            _mark(self._pause, state.is_paused)
        if state.pacer.allows(self):
            self._manager.update(seconds)
        self._manager.draw_ui(screen.surface)

    def _place(self, manager: Manager, screen: Canvas, layout: PanelLayout) -> None:
        state = self._state
        manager.set_window_resolution(screen.surface.size)
        manager.clear_and_reset()  # type: ignore[no-untyped-call]
        height, gap, margin = (round(length * screen.scale) for length in (_HEIGHT, _GAP, _MARGIN))
        strip = layout.tab_strip.area
        rows = rows_of_tabs(state.tabs, screen, strip.width / screen.scale)
        for index, titles in enumerate(rows):
            widths = [screen.measure(title, theme.BODY) * screen.scale for title in titles]
            padding, left = (strip.width - margin - sum(widths)) / len(widths), strip.x + margin / 2
            middle = strip.centery + round((index - (len(rows) - 1) / 2) * ROW_HEIGHT * screen.scale)
            for title, words_width in zip(titles, widths, strict=True):
                area = pygame.Rect(left, middle - height // 2, max(8, words_width + padding), height)
                left += area.width
                self._tabs[title] = UIButton(
                    area, title, manager, object_id="#tab", command=partial(state.show_tab, title)
                )
        row = layout.transport.area
        x = row.x + margin
        for shortcut in available(state):
            for nth, words in enumerate(shortcut.buttons):
                width = round((screen.measure(words, theme.BODY) + 22) * screen.scale)
                if x + width > row.right:
                    return
                run = partial(shortcut.run, state, nth)
                button = UIButton(
                    pygame.Rect(x, row.centery - height // 2 + 1, width, height), words, manager, command=run
                )
                self._pause = button if shortcut is PAUSE else self._pause
                x += width + gap


def _mark(button: UIButton, selected: bool) -> None:
    if selected and not button.is_selected:
        button.select()  # type: ignore[no-untyped-call]
    elif button.is_selected and not selected:
        button.unselect()  # type: ignore[no-untyped-call]
