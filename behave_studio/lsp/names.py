"""One record for whatever can be completed, hovered over or jumped to, made from its declaration."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from behave_studio.language.numbers import show
from behave_studio.language.program import Variable
from behave_studio.language.reference import describe_parameter, facts_of, show_default
from behave_studio.language.source import Source, Span
from behave_studio.vocabulary import BOOLEAN, REQUIRED, Parameter, Type, Word

Role = Literal["key", "node", "function", "value", "constant", "choice", "state", "event", "map", "file"]


@dataclass(frozen=True)
class Name:
    text: str
    role: Role
    summary: str
    help: tuple[str, ...] = ()
    """Paragraphs."""
    origin: Span | Callable[..., Any] | None = None
    """Where a designer declared it, or the host's function."""
    type: Type | None = None
    parameters: tuple["Name", ...] = ()
    needs_value: bool = False
    default: str = ""
    """As it would be written."""

    @property
    def is_designers(self) -> bool:
        return isinstance(self.origin, Span)

    def definition(self) -> Span | None:
        if self.origin is None or isinstance(self.origin, Span):
            return self.origin
        code = getattr(inspect.unwrap(self.origin), "__code__", None)
        return Span(Source(code.co_filename, ""), code.co_firstlineno, length=0) if code else None


def choices(words: Iterable[str]) -> list[Name]:
    return [Name(word, "choice", "choice") for word in words]


def literals(declared: Type | None) -> list[Name]:
    return choices(("true", "false") if declared is BOOLEAN else declared.choices if declared else ())


def of_word(word: Word, role: Role, kind: str) -> Name:
    origin = None if role == "event" else word.function
    return Name(
        word.name,
        role,
        ", ".join([kind, *facts_of(word)]),
        (*word.description.split("\n\n"), *map(describe_parameter, word.parameters)),
        origin,
        word.returns,
        tuple(replace(_of_parameter(each), origin=origin) for each in word.parameters),
        any(each.default is REQUIRED for each in word.parameters),
    )


def _of_parameter(parameter: Parameter) -> Name:
    help = (describe_parameter(parameter),)
    default = "" if parameter.default in (REQUIRED, None) else show_default(parameter)
    return Name(
        parameter.name, "key", f"argument, {parameter.type}", help, type=parameter.type, default=default
    )


def of_variable(variable: Variable, kind: str, declared_at: Span) -> Name:
    role: Role = "constant" if kind == "param" else "value"
    kind = "shared " * variable.is_shared + kind + " that lasts the match" * variable.lasts_match
    if variable.default is None and variable.type.python is None:
        return Name(variable.name, role, kind, (variable.description,), declared_at)
    facts = {"default": variable.default, "min": variable.min, "max": variable.max}
    values = ", ".join(f"{label} {show(value)}" for label, value in facts.items() if value is not None)
    help = (variable.description, values)
    default = "" if variable.default is None else show(variable.default)
    return Name(
        variable.name, role, f"{kind}, {variable.type}", help, declared_at, variable.type, default=default
    )
