"""Checks one level of located YAML against a pydantic model, leaving what lies deeper for its own turn.

Going level by level keeps every mistake at its own line, and lets the load go on past it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, core_schema

from behave_studio.language.diagnostics import Report, did_you_mean, nearest
from behave_studio.language.validation import translate_errors
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, describe, is_null


@dataclass(frozen=True, eq=False)
class Shape:
    """What may be written for a key: its check here, and its JSON Schema for editors."""

    phrase: str
    accepts: tuple[type, ...]
    schema: Mapping[str, Any] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    may_be_empty: bool = False

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._validate)

    def _validate(self, value: Value) -> Any:
        if isinstance(value, Broken) or (self.may_be_empty and is_null(value)):
            return None
        if not self.fits(value):
            raise ValueError(self.phrase)
        return value.text if self.words and isinstance(value, Scalar) else value

    def fits(self, value: Value) -> bool:
        if not isinstance(value, self.accepts) or is_null(value):
            return False
        return not self.words or (isinstance(value, Scalar) and value.text in self.words)

    def complain(self, value: Value, subject: str, report: Report) -> None:
        if isinstance(value, Broken):
            return
        message = f"{subject} should be {self.phrase}, not {describe(value)}"
        if self.words and isinstance(value, Scalar):
            report.error(value.span, "wrong-value", message, did_you_mean(value.text, self.words))
        elif isinstance(value, Entries) and value.is_braced_text and Scalar in self.accepts:
            message = "YAML reads unquoted text that starts with `{` as a mapping"
            report.error(value.span, "unquoted-brace", message, "put the whole value in quotes")
        else:
            help = "start each item with `- `" if self.accepts == (Items,) and not is_null(value) else ""
            report.error(value.span, "wrong-shape", message, help)

    def scalar(self, value: Value, subject: str, report: Report) -> Scalar | None:
        if isinstance(value, Scalar) and self.fits(value):
            return value
        self.complain(value, subject, report)
        return None

    def flag(self, value: Value, subject: str, report: Report) -> bool:
        if isinstance(value, Scalar) and value.boolean is not None:
            return value.boolean
        self.complain(value, subject, report)
        return False


def one_of(*words: str) -> Shape:
    phrase = ", ".join(f"`{word}`" for word in words[:-1]) + f" or `{words[-1]}`"
    return Shape(phrase, (Scalar,), {"enum": list(words)}, words)


class Section(BaseModel):
    """A mapping of the language. A field that is missing or mistaken is None."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


SectionType = TypeVar("SectionType", bound=Section)


@cache
def shapes_of(model: type[Section]) -> dict[str, Shape]:
    return {field.alias or name: field.metadata[0] for name, field in model.model_fields.items()}


def comma_help(entries: Entries, unknown_key: str) -> str:
    is_rest_of_text = entries.is_flow and is_null(entries.values[unknown_key])
    return "inside `{...}`, text with a comma in it needs quotes" if is_rest_of_text else ""


def read_section(
    model: type[SectionType], value: Value, what: str, report: Report, required: tuple[str, ...] = ()
) -> SectionType:
    if not isinstance(value, Entries):
        if not isinstance(value, Broken) and (required or not is_null(value)):
            report.error(value.span, "wrong-shape", f"{what} should be a mapping, not {describe(value)}")
        return model()
    shapes, given = shapes_of(model), dict(value.values)
    for key in [key for key in given if key not in shapes]:
        message = f"{what} has no key called `{key}`"
        help = comma_help(value, key) or f"its keys are {', '.join(shapes)}"
        report.unknown(value.keys[key].span, "unknown-key", message, key, shapes, help)
        # Reading on as if it were spelt right keeps one slip from causing more reports.
        if meant := nearest(key, shapes):
            given.setdefault(meant, given[key])
        del given[key]
    if len(given) == len(value.values) and (missing := [key for key in required if key not in given]):
        report.error(value.span, "missing-key", f"{what} needs `{missing[0]}`")
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        for error in translate_errors(invalid, model):
            key = str(error.path[0])
            mistaken = given.pop(key)
            if key in value.values:
                shapes[key].complain(mistaken, f"`{key}`", report)
        return model.model_validate(given)
