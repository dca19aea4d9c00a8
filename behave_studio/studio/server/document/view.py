"""Puts a file's parts, what it inherits, its mistakes and its palette together."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from behave_studio.host import Host
from behave_studio.language.compile.linking import Linked, link
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.compile.nodes import NodeCompiler
from behave_studio.language.diagnostics import Diagnostic, Report
from behave_studio.language.expressions.typed import Budget, LimitError
from behave_studio.language.storage.stores import Disk, File, Files
from behave_studio.language.yaml.values import Entries
from behave_studio.lsp.glossary import Glossary
from behave_studio.studio.server.document.forms import forms, palette
from behave_studio.studio.server.document.offsets import PageOffsets
from behave_studio.studio.server.document.parts import PartReader
from behave_studio.studio.server.document.records import DocumentPart, DocumentView, ShownMistake, Target


def view_of(path: Path, text: str, found: Iterable[Diagnostic], host: Host | None) -> DocumentView:
    """With no `host` the file is no behaviour, and only has mistakes. `path` must start with `text`."""
    offsets = PageOffsets(text)
    mistakes = [
        shown_mistake(each, offsets if each.file == str(path) else None) for each in dict.fromkeys(found)
    ]
    files = Files(Disk(), Report())
    file = files.open(str(path)) if host else None
    if file is None or host is None:
        return DocumentView(mistakes)
    try:
        linked = link(file, files, host)
        top = _top(linked, [each for each in files.opened.values() if each], host)
    except (LimitError, RecursionError):  # the check has reported it
        return DocumentView(mistakes)
    top.label = file.model.name.text if file.model.name else path.stem
    top.detail = linked.description
    for index, mistake in enumerate(mistakes):
        _innermost(top, mistake).mistakes.append(index)
    return DocumentView(mistakes, top, host.name, palette(Glossary(linked, host)), forms())


def _top(linked: Linked, files: list[File], host: Host) -> DocumentPart:
    compiler = NodeCompiler(Namespace(linked, host, Report(), Budget()), lambda reference, depth: None)
    reader_of = cache(lambda file: PartReader(file, compiler, host))
    top = reader_of(linked.file).top()
    if linked.root_file and (root := reader_of(linked.root_file).root()):
        top.children.append(root)
    for section in forms()["file"]:
        if section.key == "events" or (section.control == "mapping" and section.form != "machine"):
            found = [
                part
                for file in files
                for part in _definitions(reader_of(file), file, section.key, section.form, linked)
            ]
            top.children += _in_force(found, linked)
    return top


def _definitions(
    reader: PartReader, file: File, section: str, form: str | None, linked: Linked
) -> Iterator[DocumentPart]:
    written = file.top.values.get(section)
    if isinstance(written, Entries):
        yield from (reader.definition(section, n, form, is_whole=file is linked.file) for n in written.keys)
    elif written and section == "events":
        yield from reader.listed_definitions(section)


def _in_force(found: list[DocumentPart], linked: Linked) -> Iterator[DocumentPart]:
    """One for each name, with the one that it overrides. `found` has the nearest files first."""
    by_name: dict[str, list[DocumentPart]] = {}
    for part in found:
        by_name.setdefault(part.label, []).append(part)
    for name, parts in by_name.items():
        declared = linked.names.get(name)
        winners = (linked.file.source.path, declared.file.source.path if declared else "")
        part, *hidden = sorted(parts, key=lambda part: part.file not in winners)
        part.overrides = Target(hidden[0].file, hidden[0].path) if hidden else None
        yield part


def shown_mistake(found: Diagnostic, offsets: PageOffsets | None) -> ShownMistake:
    marked = offsets.marked(found) if offsets else None
    return ShownMistake(
        found.severity, found.code, found.message, found.help, found.file, found.line, found.column, marked
    )


def _innermost(part: DocumentPart, mistake: ShownMistake) -> DocumentPart:
    if mistake.range:
        for child in part.children:
            if child.file == mistake.file and child.range[0] <= mistake.range[0] <= child.range[1]:
                return _innermost(child, mistake)
    return part
