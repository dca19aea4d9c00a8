"""Changes one value in a YAML text and leaves the rest as written, which a load and dump would not."""

import re
from collections.abc import Sequence

from behave_studio.language.yaml.layout import Data, Written, block, flow, read_layout, scalar

_LINE_END = re.compile(r"\r\n?|\n|\Z")
_COLON = re.compile(r"(?:\s*:)?")


def patch(text: str, path: Sequence[str], value: Data) -> str:
    """The text with `value` at `path`. Missing mappings on the way are added, in the style of the file."""
    while True:
        top = read_layout(text)
        trail = _follow(top, path)
        key, last = trail[-1]
        rest = path[len(trail) - 1 :]
        changing = [found for _, found in trail] + ([] if rest else list(last.walk()))
        shared = next((found for found in changing if found.aliases), None)
        if shared is None:
            break
        text = _hand_anchor_on(text, shared)

    editor = _Editor(text, top)
    if rest and last.kind == "mapping":
        return editor.add(last, rest[0], _changed(last.data(), rest, value)[rest[0]])
    if rest and last.target and last.target.kind == "mapping":
        inner = flow(_changed(last.data(), rest, value)[rest[0]])
        return editor.replace(last, f"{{<<: *{last.target.anchor}, {scalar(rest[0])}: {inner}}}")
    new = _changed({}, rest, value) if rest else value
    return editor.fill(trail[-2][1], key, new) if last.is_absent else editor.replace(last, new)


def _follow(top: Written, path: Sequence[str]) -> list[tuple[Written, Written]]:
    """The top, then each key and value for as far as the path is written out."""
    trail = [(top, top)]
    for name in path:
        entry = trail[-1][1].entry(name) if trail[-1][1].kind == "mapping" else None
        if entry is None:
            break
        trail.append(entry)
    return trail


def _changed(data: Data, path: Sequence[str], value: Data) -> dict[str, Data]:
    old = data if isinstance(data, dict) else {}
    return {**old, path[0]: _changed(old.get(path[0], {}), path[1:], value) if path[1:] else value}


def _hand_anchor_on(text: str, shared: Written) -> str:
    """Its first alias takes over the anchor and a copy of the value, so that no other user changes."""
    heir = shared.aliases[0]
    before = text[: shared.anchor_start]
    between = text[shared.anchor_start + 1 + len(shared.anchor) : heir.start]
    if between.startswith(" "):
        between = between[1:]
    else:
        before = before.rstrip(" ")
    return f"{before}{between}&{shared.anchor} {flow(shared.data())}{text[heir.end :]}"


class _Editor:
    def __init__(self, text: str, top: Written) -> None:
        self.text = text
        self.newline = self._line_end(0).group() or "\n"
        nested = (value for _, value in top.pairs() if value.kind == "mapping" and not value.is_flow)
        self.step = next((value.parts[0].column - top.parts[0].column for value in nested), 2)

    def replace(self, old: Written, new: Data) -> str:
        if old.kind != "mapping" or old.is_flow:
            return self._splice(old.start, old.end, flow(new))
        first = old.parts[0]
        lines = block(new, self.step) if new and isinstance(new, dict) else [flow(new)]
        start = first.anchor_start if first.anchor else first.start
        return self._splice(start, old.end, (self.newline + " " * first.column).join(lines))

    def fill(self, mapping: Written, key: Written, new: Data) -> str:
        """Gives a value to a key that has none."""
        if new and isinstance(new, dict) and not mapping.is_flow:
            return self._add_lines(key.end, key.column + self.step, new)
        return self._splice(key.end, self._after_colon(key), f": {flow(new)}")

    def add(self, mapping: Written, name: str, new: Data) -> str:
        if not mapping.is_flow:
            return self._add_lines(mapping.end, mapping.parts[0].column, {name: new})
        entry = f"{scalar(name)}: {flow(new)}"
        if not mapping.parts:
            return self._splice(mapping.start + 1, mapping.start + 1, entry)
        key, value = mapping.pairs()[-1]
        end = self._after_colon(key) if value.is_absent else value.end
        return self._splice(end, end, f"{' ' * value.is_absent}, {entry}")

    def _add_lines(self, after: int, indent: int, entries: dict[str, Data]) -> str:
        end = self._line_end(after).start()
        lines = (self.newline + " " * indent + line for line in block(entries, self.step))
        return self._splice(end, end, "".join(lines))

    def _after_colon(self, key: Written) -> int:
        colon = _COLON.match(self.text, key.end)
        assert colon is not None
        return colon.end()

    def _line_end(self, position: int) -> re.Match[str]:
        return next(_LINE_END.finditer(self.text, position))

    def _splice(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]
