"""Builds the editable tree from the ranged one, giving each character between the values to an entry."""

import re

from behave_studio.language.yaml.editable.tree import (
    CommentLine,
    YamlAlias,
    YamlCollection,
    YamlEntry,
    YamlNode,
    YamlScalar,
    meaning_of,
)
from behave_studio.language.yaml.values import Alias, Entries, Items, Scalar, Value

_GAP = re.compile(r"(?:\s|#.*)*+")
_FILE_HEADING = re.compile(r"(?s:.*)^(?:---|%|#\s*yaml-language-server|[ \t]*$).*\n|", re.MULTILINE)


def read_editable(text: str, top: Value | None) -> tuple[str, YamlEntry, str]:
    """What comes before the top value, an entry that holds it, and what comes after. `text` ends a line."""
    if top is None or top.is_absent:
        return text, YamlEntry(YamlCollection(is_mapping=True)), ""
    reader = _EditableReader(text)
    if not reader.is_block(top):
        return text[: _begin(top)], YamlEntry(reader.inline(top, 0)), text[top.end :]
    heading = next(_FILE_HEADING.finditer(text, 0, reader.line_start(top.start)))[0]
    reader.at = max(len(heading), reader.next_line(top.anchor.start) if top.anchor else 0)
    head = text[: reader.at]
    root = YamlEntry(reader.block(top, len(text)), indent=reader.column(top.start), end=len(text))
    return head, root, text[reader.at :]


def _begin(value: Value) -> int:
    return value.anchor.start if value.anchor else value.start


def _pairs(value: Value) -> list[tuple[Value | None, Value]]:
    if isinstance(value, Entries):
        return list(zip(value.written[::2], value.written[1::2], strict=True))
    return [(None, item) for item in value.written]


def _comment_lines(lines: list[str], column: int) -> list[CommentLine]:
    return [
        CommentLine(line.lstrip(" "), _indent(line) - column) if line.strip() else CommentLine(line)
        for line in lines
    ]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _give_lines_above(entry: YamlEntry, lines: list[str], column: int) -> None:
    found = _comment_lines(lines, column)
    cut = max((index + 1 for index, line in enumerate(found) if line.is_blank), default=0)
    entry.spacing, entry.above = found[:cut], found[cut:]


