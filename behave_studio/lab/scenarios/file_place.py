"""A place in a test file, where a name or value is checked and its mistake reported."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from behave_studio.language.compile.variables import VariableReader
from behave_studio.language.diagnostics import Report
from behave_studio.language.program import Behaviour, Variable
from behave_studio.language.source import Span
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.vocabulary import Type

_MOST_NAMES_LISTED = 20


class NamedStub:
    """One of a host's own objects, known only by a name. It passes for an instance of the host's class."""

    def __init__(self, name: str, python: type) -> None:
        self._name, self._python = name, python

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._python

    def __eq__(self, other: object) -> bool:
        return type(other) is NamedStub and str(other) == self._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return self._name


@dataclass(frozen=True)
class FilePlace:
    value: Value
    report: Report
    key: Span
    """The key that leads to the value, or else the value itself."""

    def __getitem__(self, step: str | int) -> "FilePlace":
        """If a short form leaves that key or index out, the result points at this same value."""
        value = self.value
        if isinstance(value, Entries) and isinstance(step, str) and step in value.values:
            return FilePlace(value.values[step], self.report, value.keys[step].span)
        if isinstance(value, Items) and isinstance(step, int) and step < len(value.items):
            return FilePlace(value.items[step], self.report, value.items[step].span)
        return self if isinstance(value, Entries) else FilePlace(value, self.report, value.span)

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
        reader = VariableReader(bot.host, bot.definitions.maps, self.report)
        values = {}
        for name, written in self.value.values.items() if isinstance(self.value, Entries) else ():
            if not self[name].knows(kind, name, known, is_key=True):
                continue
            found = known[name]
            variable = found if isinstance(found, Variable) else Variable(name, found, None, written.span)
            if (python := variable.type.python) and isinstance(written, Scalar):
                values[name] = (
                    None if written.is_null or written.text == "none" else NamedStub(written.text, python)
                )
            else:
                values[name] = reader.value_for(variable, written)
        return values
