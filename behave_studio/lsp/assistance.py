"""What may be written at the cursor, and what the name under it means."""

import re
from dataclasses import dataclass

from behave_studio.language.source import Source, Span
from behave_studio.language.yaml.values import Entries
from behave_studio.lsp.glossary import first_of_each
from behave_studio.lsp.names import Name
from behave_studio.lsp.sketch import Cursor, cursor_at
from behave_studio.lsp.slots import FileSlot

_WORD = re.compile(r"\w+")
_SAFE_UNQUOTED = re.compile(r"[\w./][\w./ -]*(?<! )")


@dataclass(frozen=True)
class Completion:
    name: Name
    replaces: Span
    text: str


def completions(top: FileSlot, source: Source, line: int, column: int) -> list[Completion]:
    cursor = cursor_at(source, line, column)
    if cursor is None:
        return []
    slot = _slot_at(top, cursor)
    start, end = _name_around(cursor, slot)
    replaces = Span(source, line, column - (cursor.offset - start), end - start)
    taken = cursor.keys_of.keys if cursor.keys_of else {}
    offered = []
    for name, is_key in _names_at(cursor, slot):
        needs_colon = (is_key and name.needs_value) or cursor.keys_of is not None
        cannot_stand_bare = name.role == "node" and name.needs_value and not is_key
        if name.text not in taken and not cannot_stand_bare and not _is_declared_at(name, cursor):
            colon = ": " if needs_colon and not cursor.has_colon else ""
            offered.append(Completion(name, replaces, _as_yaml(name.text, cursor.scalar.style) + colon))
    return offered


def name_at(top: FileSlot, source: Source, line: int, column: int) -> tuple[Name, Span] | None:
    # Inside the word, the cursor cannot change what the line means, as it could before a dash or a quote.
    column += bool(_WORD.match(source.line(line), column - 1))
    cursor = cursor_at(source, line, column)
    if cursor is None:
        return None
    slot = _slot_at(top, cursor)
    start, end = _name_around(cursor, slot)
    for name, _ in _names_at(cursor, slot):
        if name.text == cursor.scalar.text[start:end]:
            return name, Span(source, line, column - (cursor.offset - start), end - start)
    return None


def _slot_at(slot: FileSlot, cursor: Cursor) -> FileSlot:
    for collection, key in cursor.trail:
        slot = slot.under(key, collection) if isinstance(collection, Entries) else slot.item()
    return slot


def _names_at(cursor: Cursor, slot: FileSlot) -> list[tuple[Name, bool]]:
    """Each with whether it would be a key."""
    may_be_key = cursor.keys_of is not None or cursor.may_become_key
    keys = first_of_each(slot.keys(cursor.keys_of or Entries(cursor.scalar.span)) if may_be_key else ())
    words = () if cursor.keys_of else slot.words(cursor.scalar.text, cursor.offset)
    return [(name, text in keys) for text, name in first_of_each(keys.values(), words).items()]


def _name_around(cursor: Cursor, slot: FileSlot) -> tuple[int, int]:
    text, offset = cursor.scalar.text, cursor.offset
    if cursor.keys_of or not slot.holds_expression:
        return 0, len(text)
    words = (found.span() for found in _WORD.finditer(text))
    return next(((start, end) for start, end in words if start <= offset <= end), (offset, offset))


def _is_declared_at(name: Name, cursor: Cursor) -> bool:
    """A key that is being typed already counts as a declaration, but is no use as an offer."""
    return isinstance(name.origin, Span) and name.origin[:3] == cursor.scalar.span[:3]


def _as_yaml(text: str, open_quote: str) -> str:
    return text if open_quote or _SAFE_UNQUOTED.fullmatch(text) else "'" + text.replace("'", "''") + "'"
