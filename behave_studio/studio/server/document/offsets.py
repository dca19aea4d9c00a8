"""Python counts a character such as an emoji once, and JavaScript twice."""

import re
from bisect import bisect_left
from itertools import accumulate

from behave_studio.language.diagnostics import Diagnostic

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class PageOffsets:
    def __init__(self, text: str) -> None:
        self._length = len(text)
        self._wide = [found.start() for found in _TWO_UNITS.finditer(text)]
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def range(self, start: int, end: int) -> tuple[int, int]:
        return start + bisect_left(self._wide, start), end + bisect_left(self._wide, end)

    def marked(self, found: Diagnostic) -> tuple[int, int]:
        start = self._line_starts[min(found.line, len(self._line_starts)) - 1] + found.column - 1
        return self.range(min(start, self._length), min(start + found.length, self._length))
