"""pygame_gui in the game's colours."""

from typing import Any

from pygame_gui import UIManager

from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.view.palette import ACCENT, BACKGROUND, CARD, LINE, PANEL, TEXT, Colour, lighter, mix
from behave_studio.plugin import gui_manager

CORNER = 10


def new_manager(sheet: Sheet) -> UIManager:
    return gui_manager(sheet.surface.size, _theme(sheet))


def _theme(sheet: Sheet) -> dict[str, Any]:
    shape = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(sheet.pixels(CORNER)),
        "border_width": "0",
        "shadow_width": "0",
    }
    font = {
        "name": "menus",
        "size": str(sheet.pixels(18)),
        "regular_resource": {"package": "pygame_gui.data", "resource": "NotoSans-Bold.ttf"},
    }
    entry = {"dark_bg": BACKGROUND, "normal_text": TEXT, "text_cursor": ACCENT, "selected_bg": LINE}
    return {
        "button": {"misc": shape, "colours": _button(mix(CARD, LINE, 0.6))},
        "#primary": {"misc": shape, "colours": _button(ACCENT)},
        "text_entry_line": {
            "misc": shape | {"padding": f"{sheet.pixels(8)},0"},
            "font": font,
            "colours": entry,
        },
    }


def _button(fill: Colour) -> dict[str, Colour]:
    return {
        "normal_bg": fill,
        "hovered_bg": lighter(fill, 0.1),
        "active_bg": lighter(fill, 0.2),
        "disabled_bg": mix(PANEL, CARD, 0.7),
    }
