"""Reads a host's words from Python signatures, and refuses those that cannot work."""

import inspect
import keyword
import numbers
import re
import sys
import types
import typing
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import cache, cached_property, partial
from typing import Annotated, Any, Literal

from typing_extensions import is_typeddict

from behave_studio.spatial.maps import PriorityMap
from behave_studio.vocabulary import (
    BOOLEAN,
    MAP,
    NONE,
    NUMBER,
    REQUIRED,
    TEXT,
    Context,
    Parameter,
    Type,
    Word,
    is_boolean_class,
    list_of,
)

_PLAIN_TYPES: Mapping[type, Type] = {int: NUMBER, float: NUMBER, str: TEXT, PriorityMap: MAP}
_GENERATOR = Type("generator", python=types.GeneratorType)
_CONTAINER_MODULES = ("builtins", "collections", "collections.abc")
"""`set[Enemy]` and its like promise something of their items, which an opaque type would not check."""

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    # From 3.14 a signature evaluates its annotations, and would raise for a name that is not defined yet.
    _SIGNATURE_OPTIONS: dict[str, Any] = {"annotation_format": Format.FORWARDREF}
    _annotations_of = partial(get_annotations, format=Format.FORWARDREF)
else:
    _SIGNATURE_OPTIONS: dict[str, Any] = {}
    _annotations_of = inspect.get_annotations


def read_sense(function: Callable[..., Any]) -> Word:
    name = _name_of(function)
    _refuse_async(function, "a sense")
    parameters, context_parameter = _read_parameters(function)
    annotation, subject = _signature(function).return_annotation, f"the result of `{name}`"
    if annotation is REQUIRED:
        raise TypeError(f"the sense `{name}` needs a return annotation, such as `-> bool` or `-> float`")
    annotation = _resolved(annotation, function, subject)
    if annotation is types.NoneType:
        raise TypeError(f"the sense `{name}` must return a value. To do something, declare an action")
    returns = _type_of(annotation, subject)
    if not returns.accepts(_GENERATOR):  # an `Iterable` is handed on as it is
        _refuse_generator(function, "a sense")
    return Word(name, inspect.getdoc(function) or "", parameters, function, returns, context_parameter)


def read_action(function: Callable[..., Any], name: str | None = None) -> Word:
    name = _name_of(function) if name is None else name
    if inspect.isasyncgenfunction(function):
        raise TypeError(f"{_label(function)} cannot be async and also `yield`: use `await`, or plain `def`")
    parameters, context_parameter = _read_parameters(function)
    description = inspect.getdoc(function) or ""
    word = Word(name, description, parameters, function, _value_given(function), context_parameter)
    if inspect.iscoroutinefunction(function):
        return replace(word, runs_as="task", keeps_running=True)
    if inspect.iscoroutinefunction(inspect.unwrap(function, stop=inspect.iscoroutinefunction)):
        return replace(word, runs_as="task", wraps_generator=True)
    if not _gives_generator(function):
        return word
    if hasattr(function, "__wrapped__") and not inspect.isgeneratorfunction(function):
        return replace(word, wraps_generator=True)
    return replace(word, keeps_running=True)


def _value_given(action: Callable[..., Any]) -> Type:
    """The type of what it gives `into`. NONE if its annotation is a result, or says nothing of use."""
    with suppress(TypeError):  # an action's return annotation need not resolve
        annotation = _resolved(_signature(action).return_annotation, action, "its result")
        if _gives_generator(action):
            # Only `Generator[yields, is sent, returns]` says what is returned.
            annotation = (*typing.get_args(annotation)[2:], types.NoneType)[0]
        *_, inner = _layers(annotation)
        # Status is known by its module, since py_trees is slow to import.
        is_status = getattr(inner, "__module__", "") == "py_trees.common"
        if not is_status and inner not in (REQUIRED, types.NoneType, Any, object, Generator, Iterator):
            given = _type_of(annotation, "its result")
            return NONE if given in (BOOLEAN, MAP) else given
    return NONE


def read_leaf(name: str, make: Callable[[Any], Any], description: str) -> Word:
    if not callable(make):
        raise TypeError(f"the leaf `{name}` needs a function that makes its behaviour, not {make!r}")
    _refuse_async(make, "a leaf")
    _require_body_alone(make)
    return Word(name, description, function=make, wraps_generator=True, runs_as="py_trees")


