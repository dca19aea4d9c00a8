"""The open files as the editor holds them: which are ours, their mistakes, and help inside them."""

import os
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from behave_studio import registry
from behave_studio.file_names import is_test_name, split_preset
from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.source import Source, Span
from behave_studio.language.storage.file_kinds import keys_of, likeliest_kind
from behave_studio.language.storage.reading import Unsaved, read_source, reading_unsaved
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.editable.replacements import normalised
from behave_studio.language.yaml.values import Entries, Scalar, is_null
from behave_studio.lsp import assistance
from behave_studio.lsp.behaviour_slots import top_slot
from behave_studio.lsp.glossary import Glossary, linked_from
from behave_studio.lsp.names import Name
from behave_studio.lsp.refactoring import Refactoring
from behave_studio.lsp.sketch import sketch
from behave_studio.lsp.slots import BySchema, FileSlot

Check = Callable[[Path, Host | None], Iterable[Diagnostic]]
Schemas = Callable[[Host], Mapping[str, Mapping[str, Any]]]

_KEYS_OF_ANY_YAML = frozenset(("name", "description", "format", "host"))
_GLANCE = 8_000
"""Of a file past the size limit, this many characters tell whether it is ours to refuse."""


class Project:
    """Paths are real paths. Lines and columns count from 1, in characters."""

    def __init__(
        self,
        chosen: Host | None,
        default: Callable[[], Host],
        check: Check,
        schemas: Schemas,
        closed_files: Unsaved = lambda path: None,
    ) -> None:
        """`closed_files` is asked before the disk for a file that is not open, and may raise OSError."""
        self._chosen, self._check, self._closed_files = chosen, check, closed_files
        self._default, self._schemas = cache(default), cache(schemas)
        self._installed, self._installed_host = registry.host_names(), cache(registry.installed_host)
        self._working_hosts = cache(lambda: list(registry.working_hosts()))
        self.texts: dict[str, str] = {}
        self._found: dict[str, tuple[Diagnostic, ...]] = {}
        self._files_read: dict[str, set[str]] = {}

    def edit(self, path: str, text: str) -> None:
        self.texts[path] = text
        self._forget_readers_of(path)

    def close(self, path: str) -> None:
        self.texts.pop(path, None)
        self._forget_readers_of(path)

    def disk_changed(self) -> None:
        self._found.clear()

    def diagnostics(self) -> dict[str, list[Diagnostic]]:
        """By file, open or not. Only the open files that an edit could have affected are checked again."""
        for path in self.texts.keys() - self._found.keys():
            self._found[path] = self._checked(path)
        by_file: dict[str, list[Diagnostic]] = {}
        for found in dict.fromkeys(each for path in self.texts for each in self._found[path]):
            by_file.setdefault(os.path.realpath(found.file), []).append(found)
        return by_file

    def completions(self, path: str, line: int, column: int) -> list[assistance.Completion]:
        with reading_unsaved(self._unsaved):
            opened = self._open(path)
            return assistance.completions(*opened, line, column) if opened else []

    def completions_in(self, path: str, text: str, line: int, column: int) -> list[assistance.Completion]:
        """As if the file held `text`."""
        held, self.texts = self.texts, {**self.texts, path: text}
        try:
            return self.completions(path, line, column)
        finally:
            self.texts = held

    def name_at(self, path: str, line: int, column: int) -> tuple[Name, Span] | None:
        with reading_unsaved(self._unsaved):
            opened = self._open(path)
            return assistance.name_at(*opened, line, column) if opened else None

    def symbols(self, path: str) -> list[tuple[Name, Span]]:
        """What the file itself declares, from the top down."""
        with reading_unsaved(self._unsaved):
            opened = self._open(path)
            glossary = self._glossary(path) if opened and not isinstance(opened[0], BySchema) else None
        if glossary is None:
            return []
        names = [*glossary.declared(*SECTIONS.values(), "preset", "event"), *glossary.states()]
        own = [(n, n.origin) for n in names if isinstance(n.origin, Span) and n.origin.source.path == path]
        return sorted(own, key=lambda symbol: (symbol[1].line, symbol[1].column))

    def refactoring(self, path: str, workspace: Iterable[str] = ()) -> Refactoring | None:
        """None unless it is a behaviour or a test. It reaches the workspace's folder, or else the file's."""
        with reading_unsaved(self._unsaved):
            opened = self._open(path)
            glossary = self._glossary(path) if opened and not isinstance(opened[0], BySchema) else None
        if not opened or not (glossary or is_test_name(path)):
            return None
        file = Path(path)
        folder = next((Path(root) for root in workspace if file.is_relative_to(root)), file.parent)
        host = glossary.host if glossary else self._host_of_test(file, sketch(opened[1]))
        return Refactoring(file, folder, self._text, host)

    def _host_of_test(self, file: Path, top: Entries) -> Host:
        bot = top.values.get("bot")
        name = split_preset(bot.text)[0] if isinstance(bot, Scalar) else ""
        with reading_unsaved(self._unsaved):
            found = Disk().locate(str(file), name, self._chosen)
            glossary = self._glossary(found) if found and not _host_named(top) else None
        return glossary.host if glossary else self._host([_host_named(top)])

    def _text(self, path: Path) -> str | None:
        """An open file's, exactly as the editor holds it."""
        if str(path) in self.texts:
            return self.texts[str(path)]
        with suppress(BehaviourError), reading_unsaved(self._unsaved):
            return read_source(path).text
        return None

    def is_own_file(self, path: str) -> bool:
        """Whether that open file is a behaviour, test, level or rules file."""
        text = self.texts[path]
        start = text[:_GLANCE] if len(text) > limits.FILE_BYTES else text
        return self._is_ours(path, sketch(Source(path, normalised(start))))

    def kind_of(self, source: Source) -> str | None:
        """None for YAML that is not ours. A file with only comments in it may yet become ours."""
        top = sketch(source)
        is_blank = all(line.lstrip()[:1] in ("", "#") for line in source.text.split("\n"))
        return self._kind(source.path, top)[0] if is_blank or self._is_ours(source.path, top) else None

    def host_of_file(self, path: str) -> Host:
        if is_test_name(path):
            return self._host_of_test(Path(path), sketch(Source(path, self._text(Path(path)) or "")))
        glossary = None if self._chosen else self._glossary(path)
        return glossary.host if glossary else self._host([])

    def _forget_readers_of(self, path: str) -> None:
        for reader, files in list(self._files_read.items()):
            if path in files:
                self._found.pop(reader, None)
                del self._files_read[reader]

    def _unsaved(self, path: Path) -> bytes | None:
        text = self.texts.get(os.path.realpath(path))
        return self._closed_files(path) if text is None else text.encode(errors="surrogatepass")

    def _checked(self, path: str) -> tuple[Diagnostic, ...]:
        files = self._files_read[path] = {path}

        def noting_unsaved(file: Path) -> bytes | None:
            files.add(os.path.realpath(file))
            return self._unsaved(file)

        try:
            with reading_unsaved(noting_unsaved):
                return tuple(self._check(Path(path), self._chosen)) if self.is_own_file(path) else ()
        except Exception as error:  # A host's code runs here, and its fault must not silence the other files.
            traceback.print_exc()
            return (Diagnostic("error", "check-failed", f"this file could not be checked: {error!r}", path),)

    def _host(self, names: Iterable[str]) -> Host:
        """A file can name only an installed host, so it cannot have anything else imported."""
        installed = (self._installed_host(name) for name in names if name in self._installed)
        return self._chosen or next(installed, None) or self._default()

    def _kind(self, path: str, top: Entries) -> tuple[str, Mapping[str, Any]]:
        hosts = [self._host([_host_named(top)])]
        if is_test_name(path):
            return "test", self._schemas(hosts[0])["test"]
        if not self._chosen and "host" not in top.keys:
            # Levels and rules do not name their host.
            hosts += self._working_hosts()
        schemas = {(host, kind): each for host in hosts for kind, each in self._schemas(host).items()}
        host, kind = likeliest_kind(list(top.keys), schemas)
        return kind, schemas[host, kind]

    def _is_ours(self, path: str, top: Entries) -> bool:
        """It names one of our hosts, or most of its keys are ours, and not only those that any YAML has."""
        named = _host_named(top)
        if named in self._installed or (self._chosen and named == self._chosen.name):
            return True
        known = top.keys.keys() & keys_of(self._kind(path, top)[1])
        return 2 * len(known) > len(top.keys) and not known <= _KEYS_OF_ANY_YAML

    def _glossary(self, path: str) -> Glossary | None:
        linked = linked_from(path, self._chosen)
        return Glossary(linked, self._host(named.text for named in linked.hosts[::-1])) if linked else None

    def _open(self, path: str) -> tuple[FileSlot, Source] | None:
        with suppress(BehaviourError):
            source = read_source(Path(path))
            top = sketch(source)
            kind, schema = self._kind(path, top)
            # A file that has only been started may yet become ours.
            strange = top.keys.keys() - keys_of(schema)
            if not all(is_null(top.values[key]) for key in strange) and not self._is_ours(path, top):
                return None
            if kind != "behaviour":
                return BySchema(schema, [schema]), source
            if glossary := self._glossary(path):
                return top_slot(glossary), source
        return None


def _host_named(top: Entries) -> str:
    named = top.values.get("host")
    return named.text if isinstance(named, Scalar) else ""
