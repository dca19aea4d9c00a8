"""Reads half-typed YAML as far as it makes sense, and finds the way down to the cursor.

A YAML parser gives up at the first mistake, and a file that is being typed nearly always has one. This goes
by indentation, so a mistake costs only its own line. Diagnostics come from the real reader.
"""

import re
from dataclasses import dataclass

from behave_studio.language import limits
from behave_studio.language.source import Source, Span
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value

# Stands at the cursor, so that an empty place holds a scalar too. It is a noncharacter, which YAML forbids.
_MARK = "\uffff"
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"?+|'(?:[^']|'')*+'?+)"""
_WORDS = r"(?:[^\s:{stop}]|:(?![\s{stop}]|$)|\s++(?=[^\s#:{stop}]))++"
_FLOW_SCALAR = re.compile(_QUOTED + "|" + _WORDS.format(stop=r",\[\]{}"))
_BLOCK_SCALAR = re.compile(_QUOTED + r"|(?:\S|\s++(?=[^\s#]))++")
_KEY = re.compile(rf"({_QUOTED}|(?![\[{{\"'#]){_WORDS.format(stop='')})\s*+:(?=\s|$)")
_DASH = re.compile(r"-(?=\s|$)")
_COLON = re.compile(r"\s*+:")
_GAP = re.compile(r"\s*+(?:&\S++\s*+)?(?:#.*)?")
_OPEN_KEY = re.compile(_KEY.pattern + _GAP.pattern)
_NO_CONTENT = re.compile(r"\s*+(?:#.*)?|(?:---|%).*")


@dataclass(frozen=True)
class Cursor:
    trail: tuple[tuple[Entries | Items, str], ...]
    """The collections around the scalar, outermost first, each with the key that leads inward."""
    scalar: Scalar
    offset: int
    """Within the scalar's text."""
    keys_of: Entries | None
    """The mapping, if the scalar is one of its keys."""
    may_become_key: bool
    has_colon: bool


def sketch(source: Source) -> Entries:
    return _Sketcher(source).top()


def cursor_at(source: Source, line: int, column: int) -> Cursor | None:
    """None in a comment, or where nothing can be written. Line and column count from 1."""
    sketcher = _Sketcher(source, (line - 1, column - 1))
    return sketcher.find(sketcher.top(), ())


