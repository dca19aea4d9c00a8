"""Changes one value in a YAML text and leaves the rest as written, which a load and dump would not."""

import re
from collections.abc import Sequence

from behave_studio.language.diagnostics import Report
from behave_studio.language.source import Source
from behave_studio.language.yaml.formatting import Data, as_data, block, flow, scalar
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Alias, Anchor, Entries, Value

_LINE_END = re.compile(r"\r\n?|\n|\Z")


def patch(text: str, path: Sequence[str], value: Data) -> str:
    """The text with `value` at `path`. Missing mappings on the way are added, in the style of the file."""
    top = read_yaml(Source("", text), Report())
    trail: list[tuple[Value, Value]] = [(top, top)]
    for name in path:
        if not (isinstance(owner := trail[-1][1], Entries) and (entry := owner.entry(name))):
            break
        trail.append(entry)
    (key, last), rest = trail[-1], path[len(trail) - 1 :]
    for changing in [found for _, found in trail] + ([] if rest else list(last.walk())):
        if changing.anchor and changing.anchor.aliases:
            return patch(_move_anchor(text, changing.anchor, as_data(changing)), path, value)

    editor = _Editor(text, top)
    if rest and isinstance(last, Entries):
        return editor.add(last, rest[0], _changed(as_data(last), rest, value)[rest[0]])
    if rest and isinstance(last, Alias) and isinstance(last.target, Entries):
        inner = flow(_changed(as_data(last), rest, value)[rest[0]])
        return editor.replace(last, f"{{<<: {last.range.text}, {scalar(rest[0])}: {inner}}}")
    new = _changed({}, rest, value) if rest else value
    return editor.fill(trail[-2][1], key, last, new) if last.is_absent else editor.replace(last, new)


def _changed(data: Data, path: Sequence[str], value: Data) -> dict[str, Data]:
    old = data if isinstance(data, dict) else {}
    return {**old, path[0]: _changed(old.get(path[0], {}), path[1:], value) if path[1:] else value}


def _move_anchor(text: str, anchor: Anchor, value: Data) -> str:
    """The first alias gets the anchor and a copy of the value, so that no alias changes its meaning."""
    alias = anchor.aliases[0]
    before, between = text[: anchor.start], text[anchor.start + 1 + len(anchor.name) : alias.start]
    if between.startswith(" "):
        between = between[1:]
    else:
        before = before.rstrip(" ")
    return f"{before}{between}&{anchor.name} {flow(value)}{text[alias.end :]}"


def _is_block_mapping(value: Value) -> bool:
    return isinstance(value, Entries) and not value.is_flow


def _indent(value: Value) -> int:
    """Of a block mapping."""
    text = value.span.source.text
    return value.start - 1 - max(text.rfind(end, 0, value.start) for end in "\r\n")


class _Editor:
    def __init__(self, text: str, top: Entries) -> None:
        self.text = text
        self.newline = self._line_end(0).group() or "\n"
        self.step = next((_indent(each) - _indent(top) for each in top.written if _is_block_mapping(each)), 2)

    def replace(self, old: Value, new: Data) -> str:
        lines = (
            block(new, self.step) if new and isinstance(new, dict) and _is_block_mapping(old) else [flow(new)]
        )
        return self._splice(old.start, old.end, (self.newline + " " * _indent(old)).join(lines))

    def fill(self, mapping: Value, key: Value, absent: Value, new: Data) -> str:
        """Gives a value to a key that has none."""
        if new and isinstance(new, dict) and _is_block_mapping(mapping):
            return self._add_lines(key.end, _indent(mapping) + self.step, new)
        return self._splice(key.end, absent.end, f": {flow(new)}")

    def add(self, mapping: Entries, name: str, new: Data) -> str:
        if not mapping.is_flow:
            return self._add_lines(mapping.end, _indent(mapping), {name: new})
        entry = f"{scalar(name)}: {flow(new)}"
        if not mapping.written:
            return self._splice(mapping.start + 1, mapping.start + 1, entry)
        last = mapping.written[-1]
        return self._splice(last.end, last.end, f"{' ' * last.is_absent}, {entry}")

    def _add_lines(self, after: int, indent: int, entries: dict[str, Data]) -> str:
        end = self._line_end(after).start()
        lines = (self.newline + " " * indent + line for line in block(entries, self.step))
        return self._splice(end, end, "".join(lines))

    def _line_end(self, position: int) -> re.Match[str]:
        return next(_LINE_END.finditer(self.text, position))

    def _splice(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]
