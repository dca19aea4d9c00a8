"""Reads YAML data files, such as levels, rules and tests, with the same diagnostics as behaviours."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WithJsonSchema, field_validator

from behave_studio.language.diagnostics import Report
from behave_studio.language.numbers import parse_number
from behave_studio.language.source import Source, Span
from behave_studio.language.storage.formats import NEWER_DATA_READER, check_format, newest_format
from behave_studio.language.validation import FieldError, translate_errors
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value

Model = TypeVar("Model", bound=BaseModel)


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

    @field_validator("description", mode="before", check_fields=False, json_schema_input_type=str | None)
    @classmethod
    def _description_may_be_empty(cls, value: Any) -> Any:
        return "" if value is None else value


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
        for error in translate_errors(invalid, model):
            _report(error, top, report)
    report.raise_errors([source.path])
    return Document(value, top)


def plain(value: Value) -> Any:
    """Ordinary lists and dictionaries of text and None."""
    if isinstance(value, Entries):
        return {key: plain(inner) for key, inner in value.values.items()}
    if isinstance(value, Items):
        return [plain(item) for item in value.items]
    return value.text if isinstance(value, Scalar) and not value.is_null else None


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


def _report(error: FieldError, top: Entries, report: Report) -> None:
    value, key = _follow(top, error.path)
    if isinstance(value, Broken):
        return
    span, subject, message = value.span, f"`{key.text}`" if key else "the file", error.message
    if key and error.path[-1] == "[key]":
        span, subject = key.span, "this key"
    elif key and error.code in ("unknown-key", "missing-key"):
        span = key.span
    if key and error.code == "unknown-key":
        message = f"there is no key called `{key.text}`"
    elif message.startswith(("this should", "this needs")):
        message = subject + message.removeprefix("this") + (error.given and f", not {error.given}")
    elif error.code == "wrong-value":
        message = f"{subject}: {message}"
    report.error(span, error.code, message, error.help)
