"""The words that a host offers to designers, and the types of their values."""

import inspect
import types
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from random import Random
from typing import Any, Literal, Protocol

from typing_extensions import get_protocol_members, is_protocol

from behave_studio.spatial.grid import Place
from behave_studio.spatial.maps import PriorityMap

REQUIRED: Any = inspect.Parameter.empty
LONGEST_LIST = 10_000
_UNFINISHED = (types.CoroutineType, types.GeneratorType, types.AsyncGeneratorType)


class Context(Protocol):
    """Annotate a parameter of a sense or action with this to receive it. It stays current in a generator."""

    time: float
    dt: float
    random: Random

    @property
    def traced(self) -> bool:
        """A debugger is attached. Use it only to skip the work of describing something."""

    def because(self, reason: str) -> None:
        """Tell the debugger why this sense or action gives the result it does."""

    def sketch(self, kind: Literal["route", "target", "explored"], tiles: Iterable[Iterable[float]]) -> None:
        """Have the debugger draw tiles, or points, over the board for this decision."""


@dataclass(frozen=True, slots=True)
class Type:
    """A type of the language. `python` is the class of a host's type, and `item` what a list holds."""

    name: str
    choices: tuple[str, ...] = ()
    python: type | None = None
    item: "Type | None" = None

    def __str__(self) -> str:
        if self.item:
            return "an empty list" if self == EMPTY_LIST else f"a list of {self.item._plural()}"
        return f"a choice ({', '.join(self.choices)})" if self.choices else _PHRASES.get(self.name, self._a())

    def _a(self) -> str:
        return f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"

    def _plural(self) -> str:
        if self.python:
            return f"`{self.name}`"
        return f"choices ({', '.join(self.choices)})" if self.choices else _PLURALS.get(self.name, self.name)

    def accepts(self, other: "Type") -> bool:
        if self.item:
            return other.item is not None and (other == EMPTY_LIST or self.item.accepts(other.item))
        if self.choices:
            return bool(other.choices) and set(other.choices) <= set(self.choices)
        if self.python is not None:
            return other is NONE or (other.python is not None and _is_subclass(other.python, self.python))
        return self == other or (self is TEXT and bool(other.choices))


NUMBER, BOOLEAN, TEXT, MAP, NONE = (Type(name) for name in ("number", "boolean", "text", "map", "none"))
_PHRASES = {"boolean": "true or false", "text": "text", "none": "none"}
_PLURALS = {"number": "numbers", "boolean": "booleans"}


def list_of(item: Type) -> Type:
    return Type("list", item=item)


EMPTY_LIST = list_of(Type("nothing"))
"""The type of `[]`, which every list accepts."""


class ListValue(tuple[Any, ...]):
    """A list of the language. Its class tells it from a host's own value that happens to be a tuple."""

    __slots__ = ()


EMPTY = ListValue()


class EvaluationError(Exception):
    """A fault whose message is already in a designer's words."""


@dataclass(frozen=True, slots=True)
class Parameter:
    """An argument of a sense or action, or a field of an event or of a host's type."""

    name: str
    type: Type
    default: Any = REQUIRED
    description: str = ""
    to_python: Callable[[Any], Any] | None = None


@dataclass(frozen=True, slots=True)
class Word:
    """A sense, action, event or layer."""

    name: str
    description: str
    parameters: tuple[Parameter, ...] = ()
    function: Callable[..., Any] = field(default=lambda me: None)
    returns: Type = NONE
    context_parameter: str | None = None
    keeps_running: bool = False
    wraps_generator: bool = False
    """Its decorator may hand the generator on, or run it to its end at once. Only a call shows which."""
    runs_as: Literal["call", "task", "py_trees"] = "call"
    """An action's `function` is called, awaited in an asyncio task, or makes a py_trees behaviour."""
    halts_first: bool = False


@dataclass(frozen=True, slots=True)
class TypeDeclaration:
    """What `Host.type` says of one of the host's types."""

    type: Type
    description: str = ""
    fields: Mapping[str, Parameter] = field(default_factory=dict)
    tile: Callable[[Any], Place | None] | None = None
    save: Callable[[Any], Any] | None = None
    load: Callable[[Any, Any], Any] | None = None
    """From the agent's body and what `save` gave."""


def blank_of(declared: Type) -> Any:
    """What an event's field reads as when it was left out."""
    if declared.item:
        return EMPTY
    return declared.choices[0] if declared.choices else {NUMBER: 0.0, BOOLEAN: False, TEXT: ""}.get(declared)


def to_language(declared: Type, value: Any) -> Any:
    """A Python value as the language holds it. Raises TypeError if it is not of the declared type."""
    if declared is NUMBER and not isinstance(value, (str, bool)) and hasattr(value, "__float__"):
        if value == value:  # NaN would make every comparison false, silently
            return float(value)
    elif declared.choices:
        choice = value.name.lower() if isinstance(value, Enum) else value
        if choice in declared.choices:
            return choice
    elif declared.python is not None:
        if value is None or type(value) is declared.python or _is_instance(value, declared.python):
            return value
    elif declared.item:
        if isinstance(value, Collection) and not isinstance(value, (str, bytes, Mapping, Set)):
            return _to_list(declared.item, value)
    elif declared is BOOLEAN:
        if is_boolean_class(type(value)):
            return bool(value)
    elif isinstance(value, _PYTHON_TYPES.get(declared, ())):
        return value
    refuse_unfinished(value)
    raise TypeError(f"expected {declared}, but got {value!r}")


_PYTHON_TYPES: Mapping[Type, type] = {TEXT: str, MAP: PriorityMap}


def _to_list(item: Type, values: Collection[Any]) -> ListValue:
    if len(values) > LONGEST_LIST:
        raise TypeError(f"a list holds at most {LONGEST_LIST:,} things, but this has {len(values):,}")
    if item.python and set(map(type, values)) <= {item.python}:
        return ListValue(values)
    return ListValue([to_language(item, value) for value in values])


def is_boolean_class(python: type) -> bool:
    """Python's `bool` or numpy's, which is known by name so that the runtime need not import numpy."""
    return python is bool or (python.__module__ == "numpy" and python.__name__ in ("bool", "bool_"))


def truth_of(value: Any) -> bool:
    """What a boolean sense's result counts as."""
    refuse_unfinished(value)
    return bool(value)


def refuse_unfinished(value: Any) -> None:
    """A decorator can hide an async function or a generator until it is called."""
    if isinstance(value, _UNFINISHED):
        if isinstance(value, types.CoroutineType):
            value.close()  # or Python warns that it was never awaited
        raise TypeError(f"it gave a Python {type(value).__name__} in place of a result")


_members_of = cache(get_protocol_members)


def _is_instance(value: Any, python: type) -> bool:
    if python in value.__class__.__mro__:
        return True
    if is_protocol(python):
        return all(hasattr(value, member) for member in _members_of(python))
    return isinstance(value, python)


def _is_subclass(other: type, python: type) -> bool:
    """Of a protocol it asks only for the methods, since a class does not show its instances' attributes."""
    if not is_protocol(python):
        return issubclass(other, python)
    methods = (member for member in _members_of(python) if callable(getattr(python, member, None)))
    return all(hasattr(other, method) for method in methods)
