"""The table of edits. Each is a function whose keyword arguments are the edit's fields."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import Field

from behave_studio.language.yaml.editable.tree import KeyPath, YamlEntry

KeyPaths = Annotated[list[KeyPath], Field(min_length=1)]
Edit = Callable[..., YamlEntry | None]
"""Changes the file that it is given, and returns what to select."""
_Edit = TypeVar("_Edit", bound=Edit)

EDITS: dict[str, Edit] = {}


def edit(name: str) -> Callable[[_Edit], _Edit]:
    def register(function: _Edit) -> _Edit:
        EDITS[name] = function
        return function

    return register