def read_layer(function: Callable[..., Any]) -> Word:
    name = _name_of(function)
    _refuse_async(function, "a layer")
    _require_body_alone(function)
    return Word(name, " ".join((function.__doc__ or "").split()), function=function)


def check_grid(function: Callable[..., Any]) -> None:
    _refuse_async(function, "a grid")
    _refuse_generator(function, "a grid")
    _require_body_alone(function)


def read_parameter(name: str, annotation: Any, owner: str, default: Any = REQUIRED) -> Parameter:
    declared = _type_of(annotation, f"`{name}` of `{owner}`")
    layers = list(_layers(annotation))
    notes = (note for layer in layers for note in getattr(layer, "__metadata__", ()) if isinstance(note, str))
    return Parameter(name, declared, default, next(notes, ""), _conversion(declared, annotation))


def read_type(python: Any) -> Type:
    declared = _type_of(python, "the first argument of `type`")
    if declared.python is None:
        raise TypeError(f"{python!r} is {declared} to a behaviour already: `type` is for a class of your own")
    return declared


def type_name(python: type) -> str:
    """A subclass does not inherit `__type_name__`: it is another type."""
    return vars(python).get("__type_name__") or _snake_case(python.__name__)


@cache
def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name).lower()


def read_field(python: Any, name: str, known: Iterable[type]) -> Parameter:
    """`known` classes may be named by the annotation, though they are not at the top of their module."""
    *_, inner = _layers(python)
    classes = (typing.get_origin(inner) or inner).__mro__
    label = classes[0].__name__
    subject, local_names = f"`{name}` of `{label}`", {each.__name__: each for each in (*known, *classes)}
    for owner in classes if name.isidentifier() and not keyword.iskeyword(name) else ():
        member = vars(owner).get(name)
        getter = member.func if isinstance(member, cached_property) else getattr(member, "fget", None)
        if getter:
            if (annotation := _signature(getter).return_annotation) is REQUIRED:
                raise TypeError(f"the property {subject} needs a return annotation")
            field = read_parameter(name, _resolved(annotation, getter, subject, local_names), label)
            return replace(field, description=inspect.getdoc(getter) or field.description)
        if name in (annotations := _annotations_of(owner)):
            return read_parameter(name, _resolved(annotations[name], owner, subject, local_names), label)
    raise TypeError(f"{subject} must be an attribute that is annotated in the class, or a property")


def _conversion(declared: Type, annotation: Any) -> Callable[[Any], Any] | None:
    """From the language's value to what the annotation promises, if they differ."""
    *_, python = _layers(annotation)
    if declared.item:
        container = list if typing.get_origin(python) is list else tuple
        each = _conversion(declared.item, typing.get_args(python)[0])
        return (lambda values: container(map(each, values))) if each else container
    if declared is NUMBER and issubclass(python, numbers.Integral):
        return int
    if isinstance(python, type) and issubclass(python, Enum):
        return dict(zip(declared.choices, python, strict=True)).__getitem__
    return None


def _name_of(function: Callable[..., Any]) -> str:
    if not hasattr(function, "__name__"):
        raise TypeError(f"{function!r} has no name for designers to use: declare a function that calls it")
    return function.__name__


def _label(function: Callable[..., Any]) -> str:
    """For messages. A grid needs no name."""
    return f"`{getattr(function, '__name__', function)}`"


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function, **_SIGNATURE_OPTIONS)


def _refuse_async(function: Callable[..., Any], kind: str) -> None:
    """Does not look under decorators, since one may wait for the result itself."""
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(
            f"{_label(function)} cannot be async: nothing awaits {kind}. Write it with plain `def`"
        )


def _refuse_generator(function: Callable[..., Any], kind: str) -> None:
    if inspect.isgeneratorfunction(function):
        raise TypeError(f"{_label(function)} cannot be a generator: {kind} must `return` its value at once")


def _require_body_alone(function: Callable[..., Any]) -> None:
    try:
        # The outermost signature, since a decorator may supply the other arguments.
        signature = inspect.signature(function, follow_wrapped=False, **_SIGNATURE_OPTIONS)
    except ValueError:  # a built-in such as `attrgetter` may have none
        return
    _after_body(function, signature)
    try:
        signature.bind(None)
    except TypeError as error:
        raise TypeError(f"{_label(function)} is given only the agent's body: {error}") from None


def _after_body(function: Callable[..., Any], signature: inspect.Signature) -> list[inspect.Parameter]:
    declared = list(signature.parameters.values())
    if not declared or declared[0].kind in (declared[0].KEYWORD_ONLY, declared[0].VAR_KEYWORD):
        raise TypeError(f"{_label(function)} needs a first parameter, for the agent's body")
    return declared[1:]


