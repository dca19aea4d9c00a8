"""Our records in the protocol's terms: its URIs, its positions and its Markdown."""

import os
import re
import string
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from behave_studio.language.diagnostics import Diagnostic, printable
from behave_studio.language.edits.files import ReadText
from behave_studio.language.source import Span
from behave_studio.language.yaml.editable.replacements import (
    BYTE_ORDER_MARK,
    LINE_END,
    Replacement,
    normalised,
)
from behave_studio.lsp.assistance import Completion
from behave_studio.lsp.names import Name, Role
from behave_studio.lsp.outline import OutlineItem

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_CODE_OR_PUNCTUATION = re.compile(f"(`[^`]+`)|{_PUNCTUATION.pattern}")
_Item = types.CompletionItemKind
_Symbol = types.SymbolKind
_ICONS: dict[Role, tuple[_Item, _Symbol]] = {
    "key": (_Item.Property, _Symbol.Key),
    "node": (_Item.Method, _Symbol.Method),
    "function": (_Item.Function, _Symbol.Function),
    "value": (_Item.Variable, _Symbol.Variable),
    "constant": (_Item.Constant, _Symbol.Constant),
    "choice": (_Item.EnumMember, _Symbol.EnumMember),
    "state": (_Item.Class, _Symbol.Class),
    "event": (_Item.Event, _Symbol.Event),
    "map": (_Item.Struct, _Symbol.Struct),
    "file": (_Item.File, _Symbol.File),
}


def path_of(uri: str) -> str | None:
    """None for what is no file, such as a buffer that has no name yet."""
    path = to_fs_path(uri)
    return os.path.realpath(path) if path and "\0" not in path else None


