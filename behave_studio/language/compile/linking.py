"""Joins a file with all that it extends and uses into one table of declarations."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from behave_studio.host import Host
from behave_studio.language import models
from behave_studio.language.diagnostics import short_path
from behave_studio.language.storage.stores import File, Files
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value

SECTIONS = {
    "params": "param",
    "memory": "memory key",
    "terms": "term",
    "maps": "map",
    "queries": "query",
    "trees": "tree",
}


@dataclass(frozen=True)
class Declaration:
    kind: str
    key: Scalar
    value: Value
    file: File
    """The last file to have a say in it."""
    retuned: Value | None = None
    """A later file's bare value for a param."""


_Table = dict[str, Declaration]
_FileSet = frozenset[File]


@dataclass
class Linked:
    file: File
    names: _Table = field(default_factory=dict)
    presets: _Table = field(default_factory=dict)
    events: _Table = field(default_factory=dict)
    tokens: _Table = field(default_factory=dict)
    root_file: File | None = None
    description: str = ""
    hosts: list[Scalar] = field(default_factory=list)
    is_complete: bool = True
    """False if a file could not be read, so that a name which seems unknown may not be."""


def link(file: File, files: Files, host: Host | None) -> Linked:
    linker = _Linker(Linked(file), files, host)
    linker.include(file)
    return linker.linked


class _Linker:
    def __init__(self, linked: Linked, files: Files, host: Host | None) -> None:
        self.linked, self.files, self.host, self.report = linked, files, host, files.report
        self.reached: dict[File, _FileSet] = {}
        self.including: list[File] = []

    def include(self, file: File) -> _FileSet:
        """Add the file's declarations after those it builds on. Returns it with every file it reaches."""
        if file in self.reached:
            return self.reached[file]
        model = file.model
        self.including.append(file)
        parent = self.follow(model.extends) if model.extends else None
        inherited = self.include(parent) if parent else frozenset()
        reached = inherited
        for reference in self.listed(model.use, "a library"):
            if library := self.follow(reference):
                root_before = self.linked.root_file, self.linked.description
                in_library = self.include(library)
                self.linked.root_file, self.linked.description = root_before
                if any(each.model.tree or each.model.machine for each in in_library):
                    message = f"`{reference.text}` has a root, so it is not a library"
                    help = "use `extends` or `behaviour`"
                    self.report.error(reference.span, "not-a-library", message, help)
                reached |= in_library
        self.including.pop()
        self.declare_all(file, inherited, reached)
        self.reached[file] = reached | {file}
        return self.reached[file]

    def follow(self, reference: Scalar) -> File | None:
        file = self.files.follow(reference, self.host)
        if file is not None and file in self.including:
            cycle = [*self.including[self.including.index(file) :], file]
            loop = " -> ".join(Path(each.source.path).name for each in cycle)
            self.report.error(reference.span, "file-cycle", f"these files include each other: {loop}")
            return None
        self.linked.is_complete &= file is not None
        return file

    def listed(self, value: Value | None, subject: str) -> list[Scalar]:
        items = value.items if isinstance(value, Items) else [value] if value else []
        return [found for item in items if (found := models.NAME.scalar(item, subject, self.report))]

    def declare_all(self, file: File, inherited: _FileSet, reached: _FileSet) -> None:
        model, linked = file.model, self.linked
        sections = [(linked.names, kind, getattr(model, section)) for section, kind in SECTIONS.items()]
        sections += [(linked.presets, "preset", model.presets), (linked.tokens, "token", model.tokens)]
        if isinstance(model.events, Entries):
            sections += [(linked.events, "event", model.events)]
        for table, kind, entries in sections:
            for name, key in entries.keys.items() if entries else ():
                self.declare(table, Declaration(kind, key, entries.values[name], file), inherited, reached)
        for key in () if isinstance(model.events, Entries) else self.listed(model.events, "an event"):
            self.declare(linked.events, Declaration("event", key, key, file), inherited, reached)
        if model.tree or model.machine:
            linked.root_file = file
        if model.description:
            linked.description = model.description.text.strip()
        if model.host:
            linked.hosts.append(model.host)

    def declare(self, table: _Table, new: Declaration, inherited: _FileSet, reached: _FileSet) -> None:
        name = new.key.text
        old = table.get(name)
        if (
            old
            and old.kind == new.kind == "param"
            and isinstance(new.value, Scalar | Items)
            and old.file in reached
        ):
            table[name] = replace(old, key=new.key, file=new.file, retuned=new.value)
        elif not old or (old.kind == new.kind and old.file in inherited):
            table[name] = new
        else:
            place = f"{short_path(old.file.source.path)}:{old.key.span.line}"
            is_param = old.kind == new.kind == "param"
            help = "to retune it, give a bare value" if is_param else "rename one of them"
            message = f"`{name}` is already the name of the {old.kind} at {place}"
            self.report.error(new.key.span, "duplicate-name", message, help)
