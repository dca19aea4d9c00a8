"""A place in a test file, where a name or value is checked and its mistake reported."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from behave_studio.lab.scenarios.things import TILE, NamedStub, ScriptedThings
from behave_studio.language.compile.variables import VariableReader
from behave_studio.language.diagnostics import Report
from behave_studio.language.program import Behaviour, Variable
from behave_studio.language.source import Span
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.vocabulary import LONGEST_LIST, NUMBER, ListValue, Type, list_of

_MOST_NAMES_LISTED = 20


@dataclass(frozen=True)
class FilePlace:
    value: Value
    report: Report
    key: Span
    """The key that leads to the value, or else the value itself."""
    things: ScriptedThings = field(default_factory=ScriptedThings)

    def __getitem__(self, step: str | int) -> "FilePlace":
        """If a short form leaves that key or index out, the result points at this same value."""
        value = self.value
        if isinstance(value, Entries) and isinstance(step, str) and step in value.values:
            return replace(self, value=value.values[step], key=value.keys[step].span)
        if isinstance(value, Items) and isinstance(step, int) and step < len(value.items):
            return replace(self, value=value.items[step], key=value.items[step].span)
        return self if isinstance(value, Entries) else replace(self, key=value.span)

    def error(self, code: str, message: str, help: str = "") -> None:
        self.report.error(self.key, code, message, help)

    def knows(self, kind: str, name: str, known: Collection[str], *, is_key: bool = False) -> bool:
        """Whether the name written here is among `known`. Reports it if not."""
        if name not in known:
            more = ", ..." if len(known) > _MOST_NAMES_LISTED else ""
            listed = ", ".join(sorted(known)[:_MOST_NAMES_LISTED]) + more
            span, code = self.key if is_key else self.value.span, f"unknown-{kind.split()[0].strip(',')}"
            help = f"there are: {listed}" if known else "there are none"
            self.report.unknown(span, code, f"there is no {kind} called `{name}`", name, known, help)
        return name in known

    def values(self, kind: str, known: Mapping[str, Variable | Type], bot: Behaviour) -> dict[str, Any]:
        """The mapping written here, each value read as the type that its name has in `known`."""
        values = {}
        for name, written in self.value.values.items() if isinstance(self.value, Entries) else ():
            if self[name].knows(kind, name, known, is_key=True):
                found = known[name]
                variable = found if isinstance(found, Variable) else Variable(name, found, None, written.span)
                values[name] = self[name].read(variable, bot)
        return values

    def read(self, variable: Variable, bot: Behaviour) -> Any:
        written, declared = self.value, variable.type
        if declared.item and isinstance(written, Items) and len(written.items) <= LONGEST_LIST:
            each = replace(variable, type=declared.item)
            return ListValue([self[index].read(each, bot) for index in range(len(written.items))])
        if declared.python and isinstance(written, Scalar):
            is_none = written.is_null or written.text == "none"
            return None if is_none else self.things.named(written.text, declared, bot.host)
        if declared.python and isinstance(written, Entries):
            return self._thing_with_fields(written, declared, bot)
        return VariableReader(bot.host, bot.definitions.maps, self.report).value_for(variable, written)

    def _thing_with_fields(self, written: Entries, declared: Type, bot: Behaviour) -> NamedStub | None:
        name, fields = next(iter(written.values.items()), ("", written))
        if len(written.values) != 1 or not isinstance(fields, Entries):
            message = f"{declared} is written as its name, or as `name: {{field: value}}`"
            self.report.error(written.span, "wrong-shape", message)
            return None
        thing, declaration = self.things.named(name, declared, bot.host), bot.host.declaration_of(declared)
        types = {key: each.type for key, each in declaration.fields.items()}
        given, tile_field = dict(fields.values), types.get("tile")
        if declaration.tile and isinstance(given.get("tile"), Items) and not (tile_field and tile_field.item):
            del given["tile"]
            self[name]["tile"]._put_on_tile(thing, tile_field, bot)
        rest = replace(self[name], value=replace(fields, values=given))
        self.things.change(thing, rest.values("field", types, bot))
        return thing

    def _put_on_tile(self, thing: NamedStub, tile_field: Type | None, bot: Behaviour) -> None:
        """If the type also has a field called `tile`, that is a thing at the same place."""
        numbers = self.read(Variable("tile", list_of(NUMBER), None, self.key), bot)
        if len(numbers) != 2 or None in numbers:
            self.error("wrong-value", "a tile is two numbers, as in `[3, 4]`")
            return
        tile = tuple(map(int, numbers))
        self.things.change(thing, {TILE: tile})
        if tile_field and tile_field.python:
            self.things.change(marker := self.things.named(str(tile), tile_field, bot.host), {TILE: tile})
            self.things.change(thing, {"tile": marker})
