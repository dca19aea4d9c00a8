"""Makes pygame_gui managers in our look, without disturbing those of the user's own game."""

from functools import cache
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.core import BlockingThreadedResourceLoader, UIAppearanceTheme
from pygame_gui.core.utility import get_default_manager, set_default_manager

from behave_studio.overlay import theme
from behave_studio.overlay.canvas import Canvas


class Manager(UIManager):
    def __init__(self, screen: Canvas) -> None:
        self._scale = screen.scale
        # A new manager sets the language for all, and the first becomes the default for the game's controls.
        default = get_default_manager()  # type: ignore[no-untyped-call]
        language = default.get_locale() if default else "en"
        super().__init__(screen.surface.size, enable_live_theme_updates=False, starting_language=language)
        set_default_manager(default)

    def create_new_theme(self, theme_path: object = None) -> UIAppearanceTheme:
        return _theme(self._scale)


@cache
def _theme(scale: float) -> UIAppearanceTheme:
    """Shared, since loading one takes two frames."""
    pygame.font.init()
    pygame.register_quit(_theme.cache_clear)  # its fonts do not outlive pygame.quit()
    loader = BlockingThreadedResourceLoader()  # type: ignore[no-untyped-call]
    loaded = UIAppearanceTheme(loader, "en")
    loaded.load_theme(_description(scale))
    loader.start()  # type: ignore[no-untyped-call]
    loader.update()
    return loaded


def _description(scale: float) -> dict[str, Any]:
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
