"""The pygame_gui controls: tabs and time buttons. They carry only our own words, never a user's."""

from functools import partial
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.core.utility import get_default_manager, set_default_manager
from pygame_gui.elements import UIButton

from behave_studio.debugger import theme
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.commands import PAUSE, available
from behave_studio.debugger.layout import Layout
from behave_studio.debugger.state import DebuggerState

_HEIGHT, _GAP, _MARGIN = 26, 4, 8


class Controls:
    def __init__(self, state: DebuggerState) -> None:
        self._state = state
        self._placed: object = None
        self._manager: UIManager | None = None
        self._scale = 0.0
        self._tabs: dict[str, UIButton] = {}
        self._pause: UIButton | None = None

    def handle(self, event: pygame.Event) -> bool:
        return self._manager is not None and bool(self._manager.process_events(event))

    def draw(self, screen: Canvas, layout: Layout, seconds: float) -> None:
        state = self._state
        if self._manager is None or screen.scale != self._scale:
            self._manager, self._scale = new_manager(screen), screen.scale
        wanted = (screen.scale, screen.surface.size, layout.tab_strip.area, layout.transport.area)
        if wanted != self._placed:
            self._place(self._manager, screen, layout)
            self._placed = wanted
        for title, button in self._tabs.items():
            _mark(button, title == state.tab)
        if self._pause:
            self._pause.set_text("Play" if state.playback.paused else "Pause")
            _mark(self._pause, state.playback.paused)
        if state.pacer.allows(self):
            self._manager.update(seconds)
        self._manager.draw_ui(screen.surface)

    def _place(self, manager: UIManager, screen: Canvas, layout: Layout) -> None:
        state = self._state
        manager.set_window_resolution(screen.surface.size)
        manager.clear_and_reset()  # type: ignore[no-untyped-call]
        height, gap, margin = (round(length * screen.scale) for length in (_HEIGHT, _GAP, _MARGIN))
        strip = layout.tab_strip.area
        widths = [screen.measure(title, theme.BODY) * screen.scale for title in state.tabs]
        padding, left = (strip.width - margin - sum(widths)) / len(widths), strip.x + margin / 2
        for title, words_width in zip(state.tabs, widths, strict=True):
            area = pygame.Rect(left, strip.centery - height // 2, max(8, words_width + padding), height)
            left += area.width
            self._tabs[title] = UIButton(
                area, title, manager, object_id="#tab", command=partial(state.show_tab, title)
            )
        row = layout.transport.area
        x = row.x + margin
        for command in available(state):
            for nth, words in enumerate(command.buttons):
                width = round((screen.measure(words, theme.BODY) + 22) * screen.scale)
                run = partial(command.run, state, nth)
                button = UIButton(
                    pygame.Rect(x, row.centery - height // 2 + 1, width, height), words, manager, command=run
                )
                self._pause = button if command is PAUSE else self._pause
                x += width + gap


def _mark(button: UIButton, selected: bool) -> None:
    if selected and not button.is_selected:
        button.select()  # type: ignore[no-untyped-call]
    elif button.is_selected and not selected:
        button.unselect()  # type: ignore[no-untyped-call]


def new_manager(screen: Canvas) -> UIManager:
    # The first manager makes itself the default, which would capture the controls of the user's own game.
    default = get_default_manager()  # type: ignore[no-untyped-call]
    manager = UIManager(screen.surface.size, _gui_theme(screen.scale), enable_live_theme_updates=False)
    set_default_manager(default)
    return manager


def _gui_theme(scale: float) -> dict[str, Any]:
    def colours(**named: theme.Colour) -> dict[str, str]:
        return {name: "#{:02x}{:02x}{:02x}".format(*colour) for name, colour in named.items()}

    font = {
        "name": "studio",
        "size": str(round(theme.BODY.size * scale)),
        "regular_resource": {"package": "pygame_gui.data", "resource": theme.BODY.file},
    }
    shape = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": "5",
        "border_width": "0",
        "shadow_width": "0",
    }
    plain = {"font": font, "misc": shape | {"text_horiz_alignment_padding": "0"}}
    lit = {
        "hovered_bg": theme.LINE,
        "active_bg": theme.LINE,
        "hovered_text": theme.TEXT,
        "active_text": theme.TEXT,
    }
    button = colours(
        **lit,
        normal_bg=theme.RAISED,
        normal_text=theme.TEXT,
        selected_bg=theme.ACCENT,
        selected_text=theme.BACKGROUND,
    )
    tab = colours(
        **lit,
        normal_bg=theme.PANEL,
        normal_text=theme.DIM,
        selected_bg=theme.RAISED,
        selected_text=theme.ACCENT,
    )
    field = colours(
        dark_bg=theme.BACKGROUND,
        normal_text=theme.TEXT,
        text_cursor=theme.ACCENT,
        selected_bg=theme.mix(theme.BACKGROUND, theme.INFO, 0.45),
        selected_text=theme.TEXT,
    )
    return {
        "button": plain | {"colours": button},
        "#tab": plain | {"colours": tab},
        "text_entry_line": {"font": font, "misc": shape | {"padding": "6,2"}, "colours": field},
    }
