"""Host: everything that one game lets its behaviours sense and do."""

import builtins
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, overload

from behave_studio.signatures import (
    check_grid,
    read_action,
    read_field,
    read_layer,
    read_leaf,
    read_parameter,
    read_sense,
    read_type,
    type_name,
)
from behave_studio.spatial.grid import Grid, Layer, Place, Tile
from behave_studio.vocabulary import NONE, Parameter, Type, TypeDeclaration, Word

Function = TypeVar("Function", bound=Callable[..., Any])
LayerFunction = TypeVar("LayerFunction", bound=Callable[[Any], Layer])
GridFunction = TypeVar("GridFunction", bound=Callable[[Any], tuple[Grid, Tile]])

_BUILT_IN_TYPE_NAMES = ("number", "boolean", "text", "choice", "map", "list")
_INHERITED = ("description", "tile", "save", "load")


class Host:
    """A game's senses, actions, events, types and map layers.

    A host that `behave-studio` can play also gives `behaviours`, the folder of its bundled bots, and
    `game`, the `module:attribute` of a class that follows the Game protocol, imported when first needed.
    `seat_params` names the params that the game itself reads from a bot, such as its lives.
    """

    def __init__(
        self,
        name: str,
        *,
        behaviours: str | PathLike[str] | None = None,
        game: str | None = None,
        seat_params: Iterable[str] = (),
    ) -> None:
        self.name = name
        self.behaviours = None if behaviours is None else Path(behaviours)
        self.game = game
        self.seat_params = tuple(seat_params)
        self.senses: dict[str, Word] = {}
        self.actions: dict[str, Word] = {}
        self.events: dict[str, Word] = {}
        self.layers: dict[str, Word] = {}
        self.types: dict[str, Type] = {}
        self.declared_types: dict[str, TypeDeclaration] = {}
        self.locate: Callable[[Any], tuple[Grid, Tile]] | None = None

    def sense(self, function: Function) -> Function:
        """Declare something that expressions can read. Extra parameters make it a function."""
        self._add(self.senses, "a sense", read_sense(function))
        return function

    @overload
    def action(
        self, function: Function, *, name: str | None = None, halt_first: bool = False
    ) -> Function: ...

    @overload
    def action(
        self, *, name: str | None = None, halt_first: bool = False
    ) -> Callable[[Function], Function]: ...

    def action(self, function: Any = None, *, name: str | None = None, halt_first: bool = False) -> Any:
        """Declare a leaf node. A plain function ends in one tick; a generator or coroutine keeps running.

        `name` is what designers call it. `halt_first` halts what it takes over from before it starts.
        """
        if function is None:
            return partial(self.action, name=name, halt_first=halt_first)
        if isinstance(function, str):
            raise TypeError(f"an action's name is a keyword: write `name={function!r}`")
        self._add(self.actions, "an action", replace(read_action(function, name), halts_first=halt_first))
        return function

    def leaf(self, name: str, make: Callable[[Any], Any], description: str = "") -> None:
        """Declare an action that is a py_trees behaviour or subtree, which `make` builds from the body."""
        self._add(self.actions, "an action", read_leaf(name, make, description))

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

    def type(
        self,
        python: Any,
        *,
        fields: Iterable[str] = (),
        tile: Callable[[Any], Place | None] | None = None,
        save: Callable[[Any], Any] | None = None,
        load: Callable[[Any, Any], Any] | None = None,
    ) -> None:
        """Declare what behaviours may know of a class of yours, and of its subclasses.

        `fields` are annotated attributes or properties that designers may read. `tile` gives a thing's
        place, for maps and for marks on the board. `save` gives JSON data for a thing, and `load` finds the
        thing again from the agent's body and that data.
        """
        declared = read_type(python)
        if declared.name in self.declared_types:
            raise ValueError(f"the host `{self.name}` already has a type called `{declared.name}`")
        if isinstance(fields, str):
            raise TypeError(f"`fields` is a list of names: write `fields=[{fields!r}]`")
        for keyword, function in (("tile", tile), ("save", save), ("load", load)):
            if function is not None and not callable(function):
                raise TypeError(f"`{keyword}` must be a function, not {function!r}")
        if (save is None) != (load is None):
            raise TypeError("`save` and `load` go together: give both, or neither")
        known = [each.python for each in self.types.values() if each.python]
        read = {name: read_field(python, name, known) for name in fields}
        description = _own_description(python)
        self.declared_types[declared.name] = TypeDeclaration(declared, description, read, tile, save, load)
        self._add_types(declared, read.values())

    def declaration_of(self, declared: Type) -> TypeDeclaration:
        """With all that it inherits from its base classes. Empty if the host has declared nothing."""
        bases = declared.python.__mro__[::-1] if declared.python else ()
        chain = [*map(self._declaration_of_class, bases), self.declared_types.get(declared.name)]
        distinct = {each.type: each for each in chain if each and each.type.python in bases}
        found, *later = distinct.values() or [TypeDeclaration(declared)]
        for each in later:
            given = {key: getattr(each, key) or getattr(found, key) for key in _INHERITED}
            found = replace(each, fields={**found.fields, **each.fields}, **given)
        return found

    def declaration_for(self, thing: object) -> TypeDeclaration | None:
        """That of the nearest declared class that a value is an instance of."""
        nearest = next(filter(None, map(self._declaration_of_class, thing.__class__.__mro__)), None)
        return self.declaration_of(nearest.type) if nearest else None

    def _declaration_of_class(self, python: builtins.type) -> TypeDeclaration | None:
        """By name too, so that what is declared for a `NewType` of `tuple` is not for every tuple."""
        found = self.declared_types.get(type_name(python))
        return found if found and found.type.python is python else None

    def _add(self, words: dict[str, Word], kind: str, word: Word) -> None:
        if not word.name.isidentifier():
            raise ValueError(f"`{word.name}` cannot name {kind}: use letters, digits and _")
        if word.name in words:
            raise ValueError(f"the host `{self.name}` already has {kind} called `{word.name}`")
        words[word.name] = word
        # An action's result came to be read later, so it must not change what a type's name means.
        given = (word.returns.item or word.returns).name
        is_taken = words is self.actions and (given in self.types or given in _BUILT_IN_TYPE_NAMES)
        self._add_types(NONE if is_taken else word.returns, word.parameters)

    def _add_types(self, first: Type, parameters: Iterable[Parameter]) -> None:
        for each in (first, *(parameter.type for parameter in parameters)):
            if (declared := each.item or each).python is not None:
                self.types[declared.name] = declared


def _own_description(python: Any) -> str:
    """The first paragraph of a class's docstring. Dataclasses and named tuples make one up if it has none."""
    written = (python.__doc__ or "") if isinstance(python, type) else ""
    return (
        ""
        if not written or written.startswith(f"{python.__name__}(")
        else " ".join(written.split("\n\n")[0].split())
    )
