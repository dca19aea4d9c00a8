"""What a host needs so that `behave-studio` can play, test and debug its game."""

from behave_studio.language.data import DataModel, Seconds
from behave_studio.language.source import Source
from behave_studio.match.game import (
    Actor,
    Game,
    Happening,
    Mistake,
    PositionError,
    Result,
    Setup,
    Turn,
    View,
    World,
    WrongCallError,
)
from behave_studio.match.game_files import find_file, read_file, read_position

__all__ = [
    "Actor",
    "DataModel",
    "Game",
    "Happening",
    "Mistake",
    "PositionError",
    "Result",
    "Seconds",
    "Setup",
    "Source",
    "Turn",
    "View",
    "World",
    "WrongCallError",
    "find_file",
    "read_file",
    "read_position",
]
