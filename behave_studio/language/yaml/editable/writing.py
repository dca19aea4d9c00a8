"""Writes the editable tree as text."""

import re
from dataclasses import dataclass

from behave_studio.language.yaml.editable.building import LINE_WIDTH, needs_quotes_in_flow, quoted
from behave_studio.language.yaml.editable.tree import (
    CommentLine,
    YamlAlias,
    YamlCollection,
    YamlEntry,
    YamlNode,
    YamlScalar,
    comments_in,
    entries_of,
)

_LATER_LINE = re.compile(r"\n( *)(?=[^\n]|\Z)")


def _shifted(raw: str, by: int) -> str:
    return _LATER_LINE.sub(lambda found: "\n" + " " * (len(found[1]) + by), raw) if by else raw


def _lines(lines: list[CommentLine], column: int) -> list[str]:
    return [line.text if line.is_blank else " " * (column + line.indent) + line.text for line in lines]


def _holds_block(node: YamlNode) -> bool:
    return any(
        isinstance(entry.value, YamlCollection) and (not entry.value.is_flow or _holds_block(entry.value))
        for entry in entries_of(node)
    )


@dataclass(frozen=True)
class YamlWriter:
    mapping_indent: int = 2
    list_indent: int = 2
    dash_gap: str = " "

    @classmethod
    def in_style_of(cls, root: YamlEntry) -> "YamlWriter":
        indents: dict[bool, int] = {}
        dash_gap = None
        for entry in root.walk():
            if isinstance(entry.value, YamlCollection) and entry.key and entry.indent is not None:
                indents.setdefault(entry.value.is_mapping, entry.indent)
            elif not entry.key and entry.gap and not entry.gap.strip(" "):
                dash_gap = dash_gap or entry.gap
        step = indents.get(True) or indents.get(False) or 2
        return cls(step, indents.get(False, step), dash_gap or " ")

    def block(self, collection: YamlCollection, column: int) -> list[str]:
        lines = [line for entry in collection.entries for line in self._block_entry(entry, column)]
        return lines + _lines(collection.trailing, column)

    def _block_entry(self, entry: YamlEntry, column: int) -> list[str]:
        value, above = entry.value, _lines(entry.spacing + entry.above, column)
        start = " " * column + (self.inline(entry.key, column) + (entry.colon or ":") if entry.key else "-")
        gap = _shifted(entry.gap or (" " if entry.key else self.dash_gap), column - entry.home)
        if isinstance(value, YamlCollection) and self._is_block(value, column, len(start)):
            lines = self._nested(entry, value, start, gap, column)
        elif isinstance(value, YamlScalar) and value.is_absent:
            lines = [start + entry.beside]
        elif isinstance(value, YamlScalar) and value.is_block:
            header, newline, body = self.inline(value, column).partition("\n")
            lines = [start + gap + header + entry.beside + newline + body]
        else:
            lines = [start + gap + self.inline(value, column) + entry.beside]
        return above + lines + _lines(entry.below, column)

    def _is_block(self, value: YamlCollection, column: int, used: int) -> bool:
        """Brackets on one line are given up once they hold a comment, or more nodes than fit."""
        if not value.entries or not value.is_flow or value.is_bare_pair:
            return bool(value.entries)
        if not value.was_one_line:
            return False
        text = self.inline(value, column)
        return "\n" in text or (used + len(text) > LINE_WIDTH and _holds_block(value))

    def _nested(
        self, entry: YamlEntry, value: YamlCollection, start: str, gap: str, column: int
    ) -> list[str]:
        if entry.key or entry.indent is not None or value.anchor:
            usual = self.list_indent if entry.key and not value.is_mapping else self.mapping_indent
            inside = self.block(value, column + (usual if entry.indent is None else entry.indent))
            return [start + (f"{gap}&{value.anchor}" if value.anchor else "") + entry.beside, *inside]
        # The first line shares the dash's, so the comments above it go above the dash.
        inner_column = len(start + gap)
        lines = self.block(value, inner_column)
        count = next(index for index, line in enumerate(lines) if line.strip() and line.strip()[0] != "#")
        hoisted = [" " * column + line.strip() for line in lines[:count] if line.strip()]
        first = start + gap + lines[count][inner_column:]
        if "#" in first or "\n" in first:
            return [*hoisted, *_lines(comments_in(entry.beside), column), first, *lines[count + 1 :]]
        return [*hoisted, first + entry.beside, *lines[count + 1 :]]

    def inline(self, node: YamlNode, column: int, in_flow: bool = False) -> str:
        anchor = f"&{node.anchor}{_shifted(node.anchor_gap, column - node.home)}" if node.anchor else ""
        if isinstance(node, YamlAlias):
            return f"*{node.name}"
        if isinstance(node, YamlCollection):
            return anchor + self._flow(node, column, in_flow)
        assert isinstance(node, YamlScalar)
        is_cut = not node.style and not node.suits_flow and needs_quotes_in_flow(node.text)
        if in_flow and (node.is_block or is_cut):
            return anchor + quoted(node.text.rstrip("\n")).raw
        return anchor + _shifted(node.raw, column - node.home)

    def _flow(self, collection: YamlCollection, column: int, in_flow: bool) -> str:
        text, waiting = collection.opening, list[CommentLine]()
        ends_line = "#" in text
        for index, entry in enumerate(collection.entries):
            header = entry.value.header if isinstance(entry.value, YamlScalar) else ""
            spacing = entry.spacing if collection.is_flow or any(s.text for s in entry.spacing) else []
            after_dash = "" if entry.key else entry.gap or ""
            above = [*waiting, *spacing, *entry.above, *comments_in(f"{after_dash}\n{header}")]
            if above or ends_line or entry.line_indent is not None:
                indent = column + (self.mapping_indent if entry.line_indent is None else entry.line_indent)
                text += "\n".join(["", *_lines(above, indent), " " * indent])
            else:
                text += " " * bool(index) if entry.lead is None else entry.lead
            has_comma = entry is not collection.entries[-1] or collection.ends_with_comma
            text += self._flow_entry(entry, column) + "," * has_comma + entry.beside
            ends_line, waiting = "#" in entry.beside, entry.below
        closing = _shifted(collection.closing, column - collection.home)
        if (waiting := waiting + collection.trailing) or ends_line:
            text += "".join("\n" + line for line in _lines(waiting, column + self.mapping_indent))
            closing = closing if closing.startswith("\n") else "\n" + " " * (column + self.mapping_indent)
        holder = collection.holder
        is_item = in_flow and holder is not None and holder.key is None
        if collection.is_bare_pair and is_item and len(collection.entries) == 1 and not closing:
            return text
        return f"{{{text}{closing}}}" if collection.is_mapping else f"[{text}{closing}]"

    def _flow_entry(self, entry: YamlEntry, column: int) -> str:
        value, after = (
            self.inline(entry.value, column, True),
            _shifted(entry.before_comma, column - entry.home),
        )
        if entry.key is None:
            return (value or "null") + after
        was_block = entry.owner is not None and not entry.owner.is_flow
        gap = " " if entry.gap is None or (was_block and not entry.gap) else entry.gap
        return (
            self.inline(entry.key, column, True)
            + entry.colon
            + _shifted(gap, column - entry.home)
            + value
            + after
        )
