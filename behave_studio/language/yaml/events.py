"""ruamel.yaml's events for a file.

Its parser is most of a load, and a save changes few top-level keys, so the others' events are cached.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.source import Source, Span
from behave_studio.language.yaml.parser import parse

Located = tuple[Any, Span, int]
"""An event, its span, and what to add to its indexes, which count from the start of its section."""

_TOP_LEVEL_KEY = re.compile(r"^(?=\w+:\s)", re.MULTILINE)
_DOCUMENT_MARK = re.compile(r"^(---|\.\.\.|%)", re.MULTILINE)
_LONGEST_TEXT, _MOST_SECTIONS, _FILES_KEPT = 32 * 1024, 32, 16
"""Sections are parsed before any limit is checked, and their events take 100 times the text's memory."""
_OPENING, _CLOSING = 3, 3
"""The events that start and end a stream, its document and its top mapping."""


def events_of(source: Source) -> Iterator[Located]:
    """Raises YAMLError, on coming to the mistake."""
    sections = _sections_of(source)
    if not sections:
        yield from (_located(event, source, 0, 0) for event in parse(source))
        return
    lines_above = offset = 0
    for section in sections:
        first = 0 if section is sections[0] else _OPENING
        last = None if section is sections[-1] else -_CLOSING
        yield from (_located(event, source, lines_above, offset) for event in section[first:last])
        lines_above += section[-1].start_mark.line
        offset += section[-1].start_mark.index


def _located(event: Any, source: Source, lines_above: int, offset: int) -> Located:
    start, end = event.start_mark, event.end_mark
    length = end.column - start.column if end.line == start.line else limits.EXPRESSION_LENGTH
    return event, Span(source, lines_above + start.line + 1, start.column + 1, max(1, length)), offset


def _sections_of(source: Source) -> list[list[Any]]:
    """The events of each top-level key, parsed by itself. Empty unless together they are the file's."""
    heading, *texts = _TOP_LEVEL_KEY.split(source.text)
    if len(source.text) > _LONGEST_TEXT or _DOCUMENT_MARK.search(source.text):
        return []
    if not 0 < len(set(texts)) == len(texts) <= _MOST_SECTIONS:
        return []
    texts[0] = heading + texts[0]
    known, found = _last_sections(source.path), {}
    for text in texts:
        if not (section := known.get(text) or _mapping_in(Source(source.path, text))):
            return []
        found[text] = section
    known.clear()
    known.update(found)
    return list(found.values())


@lru_cache(maxsize=_FILES_KEPT)
def _last_sections(path: str) -> dict[str, list[Any]]:
    return {}


def _mapping_in(section: Source) -> list[Any]:
    """Empty unless it is a sound, unindented mapping that cannot pass a limit by depth or by aliases."""
    found, depth = [], 0
    try:
        for event in parse(section):
            found.append(event)
            depth += isinstance(event, events.CollectionStartEvent)
            depth -= isinstance(event, events.CollectionEndEvent)
            if depth > limits.YAML_DEPTH or isinstance(event, events.AliasEvent):
                return []
    except (YAMLError, BehaviourError):
        return []
    top = found[_OPENING - 1]
    is_plain = isinstance(top, events.MappingStartEvent) and not (top.flow_style or top.anchor or top.tag)
    return found if is_plain and top.start_mark.column == 0 else []
