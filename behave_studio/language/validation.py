"""Says pydantic's errors in a designer's words, for every format."""

import typing
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from behave_studio.language.diagnostics import did_you_mean
from behave_studio.language.numbers import DECIMAL_COMMA
from behave_studio.language.storage.formats import NEWER_DATA_READER

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("list", "tuple", "set", "frozen"), "a list"),
    **dict.fromkeys(("dict", "model"), "a mapping"),
}
_MOST_SUGGESTIONS = 100


class FieldError(NamedTuple):
    path: tuple[str | int, ...]
    code: str
    message: str
    """It calls the value at `path` "this". A reader that knows more may name it."""
    help: str = ""
    given: str = ""
    """What stood there instead, if the message says what should."""


def translate_errors(invalid: ValidationError, model: type[BaseModel] = BaseModel) -> Iterator[FieldError]:
    """One for each mistake. With the `model`, a misspelt key gets a suggestion."""
    errors = invalid.errors()
    misspelt = {error["loc"][:-1] for error in errors if error["type"] == "extra_forbidden"}
    around = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    for count, error in enumerate(errors):
        kind, path, given = error["type"], error["loc"], error["input"]
        suggest = did_you_mean if count < _MOST_SUGGESTIONS else lambda name, known: ""
        if kind == "missing":
            if path[:-1] not in misspelt:
                needed = f"`{path[-1]}`" if isinstance(path[-1], str) else "more items"
                yield FieldError(path[:-1], "missing-key", f"this needs {needed}")
        elif kind == "extra_forbidden":
            known = _keys_at(model, path[:-1])
            help = suggest(str(path[-1]), known) or f"the keys here are {', '.join(known)}"
            yield FieldError(path, "unknown-key", "there is no such key", help if known else "")
        elif kind == "less_than_equal" and path[-1] == "format":
            yield FieldError(path, "newer-format", f"this needs {NEWER_DATA_READER}")
        elif isinstance(given, str) and DECIMAL_COMMA.fullmatch(given) and "[key]" not in path:
            help = f"write `{given.replace(',', '.')}`"
            yield FieldError(path, "decimal-comma", "numbers take a point, not a comma", help)
        elif kind == "too_short" and path in around:
            continue  # A list is short only because one of its items was refused.
        elif expected := _expected(error):
            help = suggest(given, expected.split("`")[1::2]) if isinstance(given, str) else ""
            found = str(len(given)) if kind.startswith("too_") else _described(given)
            yield FieldError(path, "wrong-value", f"this should be {expected}", help, found)
        else:
            cause = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
            yield FieldError(path, "wrong-value", "this " * cause.startswith("should") + cause)


def _expected(error: ErrorDetails) -> str | None:
    kind = error["type"]
    if kind in ("too_short", "too_long"):
        bound, key = ("least", "min_length") if kind == "too_short" else ("most", "max_length")
        count = error["ctx"][key]
        return f"at {bound} {count:,} item{'' if count == 1 else 's'} long"
    if kind in ("literal_error", "enum"):
        return str(error["ctx"]["expected"]).replace("'", "`")
    return _EXPECTED.get(kind.split("_")[0]) if kind.endswith(("_type", "_parsing")) else None


def _described(given: Any) -> str:
    phrases = {type(None): "nothing", list: "a list", dict: "a mapping"}
    return phrases.get(type(given)) or f"`{str(given)[:60]}`"


def _keys_at(model: type[BaseModel], path: tuple[str | int, ...]) -> list[str]:
    for step in path:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if isinstance(step, str) and step in fields:
            model = _model_in(fields[step].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and not typing.get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)