class _Sketcher:
    def __init__(self, source: Source, cursor: tuple[int, int] | None = None) -> None:
        self.source, self.cursor = source, cursor
        self.lines = source.text.replace(_MARK, "\ufffd").split("\n")
        if cursor and cursor[0] < len(self.lines):
            line = self.lines[cursor[0]]
            self.lines[cursor[0]] = line[: cursor[1]] + _MARK + line[cursor[1] :]
        self.row = self.column = self.depth = 0
        self.marked: Scalar | None = None
        self.offset, self.may_become_key, self.has_colon = 0, False, False

    def top(self) -> Entries:
        self.row = self.content_from(0)
        return self.mapping(0)

    def find(self, value: Value, trail: tuple[tuple[Entries | Items, str], ...]) -> Cursor | None:
        if self.marked is None:
            return None
        if value is self.marked or (isinstance(value, Entries) and self.marked in value.keys.values()):
            keys_of = value if isinstance(value, Entries) else None
            return Cursor(trail, self.marked, self.offset, keys_of, self.may_become_key, self.has_colon)
        if not isinstance(value, Entries | Items):
            return None
        inner = value.values.items() if isinstance(value, Entries) else (("", item) for item in value.items)
        return next(filter(None, (self.find(each, (*trail, (value, key))) for key, each in inner)), None)

    def line(self, row: int) -> str:
        return self.lines[row] if row < len(self.lines) else ""

    def indent(self, row: int) -> int:
        return len(self.line(row)) - len(self.line(row).lstrip()) if row < len(self.lines) else -1

    def content_from(self, row: int) -> int:
        while row < len(self.lines) and _NO_CONTENT.fullmatch(self.lines[row]):
            row += 1
        return row

    def is_structure(self, row: int) -> bool:
        return any(start.match(self.line(row), self.indent(row)) for start in (_DASH, _KEY))

    def at(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.line(self.row), self.column)

    def take(self, pattern: re.Pattern[str]) -> str:
        taken = self.peek(pattern)
        self.column += len(taken)
        return taken

    def ahead(self) -> str:
        return self.line(self.row)[self.column : self.column + 1]

    def go_to(self, row: int) -> None:
        self.row = self.content_from(row)
        self.column = self.indent(self.row)

    def span(self, length: int = 1) -> Span:
        is_past_mark = self.cursor is not None and self.cursor[0] == self.row and self.cursor[1] < self.column
        return Span(self.source, self.row + 1, self.column + 1 - is_past_mark, max(1, length))

    def scalar(self, written: str, may_become_key: bool = False) -> Scalar:
        style = written[0] if written.startswith(("'", '"')) else ""
        text = written[len(style) :].removesuffix(style)
        scalar = Scalar(self.span(len(written.replace(_MARK, ""))), text.replace(_MARK, ""), style)
        self.column += len(written)
        if _MARK in text:
            self.marked, self.offset, self.may_become_key = scalar, text.index(_MARK), may_become_key
            self.has_colon = bool(self.at(_COLON))
        return scalar

    def add(self, entries: Entries, key: Scalar, value: Value) -> None:
        # The key being typed is not yet a name, and must not replace its twin.
        name = _MARK if key is self.marked else key.text
        entries.keys[name], entries.values[name] = key, value

    def reach_sibling(self, indent: int) -> bool:
        """Passes over stray words, which would otherwise end the collection."""
        while self.row < len(self.lines):
            if self.is_structure(self.row) or _MARK in self.line(self.row) or self.indent(self.row) == indent:
                return self.indent(self.row) >= indent
            self.go_to(self.row + 1)
        return False

    def mapping(self, indent: int) -> Entries:
        entries = Entries(self.span())
        while self.row < len(self.lines):
            self.column = own_indent = max(self.column, self.indent(self.row))
            if self.at(_DASH):
                self.go_to(self.row + 1)
            else:
                written = self.at(_KEY)
                key = self.scalar(written[1] if written else self.peek(_BLOCK_SCALAR))
                self.take(_COLON)
                self.add(entries, key, self.value(own_indent, is_item=False))
            if not self.reach_sibling(indent):
                break
        return entries

    def sequence(self, owner: int) -> Items:
        items, indent = Items(self.span()), self.column
        while True:
            own_indent = self.column
            if self.take(_DASH):
                items.items.append(self.value(own_indent, is_item=True))
            else:
                self.go_to(self.row + 1)
            if not self.reach_sibling(indent):
                return items
            # A list may stand at the indent of its key, and then the next key ends it.
            if self.column == owner and not self.at(_DASH):
                return items

    def peek(self, pattern: re.Pattern[str]) -> str:
        return found[0] if (found := self.at(pattern)) else ""

    def value(self, owner: int, is_item: bool) -> Value:
        """What follows a key's colon, or a dash, at the indent `owner`. Ends at the start of a later line."""
        self.take(_GAP)
        starts_line = not self.ahead()
        if starts_line:
            nothing = Scalar(self.span(), "")
            self.go_to(self.row + 1)
            if self.column < owner + (is_item or not self.at(_DASH)):
                return nothing
        if self.depth >= limits.YAML_DEPTH:
            return self.give_up()
        self.depth += 1
        value = self.block(owner) if starts_line or is_item else self.inline(owner)
        self.depth -= 1
        return value

    def give_up(self) -> Broken:
        """The file is past a limit and will be refused, so the rest is not worth the time."""
        broken = Broken(self.span())
        self.go_to(len(self.lines))
        return broken

    def block(self, owner: int) -> Value:
        below = self.content_from(self.row + 1)
        # A word above the rest of a collection is yet to get its dash, or its colon.
        heads_more = (
            self.indent(below) >= self.column and self.is_structure(below) and self.ahead() not in "[{"
        )
        if not (self.at(_DASH) or self.at(_KEY) or heads_more):
            return self.inline(owner, may_become_key=True)
        return self.sequence(owner) if self.is_list(owner) else self.mapping(self.column)

    def is_list(self, owner: int) -> bool:
        """Where dashes and keys are mixed, the entry that holds the cursor decides, or else the majority."""
        if self.column == owner or self.column != self.indent(self.row):
            return bool(self.at(_DASH))
        dashes: list[bool] = []
        row, has_open_key = self.row, False
        while self.indent(row) >= self.column:
            if self.indent(row) == self.column and self.is_structure(row):
                dashes.append(bool(_DASH.match(self.line(row), self.column)))
                # A list may stand at the indent of its key, so dashes after such a key prove nothing.
                has_open_key |= not dashes[-1] and bool(_OPEN_KEY.fullmatch(self.line(row), self.column))
            if dashes and _MARK in self.line(row):
                return dashes[-1] and not has_open_key
            row = self.content_from(row + 1)
        return not has_open_key and 2 * sum(dashes) > len(dashes)

    def inline(self, owner: int, may_become_key: bool = False) -> Value:
        if self.ahead() in "[{":
            collection = self.flow(owner, self.depth)
            self.go_to(self.row + 1)
            return collection
        scalar = self.scalar(self.peek(_BLOCK_SCALAR), may_become_key)
        is_text_block = not scalar.style and scalar.text.startswith(("|", ">"))
        parts = [] if is_text_block else [scalar]
        self.go_to(self.row + 1)
        while self.column > owner and (is_text_block or not self.is_structure(self.row)):
            parts.append(self.scalar(self.peek(_BLOCK_SCALAR)))
            self.go_to(self.row + 1)
        if self.marked and self.marked in parts:
            return self.marked
        return Scalar(scalar.span, " ".join(part.text for part in parts), scalar.style)

    def reach_flow_content(self, owner: int) -> bool:
        """A bracket that is never closed ends where the indent says that it must."""
        self.take(_GAP)
        if not self.ahead():
            below = self.content_from(self.row + 1)
            if self.indent(below) > owner or self.line(below).lstrip().startswith(("]", "}")):
                self.go_to(below)
        return bool(self.ahead())

    def flow(self, owner: int, depth: int) -> Value:
        if depth >= limits.YAML_DEPTH:
            return self.give_up()
        collection = Entries(self.span(), is_flow=True) if self.ahead() == "{" else Items(self.span())
        self.column += 1
        while self.reach_flow_content(owner):
            if (sign := self.ahead()) in ",:]}":
                self.column += 1
                if sign in "]}":
                    break
                continue
            first = self.flow_value(owner, depth, may_become_key=True)
            is_pair = bool(self.take(_COLON))
            self.take(_GAP)
            value = self.flow_value(owner, depth) if is_pair else Scalar(first.span, "")
            if isinstance(collection, Entries):
                if isinstance(first, Scalar):
                    self.add(collection, first, value)
            elif is_pair and isinstance(first, Scalar):
                collection.items.append(pair := Entries(first.span, is_flow=True))
                self.add(pair, first, value)
            else:
                collection.items.append(first)
        return collection

    def flow_value(self, owner: int, depth: int, may_become_key: bool = False) -> Value:
        if self.ahead() in ("[", "{"):
            return self.flow(owner, depth + 1)
        return self.scalar(self.peek(_FLOW_SCALAR), may_become_key)
