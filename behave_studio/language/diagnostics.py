"""The one record of a mistake, for the terminal, the overlay, JSON and editors."""

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from behave_studio.language.source import Span

Severity = Literal["error", "warning"]
_EXCERPT_WIDTH = 100
_RESAVED = {"true": ("on", "yes"), "false": ("off", "no")}
"""Programs that keep to YAML 1.1 read these words as booleans, and write them back as such."""


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """Lines and columns count from 1; `length` characters are marked in `source_line`.

    Recordings store these fields by name.
    """

    severity: Severity
    code: str
    message: str
    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    source_line: str = ""
    help: str = ""

    @classmethod
    def at(
        cls, span: Span, code: str, message: str, help: str = "", severity: Severity = "error"
    ) -> "Diagnostic":
        text = span.source.line(span.line)
        length = max(1, min(span.length, len(text) - span.column + 1))
        return cls(severity, code, message, span.source.path, span.line, span.column, length, text, help)

    def __str__(self) -> str:
        gutter = " " * len(str(self.line))
        lines = [
            f"{self.severity}[{self.code}]: {self.message}",
            f"{gutter}--> {short_path(self.file)}:{self.line}:{self.column}",
        ]
        if self.source_line.strip():
            start = 0 if self.column < _EXCERPT_WIDTH else self.column - _EXCERPT_WIDTH // 2
            excerpt = printable(self.source_line[start : start + _EXCERPT_WIDTH + 20])
            before = self.column - 1 - start
            marks = " " * _width(excerpt[:before]) + "^" * max(1, _width(excerpt[before:][: self.length]))
            lines += [f"{gutter} |", f"{self.line} | {excerpt}", f"{gutter} | {marks}"]
        if self.help:
            lines.append(f"{gutter} = help: {self.help}")
        return "\n".join(map(printable, lines))


class BehaviourError(Exception):
    """A file has mistakes. `diagnostics` lists them all; `files` is every file that was looked for."""

    def __init__(self, diagnostics: Iterable[Diagnostic], files: Iterable[str] = ()) -> None:
        self.diagnostics = tuple(diagnostics)
        self.files = tuple(files)
        super().__init__(self.diagnostics, self.files)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class Report:
    """Collects diagnostics, once each however often a definition is used."""

    # Looking for a near name costs time in step with the number of names, so a flood of mistakes gets none.
    _MOST_SUGGESTIONS = 100

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int, str], Diagnostic] = {}
        self.error_count = 0

    def error(self, span: Span, code: str, message: str, help: str = "") -> None:
        self.add(Diagnostic.at(span, code, message, help))

    def warn(self, span: Span, code: str, message: str, help: str = "") -> None:
        self.add(Diagnostic.at(span, code, message, help, "warning"))

    def unknown(
        self, span: Span, code: str, message: str, name: str, known: Iterable[str], help: str = ""
    ) -> None:
        """Report a name that is not among `known`, offering the nearest, or else `help`."""
        suggestion = did_you_mean(name, known) if len(self._found) < self._MOST_SUGGESTIONS else ""
        self.error(span, code, message, suggestion or help)

    def decimal_comma(self, span: Span, written: str) -> None:
        help = f"write `{written.replace(',', '.')}`"
        self.error(span, "decimal-comma", "numbers take a point, not a comma", help)

    def add(self, diagnostic: Diagnostic) -> None:
        self.error_count += diagnostic.severity == "error"
        key = (diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.code)
        self._found.setdefault(key, diagnostic)

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(self._found[key] for key in sorted(self._found))

    def raise_errors(self, files: Iterable[str] = ()) -> None:
        if self.error_count:
            raise BehaviourError(self.diagnostics(), files)


def nearest(name: str, known: Iterable[str]) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in known if candidate != name}
    if meant := next((word for word in _RESAVED.get(name.lower(), ()) if word in by_folded), None):
        return by_folded[meant]
    folded = unicodedata.normalize("NFKC", name[:80]).casefold()
    matches = difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    meant = nearest(name, known)
    if meant is None:
        return ""
    if meant.lower() in _RESAVED.get(name.lower(), ()):
        return f"did you mean `{meant}`? A program that saved this file may have turned it into `{name}`"
    return f"did you mean `{meant}`?" + " Letter case matters" * (meant.casefold() == name.casefold())


# Emoji sequences and Persian words need these.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """Users' text with nothing in it that could steer a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text)


def short_path(file: str) -> str:
    try:
        return str(Path(file).relative_to(Path.cwd()))
    except (ValueError, OSError):  # it lies elsewhere, or the current folder has been deleted
        return file


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)
