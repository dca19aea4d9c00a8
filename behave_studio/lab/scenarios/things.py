"""A test's stand-ins for the host's own objects. Within one test, one name is one thing."""

from collections.abc import Mapping
from typing import Any

from behave_studio.host import Host
from behave_studio.spatial.grid import Tile
from behave_studio.vocabulary import TEXT, Type

TILE = "<tile>"
"""Where a stub's place is kept among its fields."""
FieldChanges = tuple[tuple["NamedStub", Mapping[str, Any]], ...]


class NotScriptedError(AttributeError):
    """The bot read a sense or a field that the test does not give."""


class NamedStub:
    """One of a host's own objects, known by a name. It passes for an instance of the host's class."""

    def __init__(self, name: str, python: type, fields: dict[str, Any], has_name_field: bool) -> None:
        self._name, self._python, self._fields, self._has_name_field = name, python, fields, has_name_field

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._python

    def __getattr__(self, field: str) -> Any:
        if field in self._fields:
            return self._fields[field]
        if field == "name" and self._has_name_field:
            return self._name
        raise NotScriptedError(f"the test does not say what `{field.strip('<>')}` of `{self}` is")

    def __getitem__(self, field: str) -> Any:
        return getattr(self, field)

    def __eq__(self, other: object) -> bool:
        return type(other) is NamedStub and str(other) == self._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __str__(self) -> str:
        return self._name

    __repr__ = __str__


def tile_of_stub(thing: NamedStub) -> Tile:
    tile: Tile = getattr(thing, TILE)
    return tile


def apply_fields(changes: FieldChanges) -> None:
    for thing, fields in changes:
        thing._fields.update(fields)


class ScriptedThings:
    def __init__(self) -> None:
        self._fields: dict[str, dict[str, Any]] = {}
        """By name, so that a thing is the same whether it is given as its class or as a base class."""
        self._changes: list[tuple[NamedStub, Mapping[str, Any]]] = []

    def named(self, name: str, declared: Type, host: Host) -> NamedStub:
        assert declared.python is not None
        field = host.declaration_of(declared).fields.get("name")
        has_name_field = field is not None and field.type is TEXT
        return NamedStub(name, declared.python, self._fields.setdefault(name, {}), has_name_field)

    def change(self, thing: NamedStub, fields: Mapping[str, Any]) -> None:
        thing._fields.update(fields)
        self._changes.append((thing, fields))

    def take_changes(self) -> FieldChanges:
        """What was changed since the last call, for a script to change again at the right moment."""
        changes, self._changes = tuple(self._changes), []
        return changes

    def forget_fields(self) -> None:
        for fields in self._fields.values():
            fields.clear()
