"""What a host needs so that `behave-studio` can play, test and debug its game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from behave_studio.installation import require_drawing
from behave_studio.language.data import DataModel, Seconds
from behave_studio.language.source import Source
from behave_studio.match.game import (
    Actor,
    Death,
    Game,
    Happening,
    Mistake,
    Outlook,
    PositionError,
    Result,
    Setup,
    Turn,
    View,
    World,
    WrongCallError,
)
from behave_studio.match.game_files import find_file, read_file, read_position

if TYPE_CHECKING:
    from behave_studio.fonts import font_file
    from behave_studio.match.lasting_memory import carry_memory
    from behave_studio.overlay.drawing.gui import gui_manager
    from behave_studio.overlay.drawing.theme import COLOURS
    from behave_studio.overlay.keyboard.layout import key_name, key_position
    from behave_studio.overlay.window.display import open_window
    from behave_studio.plugin.menus import load_bot, presets_of, write_file
    from behave_studio.plugin.window import MatchWindow, debugger_keys

__all__ = [
    "COLOURS",
    "Actor",
    "DataModel",
    "Death",
    "Game",
    "Happening",
    "MatchWindow",
    "Mistake",
    "Outlook",
    "PositionError",
    "Result",
    "Seconds",
    "Setup",
    "Source",
    "Turn",
    "View",
    "World",
    "WrongCallError",
    "carry_memory",
    "debugger_keys",
    "find_file",
    "font_file",
    "gui_manager",
    "key_name",
    "key_position",
    "load_bot",
    "open_window",
    "presets_of",
    "read_file",
    "read_position",
    "write_file",
]

# Imported on first use, so that checking a file loads neither pygame nor the runtime.
_HOMES = {
    "COLOURS": "behave_studio.overlay.drawing.theme",
    "MatchWindow": "behave_studio.plugin.window",
    "carry_memory": "behave_studio.match.lasting_memory",
    "debugger_keys": "behave_studio.plugin.window",
    "font_file": "behave_studio.fonts",
    "gui_manager": "behave_studio.overlay.drawing.gui",
    "key_name": "behave_studio.overlay.keyboard.layout",
    "key_position": "behave_studio.overlay.keyboard.layout",
    "load_bot": "behave_studio.plugin.menus",
    "open_window": "behave_studio.overlay.window.display",
    "presets_of": "behave_studio.plugin.menus",
    "write_file": "behave_studio.plugin.menus",
}
_WORK_HEADLESS = ("COLOURS", "carry_memory", "load_bot", "presets_of", "write_file")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'behave_studio.plugin' has no attribute {name!r}")
        if name not in _WORK_HEADLESS:
            require_drawing(f"`plugin.{name}`")
        return getattr(import_module(_HOMES[name]), name)
