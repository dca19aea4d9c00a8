"""Host: everything that one game lets its behaviours sense and do."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from behave_studio.signatures import check_grid, read_action, read_layer, read_parameter, read_sense
from behave_studio.spatial.grid import Grid, Layer, Tile
from behave_studio.vocabulary import Type, Word

Function = TypeVar("Function", bound=Callable[..., Any])
LayerFunction = TypeVar("LayerFunction", bound=Callable[[Any], Layer])
GridFunction = TypeVar("GridFunction", bound=Callable[[Any], tuple[Grid, Tile]])


class Host:
    """A game's senses, actions, events and map layers.

    A host that `behave-studio` can play also gives `behaviours`, the folder of its bundled bots, and
    `game`, the `module:attribute` of a class that follows the Game protocol, imported when first needed.
    """

    def __init__(
        self, name: str, *, behaviours: str | PathLike[str] | None = None, game: str | None = None
    ) -> None:
        self.name = name
        self.behaviours = None if behaviours is None else Path(behaviours)
        self.game = game
        self.senses: dict[str, Word] = {}
        self.actions: dict[str, Word] = {}
        self.events: dict[str, Word] = {}
        self.layers: dict[str, Word] = {}
        self.types: dict[str, Type] = {}
        self.locate: Callable[[Any], tuple[Grid, Tile]] | None = None

    def sense(self, function: Function) -> Function:
        """Declare something that expressions can read. Extra parameters make it a function."""
        self._add(self.senses, "a sense", read_sense(function))
        return function

    def action(self, function: Function) -> Function:
        """Declare a leaf node. A plain function ends in one tick; a generator runs until it returns."""
        self._add(self.actions, "an action", read_action(function))
        return function

    def event(self, name: str, description: str = "", /, **fields: Any) -> None:
        """Declare an event that the game sends, with the type of each of its fields."""
        if name in ("success", "failure"):
            raise ValueError(f"`{name}` is a state's result, so it cannot name an event")
        parameters = tuple(read_parameter(field, annotation, name) for field, annotation in fields.items())
        self._add(self.events, "an event", Word(name, description, parameters))

    def layer(self, function: LayerFunction) -> LayerFunction:
        """Declare a source for priority maps: a function from the body to `{(x, y): value}`."""
        self._add(self.layers, "a layer", read_layer(function))
        return function

    def grid(self, function: GridFunction) -> GridFunction:
        """Declare where maps lie: a function from the body to its Grid and the tile it stands on."""
        check_grid(function)
        self.locate = function
        return function

    def _add(self, words: dict[str, Word], kind: str, word: Word) -> None:
        if not word.name.isidentifier():
            raise ValueError(f"`{word.name}` cannot name {kind}: use letters, digits and _")
        if word.name in words:
            raise ValueError(f"the host `{self.name}` already has {kind} called `{word.name}`")
        words[word.name] = word
        for declared in (word.returns, *(parameter.type for parameter in word.parameters)):
            if declared.python is not None:
                self.types[declared.name] = declared