class _EditableReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        """The start of the first line that no entry has yet."""
        self.anchored: dict[Value, YamlNode] = {}

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def next_line(self, index: int) -> int:
        return self.text.index("\n", index) + 1

    def column(self, index: int) -> int:
        return index - self.line_start(index)

    def past_gap(self, index: int) -> int:
        gap = _GAP.match(self.text, index)
        return gap.end() if gap else index

    def is_block(self, value: Value) -> bool:
        if isinstance(value, Entries):
            return not value.is_flow
        return isinstance(value, Items) and self.text[value.start] != "["

    def rest_of_line(self, index: int) -> str:
        self.at = self.next_line(index)
        return self.text[index : self.at - 1]

    def lines_ahead(self) -> list[str]:
        return self.text[self.at : self.past_gap(self.at)].split("\n")[:-1]

    def take_comments(self, least_indent: int, column: int) -> list[CommentLine]:
        lines, count = self.lines_ahead(), 0
        for index, line in enumerate(lines):
            if line.strip():
                if _indent(line) < least_indent:
                    break
                count = index + 1
        self.at += sum(len(line) + 1 for line in lines[:count])
        return _comment_lines(lines[:count], column)

    def block(self, value: Value, owner_column: int) -> YamlCollection:
        column = self.column(value.start)
        collection = YamlCollection(isinstance(value, Entries), home=column)
        for key, inner in _pairs(value):
            entry = YamlEntry(YamlScalar(), owner=collection, home=column, start=value.start, end=inner.end)
            follows_dash = not collection.entries and bool(
                self.text[value.start - column : value.start].strip()
            )
            if not follows_dash:
                entry.start = self.past_gap(self.at)
                _give_lines_above(entry, self.lines_ahead(), column)
            self.block_value(entry, inner, self.key(entry, key, column) if key else entry.start + 1)
            entry.below = self.take_comments(column + 1, column)
            collection.entries.append(entry)
        if column > owner_column:
            collection.trailing = self.take_comments(column, column)
        self.note_anchor(collection, value)
        return collection

    def key(self, entry: YamlEntry, key: Value, column: int, in_flow: bool = False) -> int:
        """Returns the index past the colon."""
        entry.key, colon = self.inline(key, column, in_flow), self.past_gap(key.end)
        entry.colon = self.text[key.end : colon + 1] if self.text.startswith(":", colon) else ""
        return key.end + len(entry.colon)

    def block_value(self, entry: YamlEntry, value: Value, after: int) -> None:
        if not self.is_block(value):
            entry.gap = self.text[after : _begin(value)]
            entry.value = node = self.inline(value, entry.home)
            entry.beside = self.rest_of_line(max(after, value.end))
            if isinstance(node, YamlScalar) and node.is_block:
                node.raw, entry.beside = node.raw + entry.beside, ""
        else:
            if value.anchor:
                entry.gap = self.text[after : value.anchor.start]
                after = value.anchor.start + 1 + len(value.anchor.name)
            if "\n" in self.text[after : value.start]:
                entry.beside, entry.indent = self.rest_of_line(after), self.column(value.start) - entry.home
            else:
                entry.gap = self.text[after : value.start]
            entry.value = self.block(value, entry.home)
        entry.value.holder = entry

    def inline(self, value: Value, column: int, in_flow: bool = False) -> YamlNode:
        node: YamlNode
        raw = self.text[value.start : value.end]
        if isinstance(value, Alias) and value.target in self.anchored:
            target = self.anchored[value.target]
            node = YamlAlias(target, raw[1:], meaning_of(target))
        elif isinstance(value, Entries | Items):
            node = self.flow(value, column)
        elif isinstance(value, Scalar):
            node = YamlScalar(value.text, raw, value.style, in_flow, value.start)
        else:
            node = YamlScalar(raw, raw, "", True, value.start)
        node.home = column
        self.note_anchor(node, value)
        if value.anchor:
            node.anchor_gap = self.text[value.anchor.start + 1 + len(node.anchor) : value.start]
        return node

    def note_anchor(self, node: YamlNode, value: Value) -> None:
        if value.anchor:
            node.anchor, self.anchored[value] = value.anchor.name, node

    def flow(self, value: Value, column: int) -> YamlCollection:
        text, pairs = self.text, _pairs(value)
        collection = YamlCollection(isinstance(value, Entries), is_flow=True)
        collection.is_bare_pair = collection.is_mapping and text[value.start] != "{"
        collection.was_one_line = "\n" not in text[value.start : value.end]
        at, last = value.start + (not collection.is_bare_pair), None
        for key, inner in pairs:
            entry = YamlEntry(YamlScalar(), owner=collection, home=column, end=inner.end)
            entry.start = _begin(key or inner)
            if last:
                last.before_comma, at = text[at : self.past_gap(at)], self.past_gap(at) + 1
            first, *lines = text[at : entry.start].split("\n")
            if lines:
                entry.line_indent = len(lines.pop()) - column
                _give_lines_above(entry, lines, column + entry.line_indent)
                if last:
                    last.beside = first
                else:
                    collection.opening = first
            else:
                entry.lead = first
            if key:
                entry.gap = text[self.key(entry, key, column, in_flow=True) : _begin(inner)]
            entry.value = self.inline(inner, column, in_flow=True)
            entry.value.holder = entry
            collection.entries.append(entry)
            at, last = inner.end, entry
        if not collection.is_bare_pair:
            self.closing(collection, at, value.end - 1)
        return collection

    def closing(self, collection: YamlCollection, at: int, bracket: int) -> None:
        last = collection.entries[-1] if collection.entries else None
        if last and (comma := self.past_gap(at)) < bracket:
            collection.ends_with_comma, last.before_comma, at = True, self.text[at:comma], comma + 1
        rest = self.text[at:bracket]
        if last and "\n" in rest:
            last.beside, rest = rest[: rest.index("\n")], rest[rest.index("\n") :]
        elif (
            last
            and isinstance(last.value, YamlScalar)
            and last.value.is_absent
            and not collection.ends_with_comma
        ):
            last.before_comma, rest = rest, ""
        collection.closing = rest
