"""The slots that hold expressions: one alone, or several by name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from behave_studio.language.yaml.values import Entries, Value
from behave_studio.lsp.glossary import Glossary, first_of_each
from behave_studio.lsp.names import Name, literals
from behave_studio.lsp.slots import FileSlot
from behave_studio.vocabulary import BOOLEAN, MAP, TEXT, Type

_CALL_OR_SIGN = re.compile(r"""(\w++)\s*+\(|'[^']*+'?|"[^"]*+"?|\w++|[(),]""")
_COMPARED = re.compile(r"""\b(\w++)\s*+[=!]=\s*+['"]?\w*+$""")
_IN_BRACES = re.compile(r"\{\w*+$")


@dataclass(frozen=True)
class VisibleNames:
    """What a place can see besides the file's names."""

    glossary: Glossary
    args: Sequence[Name] = ()
    private_memory: Sequence[Name] = ()
    machine: Value | None = None


@dataclass
class ExpressionSlot(FileSlot):
    scope: VisibleNames
    expected: Type | None = None
    holds_expression = True

    def words(self, text: str, offset: int) -> Iterable[Name]:
        before, scope, glossary = text[:offset], self.scope, self.scope.glossary
        values = first_of_each(scope.args, scope.private_memory, glossary.values())
        if self.expected is TEXT:
            return values.values() if _IN_BRACES.search(before) else ()
        function, index, first, is_quoted = _call_around(before)
        if is_quoted and function == "in_state":
            return glossary.states()
        if is_quoted and function == "event":
            events = first_of_each(glossary.events())
            return events.values() if index == 0 else events[first].parameters if first in events else ()
        expected = self.expected
        if (compared := _COMPARED.search(before)) and compared[1] in values:
            expected = values[compared[1]].type
        elif function in values and index < len(values[function].parameters):
            expected = values[function].parameters[index].type
        words = literals(expected)
        if is_quoted:
            return words
        if expected is MAP or function in ("here", "best"):
            return sorted(values.values(), key=lambda name: name.role != "map")
        return [*values.values(), *words] if expected is BOOLEAN else [*words, *values.values()]


def _call_around(before: str) -> tuple[str, int, str, bool]:
    """The innermost open call, the index of its argument, its first text, and whether a quote is open."""
    calls = [("", 0, "")]
    token = ""
    for found in _CALL_OR_SIGN.finditer(before):
        token, (function, index, first) = found[0], calls[-1]
        if token.endswith("(") and token[0] not in "'\"":
            calls.append((found[1] or "", 0, ""))
        elif token == ")" and len(calls) > 1:
            calls.pop()
        elif token == ",":
            calls[-1] = (function, index + 1, first)
        elif index == 0:
            calls[-1] = (function, index, token.strip("'\""))
    return (*calls[-1], token.startswith(("'", '"')) and token.count(token[0]) == 1)


@dataclass
class Assignments(FileSlot):
    """Values by name, as under `set` or an action."""

    scope: VisibleNames
    targets: Sequence[Name]

    def keys(self, written: Entries) -> Iterable[Name]:
        return [replace(name, needs_value=True) for name in self.targets]

    def under(self, key: str, written: Entries) -> FileSlot:
        return ExpressionSlot(
            self.scope, next((name.type for name in self.targets if name.text == key), None)
        )


class Arguments(Assignments):
    """A bare value gives the first."""

    holds_expression = True

    def words(self, text: str, offset: int) -> Iterable[Name]:
        return ExpressionSlot(self.scope, self.targets[0].type).words(text, offset) if self.targets else ()
