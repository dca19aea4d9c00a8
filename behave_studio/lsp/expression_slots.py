"""The slots that hold expressions: one alone, or several by name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from behave_studio.language.yaml.values import Entries, Value
from behave_studio.lsp.expression_types import fields_of, type_of
from behave_studio.lsp.glossary import Glossary, first_of_each
from behave_studio.lsp.names import Name, literals
from behave_studio.lsp.slots import FileSlot
from behave_studio.vocabulary import BOOLEAN, MAP, TEXT, Type

_CALL_OR_SIGN = re.compile(r"""(\w++)\s*+\(|'[^']*+'?|"[^"]*+"?|\w++|[(),]""")
_COMPARED = re.compile(r"""(?<![\w.])([\w.]++)\s*+[=!]=\s*+['"]?\w*+$""")
_IN_BRACES = re.compile(r"\{[\w.]*+$")


@dataclass(frozen=True)
class VisibleNames:
    """What a place can see besides the file's names."""

    glossary: Glossary
    args: Sequence[Name] = ()
    private_memory: Sequence[Name] = ()
    machine: Value | None = None
    locals: Sequence[Name] = ()
    events: Sequence[Name] = ()
    """Those that `event.field` may be answering."""


@dataclass
class ExpressionSlot(FileSlot):
    scope: VisibleNames
    expected: Type | None = None
    holds_expression = True

    def words(self, text: str, offset: int) -> Iterable[Name]:
        before, scope, glossary = text[:offset], self.scope, self.scope.glossary
        values = first_of_each(scope.locals, scope.args, scope.private_memory, glossary.values())
        if self.expected is TEXT and not _IN_BRACES.search(before):
            return ()
        if owner := _owner_before_dot(before):
            return self._fields_of(owner, values)
        if self.expected is TEXT:
            return values.values()
        function, index, first, is_quoted = _call_around(before)
        if is_quoted and function == "in_state":
            return glossary.states()
        if is_quoted and function == "event":
            events = first_of_each(glossary.events())
            return events.values() if index == 0 else events[first].parameters if first in events else ()
        expected = self.expected
        if compared := _COMPARED.search(before):
            expected = type_of(glossary, compared[1], values.values())
        elif function in values and index < len(values[function].parameters):
            expected = values[function].parameters[index].type
        words = literals(expected)
        if is_quoted:
            return words
        if expected is MAP or (function in ("here", "best", "value_at") and index == 0):
            maps = first_of_each(() if expected is MAP else glossary.layers(), values.values())
            return sorted(maps.values(), key=lambda name: name.role != "map")
        return [*values.values(), *words] if expected is BOOLEAN else [*words, *values.values()]

    def item(self) -> FileSlot:
        """In a list of expressions, or of conditions."""
        return ExpressionSlot(self.scope, self.expected and (self.expected.item or self.expected))

    def _fields_of(self, owner: str, values: Mapping[str, Name]) -> Iterable[Name]:
        glossary, events = self.scope.glossary, self.scope.events
        if owner.partition(".")[0] != "event" or values["event"].origin:
            return fields_of(glossary, type_of(glossary, owner, values.values()))
        in_all = [
            replace(field, role="value", summary=f"field, {field.type}")
            for field in (events[0].parameters if events else ())
            if all(field.text in first_of_each(event.parameters) for event in events)
        ]
        if owner == "event":
            return in_all
        return fields_of(glossary, type_of(glossary, owner.removeprefix("event."), in_all))


def _owner_before_dot(before: str) -> str:
    """`xs[0]` if the cursor is in the field of `1 + xs[0].re`. Empty if it is in no field."""
    backwards = before[::-1]
    if not (field := re.match(r"\w*+\.", backwards)):
        return ""
    end, depth = field.end(), 0
    for character in backwards[end:]:
        depth += (character in ")]") - (character in "([")
        if depth < 0 or (depth == 0 and not (character.isalnum() or character in "_.([")):
            break
        end += 1
    return backwards[field.end() : end][::-1]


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
