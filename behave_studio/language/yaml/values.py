"""The ranged YAML tree. Loading, editing and the language server all read it."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field

from behave_studio.language.source import Range, Span

NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(eq=False, slots=True)
class Value:
    span: Span
    _: KW_ONLY
    start: int = 0
    end: int = 0
    """Indexes in the text. They leave out the value's own anchor, and the comments around it."""
    written: Sequence["Value"] = ()
    """A list's items, or a mapping's keys and values in turn, with aliases and `<<` left as they stand."""
    anchor: "Anchor | None" = None

    @property
    def range(self) -> Range:
        return Range(self.span.source, self.start, self.end)

    @property
    def is_absent(self) -> bool:
        """The value of `key:`. Its range is empty, and follows the colon."""
        return self.start == self.end and not self.anchor

    def walk(self) -> Iterator["Value"]:
        yield self
        for inner in self.written:
            yield from inner.walk()


@dataclass(eq=False, slots=True)
class Alias(Value):
    """Found only in `written`. Everywhere else, its target stands in its place."""

    target: Value


@dataclass(eq=False, slots=True)
class Anchor:
    name: str
    start: int
    aliases: list[Alias] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Scalar(Value):
    """Always kept as text: the place where it is used decides what it means."""

    text: str
    style: str = ""
    """Empty when unquoted, else one of ' " | >."""

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in NULLS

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
class Items(Value):
    items: list[Value] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Entries(Value):
    values: dict[str, Value] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)
    is_flow: bool = False
    ranges: dict[str, Range] = field(default_factory=dict)
    """Of each entry, from its key to the end of its value."""

    @property
    def is_braced_text(self) -> bool:
        """`{name}`, which YAML reads as a key with no value."""
        return self.is_flow and [getattr(value, "text", None) for value in self.values.values()] == [""]

    def entry(self, name: str) -> tuple[Value, Value] | None:
        """The key and value as written here. None for a key that is only merged in."""
        pairs = zip(self.written[::2], self.written[1::2], strict=True)
        return next((pair for pair in pairs if resolved(pair[0]) is self.keys.get(name)), None)


@dataclass(eq=False, slots=True)
class Broken(Value):
    """Stands where a mistake has been reported, so that nothing reports it again."""


def resolved(value: Value) -> Value:
    return value.target if isinstance(value, Alias) else value


def is_null(value: Value | None) -> bool:
    return value is None or (isinstance(value, Scalar) and value.is_null)


def describe(value: Value) -> str:
    if isinstance(value, Scalar):
        return "nothing" if value.is_null else f"`{value.text[:60]}`"
    return "a list" if isinstance(value, Items) else "a mapping"
