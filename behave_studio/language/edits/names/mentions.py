"""A mention is one place where a name is written. This finds those inside an expression or a text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.expressions.checker import PLACEHOLDER
from behave_studio.language.expressions.syntax import is_name, tokens_of
from behave_studio.language.numbers import parse_number
from behave_studio.language.yaml.editable.building import raw_index
from behave_studio.language.yaml.editable.tree import (
    YamlNode,
    YamlScalar,
    as_list,
    fields_of,
    items_of,
    target_of,
    text_of,
    value_under,
)
from behave_studio.vocabulary import MAP, TEXT, Type

NameKind = Literal["value", "tree", "arg", "state", "event", "field", "token", "preset"]
VALUE_SECTIONS = tuple(section for section in SECTIONS if section != "trees")
_NAMED_BY_CALL: dict[str, tuple[NameKind, ...]] = {"in_state": ("state",), "event": ("event", "field")}
_OPERATORS = frozenset(("==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "and", "or", "not", "in"))


@dataclass(frozen=True, eq=False)
class Mention:
    kind: NameKind
    name: str
    scalar: YamlScalar
    start: int
    """In the scalar's text."""
    file: EditedFile
    home: EditedFile
    """Whose name it is: for a test, its bot."""
    of: str = ""
    """An arg's tree, or a field's event."""
    owner: YamlNode | None = None
    """What a local name is local to, or a state's machine."""
    declares: str = ""
    """Such as `param`, where this is the declaration."""
    in_root: bool = False
    braces: tuple[int, int] | None = None
    """Of the `{name}` in a text."""

    @property
    def span(self) -> tuple[int, int]:
        """In the file's normalised text."""
        index = raw_index(self.scalar, self.start, self.name)
        if index is None:
            return self.scalar.start, self.scalar.start + len(self.scalar.raw)
        return self.scalar.start + index, self.scalar.start + index + len(self.name)


class LocalName(NamedTuple):
    """An arg has its `tree`. Any other has its `owner`."""

    tree: str = ""
    owner: YamlNode | None = None
    declaration: YamlNode | None = None


@dataclass(frozen=True)
class MentionScope:
    """Where a scalar stands. Its copies add to the same `found`."""

    file: EditedFile
    home: EditedFile
    found: list[Mention] = field(default_factory=list)
    local_names: Mapping[str, LocalName] = field(default_factory=dict)
    events: tuple[str, ...] = ()
    """Those being answered."""
    in_root: bool = False

    def with_locals(self, names: Mapping[str, LocalName]) -> "MentionScope":
        return replace(self, local_names={**self.local_names, **names})

    def whole(
        self,
        kind: NameKind,
        node: YamlNode | None,
        of: str = "",
        owner: YamlNode | None = None,
        declares: str = "",
    ) -> None:
        """For a scalar that is one name, or a list of them."""
        for each in items_of(node):
            if isinstance(each, YamlScalar) and (name := each.text.strip()):
                self.found.append(
                    replace(
                        self.at(kind, name, each, each.text.index(name), of), owner=owner, declares=declares
                    )
                )

    def at(self, kind: NameKind, name: str, scalar: YamlScalar, start: int, of: str = "") -> Mention:
        return Mention(kind, name, scalar, start, self.file, self.home, of, in_root=self.in_root)

    def value(self, name: str, scalar: YamlScalar, start: int) -> Mention:
        local = self.local_names.get(name, LocalName())
        return replace(
            self.at("arg" if local.tree else "value", name, scalar, start, local.tree), owner=local.owner
        )

    def declaration_of(self, name: str) -> YamlNode | None:
        """Of a param, a memory key or an arg."""
        if name in self.local_names:
            return self.local_names[name].declaration
        return variable_named(self.home, name)

    def expression(self, node: YamlNode | None, expected: Type | None = None) -> None:
        if expected and node and as_list(target_of(node)):
            expected = expected.item
        for scalar in items_of(node):
            if not isinstance(scalar, YamlScalar):
                continue
            if expected is not TEXT:
                self._tokens(scalar, 0, len(scalar.text), expected.choices if expected else ())
                continue
            for braces in PLACEHOLDER.finditer(scalar.text):
                if all(map(is_name, braces[1].split("."))):
                    first = len(self.found)
                    self._tokens(scalar, *braces.span(1), ())
                    self.found[first:] = [replace(each, braces=braces.span()) for each in self.found[first:]]

    def _tokens(self, scalar: YamlScalar, start: int, end: int, choices: tuple[str, ...]) -> None:
        """Goes by tokens, so that an expression with a mistake still gives its names."""
        tokens = tokens_of(scalar.text[start:end])
        words = [token.text for token in tokens] + [""] * 6
        taken = set()
        for index, token in enumerate(tokens):
            name, before, after = token.text, words[index - 1], words[index + 1]
            if token.kind != "name" or not is_name(name) or before == "." or index in taken:
                continue
            if after == "(":
                called = ""
                for kind, place in zip(_NAMED_BY_CALL.get(name, ()), (index + 2, index + 4), strict=False):
                    if (
                        words[place - 1] in ("(", ",")
                        and words[place]
                        and tokens[place].kind in ("name", "text")
                    ):
                        quote = tokens[place].kind == "text"
                        named = words[place][1:-1] if quote else words[place]
                        self.found.append(
                            self.at(kind, named, scalar, start + tokens[place].start + quote, called)
                        )
                        called = named
                        taken.add(place)
                    else:
                        break
            elif name == "event" and after == "." and words[index + 2] and not self._is_declared(name):
                at = start + tokens[index + 2].start
                self.found.extend(
                    self.at("field", words[index + 2], scalar, at, each) for each in self.events
                )
            elif not self._is_choice(words, index, choices):
                self.found.append(self.value(name, scalar, start + token.start))

    def _is_declared(self, name: str) -> bool:
        return name in self.local_names or name in self.home.names(*VALUE_SECTIONS)

    def _is_choice(self, words: list[str], index: int, expected: tuple[str, ...]) -> bool:
        """A choice's value hides a name, where that choice is expected or compared with."""
        name, before, after = words[index], words[index - 1], words[index + 1]
        if before in ("==", "!="):
            return name in self._choices_of(words[index - 2])
        return name in expected and before in ("", "else", "(") and after not in _OPERATORS

    def _choices_of(self, name: str) -> tuple[str, ...]:
        if self._is_declared(name):
            declared = declared_type(self.home, self.declaration_of(name))
            return declared.choices if declared else ()
        sense = self.home.host.senses.get(name)
        return sense.returns.choices if sense else ()


def variable_named(file: EditedFile, name: str) -> YamlNode | None:
    """Its first declaration, since a later one may only retune it."""
    found = [entry.value for key in ("params", "memory") for _, entry in file.definitions(key, name)]
    return next((value for value in found if fields_of(value)), found[-1] if found else None)


def declared_type(file: EditedFile, declaration: YamlNode | None) -> Type | None:
    """Only the types that change how a value is read: text, a choice and a map."""
    if declaration is None:
        return None
    if choices := items_of(value_under(declaration, "choices")):
        return Type("choice", tuple(map(text_of, choices)))
    if named := text_of(value_under(declaration, "type")):
        return {"text": TEXT, "map": MAP}.get(named)
    default = value_under(declaration, "default") or target_of(declaration)
    if not isinstance(default, YamlScalar) or default.is_null or parse_number(default.text) is not None:
        return None
    if default.text.lower() in ("true", "false", *(() if default.style else ("yes", "no"))):
        return None
    return MAP if default.text in file.names("maps") else TEXT
