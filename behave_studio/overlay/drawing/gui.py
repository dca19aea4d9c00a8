"""Makes pygame_gui managers, without disturbing those of the user's own game."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.core import BlockingThreadedResourceLoader, UIAppearanceTheme
from pygame_gui.core.utility import get_default_manager, set_default_manager

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas


def gui_manager(size: tuple[int, int], theme: Mapping[str, Any]) -> UIManager:
    """`theme` is in pygame_gui's format, but with each colour as an (r, g, b) tuple."""
    return _ThemedManager(size, theme)


class _ThemedManager(UIManager):
    def __init__(self, size: tuple[int, int], description: Mapping[str, Any]) -> None:
        self._theme_json = json.dumps(dict(description))
        # A new manager sets the language of all managers, and the first one becomes the default.
        default = get_default_manager()  # type: ignore[no-untyped-call]
        language = default.get_locale() if default else "en"
        super().__init__(size, enable_live_theme_updates=False, starting_language=language)
        set_default_manager(default)

    def create_new_theme(self, theme_path: object = None) -> UIAppearanceTheme:
        return _load_theme(self._theme_json)


class Manager(_ThemedManager):
    """In the overlay's look."""

    def __init__(self, screen: Canvas) -> None:
        super().__init__(screen.surface.size, _overlay_theme(screen.scale))


@lru_cache(maxsize=16)
def _load_theme(theme_json: str) -> UIAppearanceTheme:
    """Cached, since loading one takes two frames."""
    description = json.loads(theme_json)
    for block in description.values():
        for name, colour in block.get("colours", {}).items():
            block["colours"][name] = "#{:02x}{:02x}{:02x}".format(*colour)
    pygame.font.init()
    pygame.register_quit(_load_theme.cache_clear)  # its fonts do not outlive pygame.quit()
    loader = BlockingThreadedResourceLoader()  # type: ignore[no-untyped-call]
    loaded = UIAppearanceTheme(loader, "en")
    loaded.load_theme(description)
    loader.start()  # type: ignore[no-untyped-call]
    loader.update()
    return loaded


def _overlay_theme(scale: float) -> dict[str, Any]:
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
    button = dict(
        **lit,
        normal_bg=theme.RAISED,
        normal_text=theme.TEXT,
        selected_bg=theme.ACCENT,
        selected_text=theme.BACKGROUND,
    )
    tab = dict(
        **lit,
        normal_bg=theme.PANEL,
        normal_text=theme.DIM,
        selected_bg=theme.RAISED,
        selected_text=theme.ACCENT,
    )
    field = {
        "dark_bg": theme.BACKGROUND,
        "normal_text": theme.TEXT,
        "text_cursor": theme.ACCENT,
        "selected_bg": theme.mix(theme.BACKGROUND, theme.INFO, 0.45),
        "selected_text": theme.TEXT,
    }
    return {
        "button": plain | {"colours": button},
        "#tab": plain | {"colours": tab},
        "text_entry_line": {"font": font, "misc": shape | {"padding": "6,2"}, "colours": field},
    }
