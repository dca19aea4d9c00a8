"""Reads YAML data files, such as levels, rules and tests, with the same diagnostics as behaviours."""

import typing
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from behave_studio.language.diagnostics import Report
from behave_studio.language.numbers import DECIMAL_COMMA, parse_number
from behave_studio.language.source import Source, Span
from behave_studio.language.storage.formats import NEWER_DATA_READER, check_format, newest_format
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, describe

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "frozen": "a list",
    "dict": "a mapping",
    "model": "a mapping",
}


def _seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if (seconds := parse_number(value)) is None:
        raise ValueError("should be a duration, such as 2.5s or 500ms")
    return seconds


Seconds = Annotated[
    float,
    BeforeValidator(_seconds),
    WithJsonSchema({"type": ["number", "string"], "pattern": r"^[0-9.]+ ?(s|ms)?$"}),
]


class DataModel(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


@dataclass(frozen=True)
class Document(Generic[Model]):
    value: Model
    top: Entries

    def span(self, *path: str | int, line: int | None = None, column: int = 0) -> Span:
        """Where the value at `path` is written, or the nearest thing around it that is.

        `line` and `column` count from 0 inside a text of several lines.
        """
        found = _follow(self.top, path)[0]
        if line is None or not isinstance(found, Scalar):
            return found.span
        return found.part(sum(len(row) + 1 for row in found.text.split("\n")[:line]) + column)


def read_data(source: Source, model: type[Model]) -> Document[Model]:
    """Raises BehaviourError with every mistake in the file."""
    report = Report()
    top = read_yaml(source, report)
    check_format(top, newest_format(model), NEWER_DATA_READER)
    try:
        value = model.model_validate(plain(top))
    except ValidationError as invalid:
        for error in distinct_errors(invalid):
            _report(error, top, model, report)
    report.raise_errors([source.path])
    return Document(value, top)


def distinct_errors(invalid: ValidationError) -> list[ErrorDetails]:
    """A misspelt key is not also a missing one, and a list with a wrong item is not also too short."""
    errors = invalid.errors()
    misspelt = {error["loc"][:-1] for error in errors if error["type"] == "extra_forbidden"}
    around = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    return [
        error
        for error in errors
        if not (error["type"] == "missing" and error["loc"][:-1] in misspelt)
        and not (error["type"] == "too_short" and error["loc"] in around)
    ]


def expected_of(error: ErrorDetails) -> str | None:
    """What the value should be, in a designer's words, if its kind or length is what is wrong."""
    kind = error["type"]
    if kind in ("too_short", "too_long"):
        bound, key = ("least", "min_length") if kind == "too_short" else ("most", "max_length")
        count = error["ctx"][key]
        return f"at {bound} {count:,} item{'' if count == 1 else 's'} long"
    if kind in ("literal_error", "enum"):
        return str(error["ctx"]["expected"]).replace("'", "`")
    return _EXPECTED.get(kind.split("_")[0]) if kind.endswith(("_type", "_parsing")) else None


def plain(value: Value) -> Any:
    """Ordinary lists and dictionaries of text and None."""
    if isinstance(value, Entries):
        return {key: plain(inner) for key, inner in value.values.items()}
    if isinstance(value, Items):
        return [plain(item) for item in value.items]
    return None if isinstance(value, Broken) or value.is_null else value.text


def _follow(top: Entries, path: tuple[str | int, ...]) -> tuple[Value, Scalar | None]:
    """The deepest value on the path, and the last key passed. Pydantic's own steps are passed over."""
    value: Value = top
    key = None
    for step in path:
        if isinstance(value, Entries) and isinstance(step, str) and step in value.values:
            key, value = value.keys[step], value.values[step]
        elif isinstance(value, Items) and isinstance(step, int) and step < len(value.items):
            value = value.items[step]
    return value, key


def _report(error: ErrorDetails, top: Entries, model: type[BaseModel], report: Report) -> None:
    value, key = _follow(top, error["loc"])
    kind, subject = error["type"], f"`{key.text}`" if key else "the file"
    if key and error["loc"][-1] == "[key]":
        value, subject = key, "this key"
    if isinstance(value, Broken):
        return
    if kind == "extra_forbidden" and key:
        known = keys_at(model, error["loc"][:-1])
        help = f"the keys here are {', '.join(known)}"
        report.unknown(key.span, "unknown-key", f"there is no key called `{key.text}`", key.text, known, help)
    elif kind == "missing":
        missing = error["loc"][-1]
        needed = f"`{missing}`" if isinstance(missing, str) else "more items"
        report.error((key or value).span, "missing-key", f"{subject} needs {needed}")
    elif isinstance(value, Scalar) and DECIMAL_COMMA.fullmatch(value.text) and "[key]" not in error["loc"]:
        report.decimal_comma(value.span, value.text)
    elif kind in ("literal_error", "enum") and isinstance(value, Scalar):
        expected = expected_of(error) or ""
        message = f"{subject} should be {expected}, not {describe(value)}"
        report.unknown(value.span, "wrong-value", message, value.text, expected.split("`")[1::2])
    elif wanted := expected_of(error):
        found = len(value.items) if kind.startswith("too_") and isinstance(value, Items) else describe(value)
        report.error(value.span, "wrong-value", f"{subject} should be {wanted}, not {found}")
    else:
        cause = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        joint = " " if cause.startswith("should") else ": "
        report.error(value.span, "wrong-value", f"{subject}{joint}{cause}")


def keys_at(model: type[BaseModel], path: tuple[str | int, ...]) -> list[str]:
    for step in path:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if isinstance(step, str) and step in fields:
            model = _model_in(fields[step].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and not typing.get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)