class Messages:
    """`texts` and `uris` are those of the open files, by path."""

    def __init__(self, codec: PositionCodec, texts: dict[str, str], uris: dict[str, str]) -> None:
        self.codec, self.texts, self.uris = codec, texts, uris

    def uri(self, path: str) -> str:
        return self.uris.get(os.path.realpath(path)) or Path(os.path.realpath(path)).as_uri()

    def place(self, path: str, position: types.Position) -> tuple[int, int]:
        # Not pygls' lines, which also end at a form feed or U+2028, where an editor's do not.
        lines = LINE_END.split(self.texts[path])
        line = lines[position.line] if position.line < len(lines) else ""
        units = column = 0
        while column < len(line) and units < position.character:
            units, column = units + self.codec.client_num_units(line[column]), column + 1
        return position.line + 1, max(1, column + 1 - len(self._bom(path, position.line + 1)))

    def range(self, span: Span) -> types.Range:
        return self._range(span.source.path, span.source.line(span.line), *span[1:])

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.source.path), self.range(span))

    def diagnostic(self, found: Diagnostic) -> types.Diagnostic:
        is_error = found.severity == "error"
        return types.Diagnostic(
            self._range(found.file, found.source_line, found.line, found.column, found.length),
            printable(found.message) + (f"\nhelp: {printable(found.help)}" if found.help else ""),
            severity=types.DiagnosticSeverity.Error if is_error else types.DiagnosticSeverity.Warning,
            code=found.code,
            source="behave-studio",
        )

    def fixes(self, found: Diagnostic) -> Iterator[types.CodeAction]:
        """The marked text may hold more than the misspelt name: its quotes, say, or its folder."""
        meant = re.match(r"did you mean `([^`]+)`\?", found.help)
        marked = found.source_line[found.column - 1 :][: found.length]
        misspelt = max(
            (name for name in found.message.split("`")[1::2] if name in marked), key=len, default=""
        )
        if meant and misspelt:
            column = found.column + marked.rindex(misspelt)
            where = self._range(found.file, found.source_line, found.line, column, len(misspelt))
            yield types.CodeAction(
                f"Change to {printable(meant[1])}",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[self.diagnostic(found)],
                is_preferred=True,
                edit=types.WorkspaceEdit(changes={self.uri(found.file): [types.TextEdit(where, meant[1])]}),
            )

    def completion(self, offer: Completion, rank: int, as_markdown: bool) -> types.CompletionItem:
        return types.CompletionItem(
            printable(offer.name.text),
            kind=_ICONS[offer.name.role][0],
            detail=printable(offer.name.summary),
            documentation=_markup(_paragraphs(offer.name, as_markdown), as_markdown),
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(self.range(offer.replaces), offer.text),
        )

    def hover(self, name: Name, span: Span, as_markdown: bool) -> types.Hover:
        title, summary = printable(name.text), printable(name.summary)
        head = f"**{_escaped(title)}** ({_escaped(summary)})" if as_markdown else f"{title} ({summary})"
        return types.Hover(_markup([head, *_paragraphs(name, as_markdown)], as_markdown), self.range(span))

    def symbol(self, name: Name, span: Span) -> types.SymbolInformation:
        title = printable(name.text).strip() or "''"
        return types.SymbolInformation(location=self.location(span), name=title, kind=_ICONS[name.role][1])

    def offset(self, path: str, position: types.Position) -> int:
        """In the text as the editor holds it."""
        text, (line, column) = self.texts[path], self.place(path, position)
        starts = [len(self._bom(path, 1)), *(found.end() for found in LINE_END.finditer(text))]
        return starts[line - 1] + column - 1 if line <= len(starts) else len(text)

    def workspace_edit(self, changes: dict[Path, list[Replacement]], read: ReadText) -> types.WorkspaceEdit:
        edits = {}
        for path, replacements in changes.items():
            between = self._ranges_in(read(path) or "")
            edits[self.uri(str(path))] = [types.TextEdit(between(a, b), new) for a, b, new in replacements]
        return types.WorkspaceEdit(changes=edits)

    def outline(self, path: str, items: list[OutlineItem]) -> list[types.DocumentSymbol]:
        mark = self._bom(path, 1)
        between = self._ranges_in(mark + normalised(self.texts[path]))

        def symbol(item: OutlineItem) -> types.DocumentSymbol:
            start, end = item.start + len(mark), item.end + len(mark)
            return types.DocumentSymbol(
                printable(item.title).strip() or "''",
                _ICONS[item.role][1],
                between(start, end),
                between(start, start),
                printable(item.detail),
                children=list(map(symbol, item.children)),
            )

        return list(map(symbol, items))

    def _ranges_in(self, text: str) -> Callable[[int, int], types.Range]:
        starts = [0, *(found.end() for found in LINE_END.finditer(text))]

        def position(offset: int) -> types.Position:
            line = bisect_right(starts, offset) - 1
            return types.Position(line, self.codec.client_num_units(text[starts[line] : offset]))

        return lambda start, end: types.Range(position(start), position(end))

    def _bom(self, path: str, line: int) -> str:
        """We never count it, but an editor that sends it does."""
        return BYTE_ORDER_MARK if line == 1 and self.texts.get(path, "").startswith(BYTE_ORDER_MARK) else ""

    def _range(self, path: str, text: str, line: int, column: int, length: int) -> types.Range:
        bom = self._bom(path, line)
        start, end = (
            self.codec.client_num_units(bom + text[: max(0, n - 1)]) for n in (column, column + length)
        )
        return types.Range(types.Position(line - 1, start), types.Position(line - 1, end))


def _markup(paragraphs: list[str], as_markdown: bool) -> types.MarkupContent:
    kind = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
    return types.MarkupContent(kind, "\n\n".join(paragraphs))


def _paragraphs(name: Name, as_markdown: bool) -> list[str]:
    """Our help and a host's may mark `code`. A designer's text is shown as it was written."""
    texts = [printable(" ".join(text.split())) for text in name.help if text.strip()]
    if not as_markdown:
        return texts
    if name.is_designers:
        return list(map(_escaped, texts))
    return [_CODE_OR_PUNCTUATION.sub(lambda found: found[1] or _escaped(found[0]), text) for text in texts]


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)
