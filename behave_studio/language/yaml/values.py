"""YAML values that know where they were written."""

from dataclasses import dataclass, field

from behave_studio.language.source import Span

_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(eq=False, slots=True)
class Scalar:
    """Always kept as text: the place where it is used decides what it means."""

    span: Span
    text: str
    style: str = ""
    """Empty when unquoted, else one of ' " | >."""

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in _NULLS

    @property
    def boolean(self) -> bool | None:
        return _BOOLEANS.get(self.text.lower())

    def part(self, offset: int, length: int = 1) -> Span:
        """Where `text[offset:]` is in the file. Quoting and folding move only the white space about."""
        source, line, column = self.span.source, self.span.line, self.span.column - 1
        quotes = len(self.style)
        if self.style in "'\"" and self.span.length == len(self.text) + 2 * quotes:
            return Span(source, line, column + 1 + quotes + min(offset, len(self.text) - 1), length)
        if self.style in ("|", ">"):
            line, column = line + 1, 0
        elif self.style:
            column += 1
        if offset and not self.text[offset:].strip():
            offset = len(self.text.rstrip()) - 1
        before = self.text[:offset]
        to_skip = len("".join(before.split())) + (before.count(self.style) if self.style in ("'", '"') else 0)
        for number in range(line, line + len(self.text) + 1):
            for index, character in enumerate(source.line(number)[column:], column):
                if not character.isspace() and (to_skip := to_skip - 1) < 0:
                    return Span(source, number, index + 1, length)
            column = 0
        return self.span


@dataclass(eq=False, slots=True)
class Items:
    span: Span
    items: list["Value"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Entries:
    span: Span
    values: dict[str, "Value"] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)
    is_flow: bool = False

    @property
    def is_braced_text(self) -> bool:
        """`{name}`, which YAML reads as a key with no value."""
        return self.is_flow and [getattr(value, "text", None) for value in self.values.values()] == [""]


@dataclass(eq=False, slots=True)
class Broken:
    """Stands where a mistake has been reported, so that nothing reports it again."""

    span: Span


Value = Scalar | Items | Entries | Broken


def is_null(value: Value | None) -> bool:
    return value is None or (isinstance(value, Scalar) and value.is_null)


def describe(value: Value) -> str:
    if isinstance(value, Scalar):
        return "nothing" if value.is_null else f"`{value.text[:60]}`"
    return "a list" if isinstance(value, Items) else "a mapping"
