"""A file's text, and places in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


@dataclass(frozen=True)
class Source:
    """Text with no byte-order mark and `\\n` line ends, and the path that errors should name."""

    path: str
    text: str

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 1 <= number <= len(self._lines) else ""


class Span(NamedTuple):
    """What a diagnostic marks, within one line. Line and column count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1


def span_at(source: Source, index: int) -> Span:
    return Span(source, source.text.count("\n", 0, index) + 1, index - source.text.rfind("\n", 0, index))


class Range(NamedTuple):
    """The whole of something, over any number of lines: `source.text[start:end]`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]
