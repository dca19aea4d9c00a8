"""The words that a host offers to designers, read from Python signatures."""

import inspect
import re
import types
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from random import Random
from typing import Annotated, Any, Literal, Protocol

from behave_studio.spatial.grid import Tile
from behave_studio.spatial.maps import PriorityMap

REQUIRED: Any = inspect.Parameter.empty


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

    def sketch(self, kind: Literal["route", "target", "explored"], tiles: typing.Iterable[Tile]) -> None:
        """Have the debugger draw tiles over the board for this decision."""


@dataclass(frozen=True, slots=True)
class Type:
    """A type of the language. `python` is the host's class, for an opaque type."""

    name: str
    choices: tuple[str, ...] = ()
    python: type | None = None

    def __str__(self) -> str:
        return f"a choice ({', '.join(self.choices)})" if self.choices else _PHRASES.get(self.name, self._a())

    def _a(self) -> str:
        return f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"

    def accepts(self, other: "Type") -> bool:
        if self.choices:
            return bool(other.choices) and set(other.choices) <= set(self.choices)
        if self.python is not None:
            return other is NONE or (other.python is not None and issubclass(other.python, self.python))
        return self == other or (self is TEXT and bool(other.choices))


NUMBER, BOOLEAN, TEXT, MAP, NONE = (Type(name) for name in ("number", "boolean", "text", "map", "none"))
_PHRASES = {"boolean": "true or false", "text": "text", "none": "none"}


@dataclass(frozen=True, slots=True)
class Parameter:
    """An argument of a sense or action, or a field of an event."""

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


def read_function(function: Callable[..., Any], *, is_sense: bool) -> Word:
    name = function.__name__
    hints = typing.get_type_hints(function, include_extras=True)
    declared = list(inspect.signature(function).parameters.values())
    if not declared:
        raise TypeError(f"`{name}` needs a first parameter, for the agent's body")
    parameters, context_parameter = [], None
    for parameter in declared[1:]:
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"`{parameter.name}` of `{name}` must be an ordinary named parameter")
        if hints.get(parameter.name) is Context:
            context_parameter = parameter.name
        elif parameter.name in hints or parameter.default not in (REQUIRED, None):
            annotation = hints.get(parameter.name, type(parameter.default))
            parameters.append(read_parameter(parameter.name, annotation, parameter.default))
        else:
            raise TypeError(f"`{parameter.name}` of `{name}` needs a type annotation")
    if is_sense and "return" not in hints:
        raise TypeError(f"the sense `{name}` needs a return annotation, such as `-> bool` or `-> float`")
    return Word(
        name,
        inspect.getdoc(function) or "",
        tuple(parameters),
        function,
        type_of(hints["return"]) if is_sense else NONE,
        context_parameter,
        inspect.isgeneratorfunction(function),
    )


def read_parameter(name: str, annotation: Any, default: Any = REQUIRED) -> Parameter:
    description = ""
    if typing.get_origin(annotation) is Annotated:
        annotation, *extras = typing.get_args(annotation)
        description = next((extra for extra in extras if isinstance(extra, str)), "")
    declared, python = type_of(annotation), _without_none(annotation)
    to_python: Callable[[Any], Any] | None = int if python is int else None
    if isinstance(python, type) and issubclass(python, Enum):
        to_python = dict(zip(declared.choices, python, strict=True)).__getitem__
    return Parameter(name, declared, default, description, to_python)


def type_of(annotation: Any) -> Type:
    if typing.get_origin(annotation) is Annotated:
        annotation = typing.get_args(annotation)[0]
    python = _without_none(annotation)
    if typing.get_origin(python) is Literal and all(isinstance(x, str) for x in typing.get_args(python)):
        return Type("choice", typing.get_args(python))
    if python in _PLAIN_TYPES:
        return _PLAIN_TYPES[python]
    if not isinstance(python, type):
        raise TypeError(f"{annotation} cannot be used in a behaviour: give it a class of its own")
    if issubclass(python, Enum):
        return Type("choice", tuple(member.name.lower() for member in python))
    return Type(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", python.__name__).lower(), python=python)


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
        if value is None or isinstance(value, declared.python):
            return value
    elif isinstance(value, _PYTHON_TYPES.get(declared, ())):
        return value
    raise TypeError(f"expected {declared}, but got {value!r}")


_PLAIN_TYPES: Mapping[Any, Type] = {bool: BOOLEAN, int: NUMBER, float: NUMBER, str: TEXT, PriorityMap: MAP}
_PYTHON_TYPES: Mapping[Type, type] = {BOOLEAN: bool, TEXT: str, MAP: PriorityMap}


def _without_none(annotation: Any) -> Any:
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        members = [member for member in typing.get_args(annotation) if member is not type(None)]
        if len(members) == 1:
            return members[0]
    return annotation
