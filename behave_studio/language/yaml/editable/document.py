"""One text, open for editing."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.source import Source
from behave_studio.language.yaml.editable.reading import read_editable
from behave_studio.language.yaml.editable.replacements import Replacement, normalised, replacements_for
from behave_studio.language.yaml.editable.tree import (
    CommentLine,
    EditRefusedError,
    YamlAlias,
    YamlCollection,
    YamlNode,
    comments_in,
    meaning_of,
)
from behave_studio.language.yaml.editable.writing import YamlWriter
from behave_studio.language.yaml.reader import read_any_yaml
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value, resolved


@lru_cache(maxsize=64)
def _ranged(source: Source) -> Value | None:
    """Cached, since the text that one edit checks is the text that the next one starts from."""
    return read_any_yaml(source, Report())


def _meaning_read(value: Value) -> Any:
    """What `meaning_of` would give, without building an editable tree."""
    value = resolved(value)
    if isinstance(value, Scalar):
        return None if value.is_null else value.text.rstrip("\n")
    inner = list(map(_meaning_read, value.written))
    if isinstance(value, Entries):
        names = (key if isinstance(key, str) else "" for key in inner[::2])
        return tuple(zip(names, inner[1::2], strict=True))
    return inner if isinstance(value, Items) else value.range.text


class YamlDocument:
    """Change `root`, then ask for `replacements`. Raises EditRefusedError if the text is not YAML."""

    def __init__(self, path: Path, given: str) -> None:
        self.path, self.given, self.text = path, given, normalised(given)
        self.aliases_follow = False
        """Whether a change under an anchor is meant to reach its aliases too."""
        if len(given.encode(errors="replace")) > limits.FILE_BYTES:
            raise EditRefusedError(f"`{path.name}` is over the limit of {limits.FILE_BYTES // 1024} KB.")
        self._writes_as_read = False
        self._lacks_line_end = bool(self.text) and not self.text.endswith("\n")
        text = self.text + "\n" * self._lacks_line_end
        try:
            top = _ranged(Source(str(path), text))
        except BehaviourError as error:
            cause = error.diagnostics[-1]
            message = f"Mend line {cause.line} of `{path.name}` first: {cause.message}."
            raise EditRefusedError(message) from error
        self._head, self.root, self._tail = read_editable(text, top)
        self.writer = YamlWriter.in_style_of(self.root)

    @property
    def top(self) -> YamlNode:
        return self.root.value

    def written(self) -> str:
        if isinstance(self.top, YamlCollection) and not self.top.is_flow:
            body = "".join(line + "\n" for line in self.writer.block(self.top, self.root.indent or 0))
        else:
            body = self.writer.inline(self.top, 0)
        text = self._head + body + self._tail
        return text.removesuffix("\n") if self._lacks_line_end else text

    def begin_editing(self) -> None:
        """Call it before the first change."""
        self._writes_as_read = self.written() == self.text

    def replacements(self) -> list[Replacement]:
        """Reads the result again, and refuses it unless it means what the tree does."""
        new = self.written()
        if new == self.text:
            return []
        if not self._writes_as_read:
            message = "uses a rare form of YAML, such as `?` before a key, that an edit would not keep"
            raise EditRefusedError(f"`{self.path.name}` {message}. Make this change in the text.")
        if len(new.encode(errors="replace")) > limits.FILE_BYTES:
            raise EditRefusedError(f"The file would be over the limit of {limits.FILE_BYTES // 1024} KB.")
        meant = meaning_of(self.top, self.aliases_follow)
        try:
            top = _ranged(Source(str(self.path), new + "\n" * self._lacks_line_end))
            is_sound = (_meaning_read(top) if top else None) in (meant, meant or None)
        except BehaviourError:
            is_sound = False
        if not is_sound:
            raise EditRefusedError(f"{self._why_unsound()} Make this change in the text.")
        return replacements_for(self.given, new)

    def _why_unsound(self) -> str:
        passed: dict[str, YamlNode] = {}
        for node in (entry.value for entry in self.root.walk()):
            if isinstance(node, YamlAlias):
                if node.name not in passed:
                    return f"`*{node.name}` would no longer have its `&{node.name}` above it."
                if meaning_of(passed[node.name]) != node.first_meaning:
                    return f"This is marked `&{node.name}`, so each `*{node.name}` would change too."
            passed[node.anchor] = node
        return "The result would not read back as it was meant."

    def comments_around(self) -> list[CommentLine]:
        """Those that no entry owns."""
        return comments_in(self._head + self._tail)
