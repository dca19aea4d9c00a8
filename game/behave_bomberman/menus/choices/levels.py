"""The user's levels, and the level that the menus' choice stands for."""

import json
import re

from behave_bomberman.levels import find_level
from behave_bomberman.menus.choices.folders import files_nearby
from behave_bomberman.menus.settings import MatchChoice, Size
from behave_bomberman.rules.level import read_level
from behave_studio.plugin import Source

RANDOM = "random"
SIDES: dict[Size, tuple[int, int]] = {"small": (11, 11), "medium": (15, 13), "large": (19, 15)}
_HAS_BOARD = re.compile(r"^(board|random)\s*:", re.MULTILINE)


def level_files() -> list[str]:
    """The user's own, in the current folder."""
    return files_nearby(_HAS_BOARD)


def level_source(choice: MatchChoice) -> Source:
    """Raises WrongCallError or BehaviourError if the level is gone, or too small for the seats."""
    source = find_level(choice.level, len(choice.seats))
    if choice.level != RANDOM:
        return source
    level = read_level(source).model_dump(exclude_unset=True)
    level["random"]["width"], level["random"]["height"] = SIDES[choice.size]
    return Source(source.path, json.dumps(level))