def _read_parameters(function: Callable[..., Any]) -> tuple[tuple[Parameter, ...], str | None]:
    """Those that designers give, and the name of the one that takes the `Context`."""
    parameters, context_parameter = [], None
    for parameter in _after_body(function, _signature(function)):
        subject = f"`{parameter.name}` of {_label(function)}"
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"{subject} must be an ordinary named parameter")
        if parameter.annotation is not REQUIRED:
            annotation = _resolved(parameter.annotation, function, subject)
        elif parameter.default is REQUIRED or parameter.default is None:
            raise TypeError(f"{subject} needs a type annotation")
        else:
            annotation = type(parameter.default)
        if any(layer is Context for layer in _layers(annotation)):
            context_parameter = parameter.name
        else:
            parameters.append(
                read_parameter(parameter.name, annotation, _label(function).strip("`"), parameter.default)
            )
    return tuple(parameters), context_parameter


def _gives_generator(function: Callable[..., Any]) -> bool:
    """As far as its declaration shows. One that does not say so is found out when it runs."""
    if inspect.isgeneratorfunction(inspect.unwrap(function, stop=inspect.isgeneratorfunction)):
        return True
    with suppress(TypeError):  # an action's return annotation need not resolve
        returns = _resolved(_signature(function).return_annotation, function, "its result")
        return (typing.get_origin(returns) or returns) in (Generator, Iterator)
    return False


def _resolved(
    annotation: Any, owner: Callable[..., Any], subject: str, local_names: Mapping[str, Any] | None = None
) -> Any:
    """One at a time, so that an annotation that is not needed, such as the body's, need not resolve."""
    holder = types.SimpleNamespace(__annotations__={"it": annotation})
    if isinstance(owner, type):
        names = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    else:
        names = getattr(inspect.unwrap(owner), "__globals__", {})
    try:
        return typing.get_type_hints(holder, {**(local_names or {}), **names}, include_extras=True)["it"]
    except (NameError, AttributeError, SyntaxError) as error:
        advice = "Define or import it at the top level of the module, before the function"
        raise TypeError(f"the type of {subject} cannot be found: {error}. {advice}") from error


def _layers(annotation: Any) -> Iterator[Any]:
    """The annotation, then what is inside each `Annotated`, `| None`, `NewType` and `type` alias in turn."""
    yield annotation
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    members = [member for member in arguments if member is not types.NoneType]
    if origin is Annotated or (origin in (typing.Union, types.UnionType) and len(members) == 1):
        yield from _layers(members[0])
    elif isinstance(annotation, typing.NewType):
        yield from _layers(annotation.__supertype__)
    elif type(alias := origin or annotation).__name__ == "TypeAliasType":
        yield from _layers(alias.__value__)


def _type_of(annotation: Any, subject: str) -> Type:
    *outer, inner = _layers(annotation)
    new_name = next((vars(layer)["__name__"] for layer in outer if isinstance(layer, typing.NewType)), None)
    origin, arguments = typing.get_origin(inner), typing.get_args(inner)
    if origin is Literal and all(isinstance(each, str) for each in arguments):
        return Type("choice", arguments)
    is_list = (origin in (list, Sequence) and arguments) or (origin is tuple and arguments[1:] == (...,))
    if is_list and not new_name:
        item = _type_of(arguments[0], f"each item of {subject}")
        if item.item or item is MAP:
            raise TypeError(f"{subject} is {annotation}, but a list cannot hold lists or maps")
        return list_of(item)
    python = origin or inner
    is_container = origin is not None and not new_name and origin.__module__ in _CONTAINER_MODULES
    if not isinstance(python, type) or is_container or origin in (typing.Union, types.UnionType):
        raise TypeError(
            f"{subject} is {annotation}, which a behaviour cannot use: give it a class of its own"
        )
    if is_boolean_class(python):
        return BOOLEAN
    if python in _PLAIN_TYPES:
        return _PLAIN_TYPES[python]
    if python.__module__ == "numpy" and issubclass(python, numbers.Real):
        return NUMBER
    if issubclass(python, Enum):
        return Type("choice", tuple(member.name.lower() for member in python))
    name = _snake_case(new_name) if new_name else type_name(python)
    # `isinstance` refuses these two.
    return Type(name, python=object if python is Any else dict if is_typeddict(python) else python)
