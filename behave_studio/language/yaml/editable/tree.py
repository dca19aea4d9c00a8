"""The editable tree. Each entry owns its comments and white space, so they go wherever it goes.

A layout field that is None has not been written yet, and takes the style of the file.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from behave_studio.language.yaml.values import NULLS

KeyPath = list[str | int]
"""The keys and indexes that lead from the top of a file to a place in it."""

_COMMENT = re.compile(r"#.*")
MERGE_KEY = "<<"


class EditRefusedError(Exception):
    """An edit that was not made. Its text tells a designer why."""


class CommentLine(NamedTuple):
    """A comment on a line of its own, or a blank line. The indent counts from its entry's."""

    text: str
    indent: int = 0

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()


@dataclass(eq=False, kw_only=True)
class YamlNode:
    holder: "YamlEntry | None" = field(default=None, repr=False)
    anchor: str = ""
    anchor_gap: str = " "
    home: int = 0
    """The indent at which it was read. Its later lines move by as much as it has."""


@dataclass(eq=False)
class YamlScalar(YamlNode):
    text: str = ""
    raw: str = ""
    style: str = ""
    suits_flow: bool = False
    """It was read inside brackets, so it needs no more quotes there."""
    start: int = 0

    @property
    def is_absent(self) -> bool:
        return not self.raw and not self.anchor

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in NULLS

    @property
    def is_block(self) -> bool:
        return self.style in ("|", ">")

    @property
    def header(self) -> str:
        """The line of a `|` or `>`, with any comment."""
        return self.raw.partition("\n")[0] if self.is_block else ""


@dataclass(eq=False)
class YamlAlias(YamlNode):
    target: YamlNode
    name: str
    first_meaning: Any


@dataclass(eq=False)
class YamlEntry:
    """A list's item, or a mapping's key and value."""

    value: YamlNode
    key: YamlNode | None = None
    owner: "YamlCollection | None" = field(default=None, repr=False)
    spacing: list[CommentLine] = field(default_factory=list)
    """What stands above, down to the last blank line. It is not about this entry alone, so it stays."""
    above: list[CommentLine] = field(default_factory=list)
    beside: str = ""
    below: list[CommentLine] = field(default_factory=list)
    colon: str = ":"
    gap: str | None = None
    """Between the colon or dash and the value."""
    indent: int | None = None
    """Of a value that starts on the next line."""
    lead: str | None = None
    line_indent: int | None = None
    before_comma: str = ""
    """These three are for an entry in brackets: the space before it, or its indent if it starts a line."""
    home: int = 0
    start: int = 0
    end: int = 0

    def __post_init__(self) -> None:
        self.value.holder = self

    @property
    def name(self) -> str:
        return text_of(self.key)

    @property
    def parent(self) -> "YamlEntry | None":
        return self.owner.holder if self.owner else None

    @property
    def index(self) -> int:
        return self.owner.entries.index(self) if self.owner else 0

    @property
    def path(self) -> KeyPath:
        return [*self.parent.path, self.name if self.key else self.index] if self.parent else []

    def ancestors(self) -> Iterator["YamlEntry"]:
        """Innermost first."""
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def walk(self) -> Iterator["YamlEntry"]:
        yield self
        for inner in entries_of(self.value):
            yield from inner.walk()

    def set(self, value: YamlNode) -> None:
        """The entry's own comments stay. Those inside the old value go with it."""
        old = self.value
        if isinstance(old, YamlScalar) and old.holder is self and (found := _COMMENT.search(old.header)):
            self.beside, old.raw = f"  {found[0]}", old.raw.replace(found[0], "", 1)
        if not (isinstance(old, YamlScalar) and isinstance(value, YamlScalar) and old.raw and value.raw):
            self._forget_layout()
        self.value, value.holder = value, self

    def _forget_layout(self) -> None:
        self.above += comments_in(f"{self.gap or ''}\n{self.before_comma}")
        self.gap, self.indent, self.before_comma, self.colon = None, None, "", self.colon or ":"

    def remove(self) -> "YamlEntry":
        owner, index = self.owner, self.index
        assert owner is not None
        del owner.entries[index]
        has_comment = not all(line.is_blank for line in self.spacing)
        if index < len(owner.entries):
            following = owner.entries[index]
            if index == 0 or has_comment:
                while following.spacing and following.spacing[0].is_blank:
                    del following.spacing[0]
                following.spacing[:0] = self.spacing
            if index == 0:
                following.lead, following.line_indent = self.lead, self.line_indent
        elif has_comment:
            owner.trailing[:0] = self.spacing[:-1]
        self.above += comments_in(self.before_comma)
        self.owner, self.spacing, self.lead, self.line_indent, self.before_comma = None, [], None, None, ""
        return self

    def take_comments(self, other: "YamlEntry") -> None:
        """Moves here the comments of the other entry, but not those inside its value."""
        other._forget_layout()
        self.above += other.above
        self.below += other.below
        if self.beside.strip():
            self.above += comments_in(other.beside)
        else:
            self.beside = other.beside
        other.above, other.beside, other.below = [], "", []

    def comments(self) -> list[CommentLine]:
        """All of them, at any depth."""
        value = self.value
        lines = [*self.spacing, *self.above, *comments_in(f"{self.gap or ''}\n{self.beside}")]
        if isinstance(value, YamlCollection):
            lines += comments_in(value.opening)
            lines += [line for inner in value.entries for line in inner.comments()]
            lines += [*value.trailing, *comments_in(value.closing)]
        elif isinstance(value, YamlScalar):
            lines += comments_in(value.header)
        lines += [*comments_in(self.before_comma), *self.below]
        return [CommentLine(line.text) for line in lines if not line.is_blank]


