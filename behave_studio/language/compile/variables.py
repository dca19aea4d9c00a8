"""Reads the declaration of a param, a memory key or a named tree's arg."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from behave_studio.host import Host
from behave_studio.language import models
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions.checker import UNKNOWN
from behave_studio.language.numbers import DECIMAL_COMMA, parse_number, show
from behave_studio.language.program import Variable
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, describe
from behave_studio.vocabulary import (
    BOOLEAN,
    EMPTY,
    EMPTY_LIST,
    LONGEST_LIST,
    MAP,
    NUMBER,
    TEXT,
    ListValue,
    Type,
    list_of,
)

BUILT_IN_TYPES = {
    "number": NUMBER,
    "boolean": BOOLEAN,
    "text": TEXT,
    "choice": Type("choice"),
    "map": MAP,
    "list": EMPTY_LIST,
}


def range_fault(variable: Variable, value: Any) -> str:
    """Why the value is outside the variable's bounds, or nothing if it is not."""
    if variable.min is not None and value < variable.min:
        return f"`{variable.name}` must be at least {show(variable.min)}, not {show(value)}"
    if variable.max is not None and value > variable.max:
        return f"`{variable.name}` must be at most {show(variable.max)}, not {show(value)}"
    return ""


@dataclass(frozen=True)
class VariableReader:
    host: Host
    maps: Collection[str]
    report: Report

    def declared(
        self, key: Scalar, value: Value, section: type[models.VariableModel] = models.VariableModel
    ) -> Variable:
        errors = self.report.error_count
        if isinstance(value, Entries) and not value.is_braced_text:
            model = read_section(section, value, f"`{key.text}`", self.report)
        elif isinstance(value, Items):
            model = models.VariableModel.model_construct(default=value)
        else:
            default = models.VALUE.scalar(value, f"the default of `{key.text}`", self.report)
            model = models.VariableModel.model_construct(default=default)
        broken = Variable(key.text, UNKNOWN, None, key.span)
        declared = self.type_of(model) if self.report.error_count == errors else UNKNOWN
        if model.default is None and declared.python is None and declared.item is None:
            if self.report.error_count == errors and "default" not in getattr(value, "values", ("default",)):
                self.report.error(key.span, "missing-key", f"`{key.text}` needs a `default`")
            return broken
        low, high = (self.bound(written, declared) for written in (model.min, model.max))
        if model.max and low is not None and high is not None and low > high:
            self.report.error(model.max.span, "wrong-value", "`max` is below `min`")
            return broken
        description = model.description.text.strip() if model.description else ""
        variable = Variable(
            key.text, declared, EMPTY if declared.item else None, key.span, low, high, description
        )
        if isinstance(model, models.ParamModel) and model.tune:
            variable = replace(variable, is_tunable=bool(models.FLAG.flag(model.tune, "`tune`", self.report)))
        return self.with_default(variable, model.default) if model.default else variable

    def with_default(self, variable: Variable, written: Value) -> Variable:
        return replace(variable, default=self.value_for(variable, written), span=written.span)

    def value_for(self, variable: Variable, written: Value) -> Any:
        if variable.type.item or (variable.type is UNKNOWN and isinstance(written, Items)):
            return self.list_for(variable, written)
        scalar = models.VALUE.scalar(written, f"`{variable.name}`", self.report)
        value = self.parse(variable.type, scalar, f"`{variable.name}`") if scalar else None
        if scalar and value is not None and (fault := range_fault(variable, value)):
            self.report.error(scalar.span, "out-of-range", fault)
        return value

    def list_for(self, variable: Variable, written: Value) -> ListValue:
        if not isinstance(written, Items):
            message = f"`{variable.name}` should be {variable.type}, not {describe(written)}"
            if not isinstance(written, Broken):
                self.report.error(written.span, "wrong-type", message, "write `[a, b]`, or `[]`")
            return EMPTY
        if len(written.items) > LONGEST_LIST:
            self.report.error(written.span, "limit", f"a list holds at most {LONGEST_LIST:,} things")
            return EMPTY
        each = replace(variable, type=variable.type.item or UNKNOWN)
        return ListValue([self.value_for(each, item) for item in written.items])

    def bound(self, written: Scalar | None, declared: Type) -> float | None:
        if written is None or declared is UNKNOWN:
            return None
        if declared is not NUMBER:
            self.report.error(written.span, "wrong-type", f"`min` and `max` are for numbers, not {declared}")
            return None
        bound: float | None = self.parse(NUMBER, written, "a bound")
        return bound

    def type_of(self, model: models.VariableModel) -> Type:
        named = model.type
        # A host's own type called `list` hides the built-in one, unless `of` shows which is meant.
        is_named_list = named and named.text == "list" and "list" not in self.host.types
        if model.of or is_named_list or (isinstance(model.default, Items) and not named):
            return self.list_type(model)
        if model.choices:
            if named and named.text not in ("choice", "text"):
                self.report.error(named.span, "wrong-type", "with `choices`, the type is `choice`")
            return self.choice(model.choices)
        if named is None:
            has_bounds = model.min or model.max
            return (
                NUMBER
                if has_bounds
                else self.inferred(model.default)
                if isinstance(model.default, Scalar)
                else UNKNOWN
            )
        types = BUILT_IN_TYPES | self.host.types
        if named.text == "choice":
            self.report.error(named.span, "missing-key", "a choice needs its `choices`")
        elif named.text not in types:
            message, help = f"there is no type called `{named.text}`", f"the types are {', '.join(types)}"
            self.report.unknown(named.span, "unknown-type", message, named.text, types, help)
        else:
            return types[named.text]
        return UNKNOWN

    def list_type(self, model: models.VariableModel) -> Type:
        named, default = model.type, model.default
        if named and named.text != "list":
            self.report.error(named.span, "wrong-type", "with `of`, the type is `list`")
            return UNKNOWN
        if model.of and model.of.text in BUILT_IN_TYPES.keys() & {"list", "map"} - self.host.types.keys():
            self.report.error(model.of.span, "wrong-type", "a list cannot hold lists or maps")
            return UNKNOWN
        if model.of or model.choices:
            each = self.type_of(models.VariableModel.model_construct(type=model.of, choices=model.choices))
            return UNKNOWN if each is UNKNOWN else list_of(each)
        if isinstance(default, Items) and default.items:
            shown = {self.inferred(item) for item in default.items if isinstance(item, Scalar)}
            return list_of(NUMBER if shown == {NUMBER} else BOOLEAN if shown == {BOOLEAN} else TEXT)
        written = named or default
        assert written is not None
        help = "write `{type: list, of: number}`, with the type of its items"
        self.report.error(written.span, "missing-key", "an empty list needs `of`", help)
        return UNKNOWN

    def choice(self, listed: Items) -> Type:
        scalars = (models.NAME.scalar(item, "a choice", self.report) for item in listed.items)
        words = [scalar.text for scalar in scalars if scalar]
        if not listed.items:
            self.report.error(listed.span, "wrong-value", "`choices` is empty")
        return Type("choice", tuple(words)) if words else UNKNOWN

    def inferred(self, default: Scalar) -> Type:
        if parse_number(default.text) is not None or DECIMAL_COMMA.fullmatch(default.text):
            return NUMBER
        if default.text.lower() in ("true", "false") or (default.boolean is not None and not default.style):
            return BOOLEAN
        return MAP if default.text in self.maps else TEXT

    def parse(self, declared: Type, scalar: Scalar, subject: str) -> Any:
        text = scalar.text
        if declared is UNKNOWN or (declared.python and text == "none"):
            return None
        known = self.maps if declared is MAP else declared.choices
        if declared is TEXT or text in known:
            return text
        value = parse_number(text) if declared is NUMBER else scalar.boolean if declared is BOOLEAN else None
        if value is None and declared is NUMBER and DECIMAL_COMMA.fullmatch(text):
            self.report.decimal_comma(scalar.span, text)
        elif value is None:
            wanted = "`none` to start with" if declared.python else declared
            message = f"{subject} should be {wanted}, not `{text}`"
            self.report.unknown(scalar.span, "wrong-type", message, text, known)
        return value