@dataclass(eq=False)
class YamlCollection(YamlNode):
    is_mapping: bool
    is_flow: bool = False
    entries: list[YamlEntry] = field(default_factory=list)
    trailing: list[CommentLine] = field(default_factory=list)
    is_bare_pair: bool = False
    """As in `[kick: enemy]`."""
    opening: str = ""
    closing: str = ""
    """What stands just inside each bracket."""
    ends_with_comma: bool = False
    was_one_line: bool = True

    def get(self, step: str | int) -> YamlEntry | None:
        if isinstance(step, int):
            return self.entries[step] if not self.is_mapping and 0 <= step < len(self.entries) else None
        return next((entry for entry in self.entries if entry.key and entry.name == step), None)

    def insert(self, entry: YamlEntry, index: int | None = None) -> YamlEntry:
        """At the end by default. It is spaced as its neighbours are."""
        entries = self.entries
        index = len(entries) if index is None else max(0, min(index, len(entries)))
        if entries:
            entry.line_indent = entries[:2][-1].line_indent
            if len(entries) > 1 and all(each.spacing for each in entries[1:]):
                entry.spacing = [CommentLine("")]
            if index == 0:
                first = entries[0]
                entry.spacing, first.spacing = first.spacing, entry.spacing
                entry.lead, first.lead = first.lead, None
                entry.line_indent, first.line_indent = first.line_indent, entry.line_indent
        entries.insert(index, entry)
        entry.owner = self
        return entry


def comments_in(white_space: str) -> list[CommentLine]:
    return [CommentLine(text) for text in _COMMENT.findall(white_space)]


def target_of(node: YamlNode) -> YamlNode:
    return node.target if isinstance(node, YamlAlias) else node


def text_of(node: YamlNode | None) -> str:
    """Empty unless it is a scalar with a value."""
    found = target_of(node) if node else None
    return found.text if isinstance(found, YamlScalar) and not found.is_null else ""


def is_empty(node: YamlNode) -> bool:
    return isinstance(node, YamlScalar) and node.is_null


def as_mapping(node: YamlNode | None) -> YamlCollection | None:
    return node if isinstance(node, YamlCollection) and node.is_mapping else None


def as_list(node: YamlNode | None) -> YamlCollection | None:
    return node if isinstance(node, YamlCollection) and not node.is_mapping else None


def entries_of(node: YamlNode | None) -> list[YamlEntry]:
    """As written, so none for an alias."""
    return list(node.entries) if isinstance(node, YamlCollection) else []


def items_of(node: YamlNode | None) -> list[YamlNode]:
    """A list's values, through aliases. Anything else is a list of itself."""
    if node is None or is_empty(found := target_of(node)):
        return []
    return [target_of(each.value) for each in entries_of(found)] if as_list(found) else [found]


def fields_of(node: YamlNode | None) -> dict[str, YamlEntry]:
    """A mapping's entries as the language reads them: through aliases, and with `<<` merged."""
    fields: dict[str, YamlEntry] = {}
    for entry in entries_of(as_mapping(target_of(node) if node else None)):
        fields.setdefault(entry.name, entry)
    if merged := fields.pop(MERGE_KEY, None):
        for other in items_of(merged.value):
            fields |= {name: entry for name, entry in fields_of(other).items() if name not in fields}
    return fields


def value_under(node: YamlNode | None, *keys: str) -> YamlNode | None:
    for key in keys:
        entry = fields_of(node).get(key)
        node = target_of(entry.value) if entry else None
    return node


def meaning_of(node: YamlNode, aliases_follow: bool = True) -> Any:
    """Plain data, for comparing. Unless `aliases_follow`, an alias means what it meant when it was read."""
    if isinstance(node, YamlAlias):
        return meaning_of(node.target) if aliases_follow else node.first_meaning
    if isinstance(node, YamlScalar):
        return None if node.is_null else node.text.rstrip("\n")
    assert isinstance(node, YamlCollection)
    values = [meaning_of(entry.value, aliases_follow) for entry in node.entries]
    return (
        tuple(zip([entry.name for entry in node.entries], values, strict=True)) if node.is_mapping else values
    )


def copy_of(node: YamlNode, expands_aliases: bool = False) -> YamlNode:
    """With its comments, and without its anchors."""
    node = target_of(node) if expands_aliases else node
    copy = replace(node, holder=None, anchor="")
    if isinstance(copy, YamlCollection):
        copy.trailing = list(copy.trailing)
        copy.entries = [copy_entry(entry, expands_aliases) for entry in copy.entries]
        for entry in copy.entries:
            entry.owner = copy
    return copy


def copy_entry(entry: YamlEntry, expands_aliases: bool = False) -> YamlEntry:
    copy = replace(
        entry,
        value=copy_of(entry.value, expands_aliases),
        key=entry.key and copy_of(entry.key, expands_aliases),
        owner=None,
        spacing=list(entry.spacing),
        above=list(entry.above),
        below=list(entry.below),
    )
    if entry.value.anchor or (expands_aliases and isinstance(entry.value, YamlAlias)):
        copy.set(copy.value)
    return copy
