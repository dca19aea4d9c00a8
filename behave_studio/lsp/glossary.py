"""Every name that one behaviour file can use: the language's, its host's, its own and those it inherits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from behave_studio import registry
from behave_studio.file_names import is_test_name, is_yaml_name
from behave_studio.host import Host
from behave_studio.language import limits, models
from behave_studio.language.compile.linking import Declaration, Linked, link
from behave_studio.language.compile.named_trees import is_long_form
from behave_studio.language.compile.teams import read_event, read_memory_key
from behave_studio.language.compile.variables import VariableReader
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.expressions.functions import CLOCKS, FUNCTIONS
from behave_studio.language.kinds import KINDS
from behave_studio.language.shapes import read_section
from behave_studio.language.source import Source, Span
from behave_studio.language.storage.reading import may_read
from behave_studio.language.storage.stores import Disk, File, Files
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.lsp.names import Name, Role, of_variable, of_word
from behave_studio.lsp.sketch import sketch


class _SketchedFiles(Files):
    """Where the YAML is broken, a file still gives the declarations that can be made out."""

    def open(self, path: str, named_at: Scalar | None = None, host: Host | None = None) -> File | None:
        if path not in self.opened and len(self.opened) < limits.FILES and super().open(path) is None:
            try:
                source = self.store.read(path)
            except BehaviourError:
                return None
            model = read_section(models.FileModel, top := sketch(source), "a behaviour", self.report)
            self.opened[path] = File(source, top, model, ())
        return self.opened.get(path)


def linked_from(path: str, host: Host | None) -> Linked | None:
    files = _SketchedFiles(Disk(), Report())
    file = files.open(path)
    return link(file, files, host) if file else None


class Glossary:
    def __init__(self, linked: Linked, host: Host) -> None:
        self.linked, self.host = linked, host
        self.path = Path(linked.file.source.path)
        maps = [name for name, found in linked.names.items() if found.kind == "map"]
        self._variables = VariableReader(host, set(maps), Report())

    def declared(self, *kinds: str) -> list[Name]:
        tables = (self.linked.names, self.linked.presets, self.linked.events, self.linked.tokens)
        return [self._name(found) for table in tables for found in table.values() if found.kind in kinds]

    @cached_property
    def nodes(self) -> dict[str, Name]:
        built_in = (
            Name(name, "node", "node kind", (kind.help,), needs_value=kind.shape is not None)
            for name, kind in KINDS.items()
        )
        actions = (of_word(word, "node", "action") for word in self.host.actions.values())
        return first_of_each(self.declared("tree"), actions, built_in)

    def values(self) -> Iterator[Name]:
        yield from self.declared("param", "memory key", "term", "map", "query")
        for word in self.host.senses.values():
            yield of_word(word, "function" if word.parameters else "value", "sense")
        yield from (Name(name, "value", "clock", (help,)) for name, help in CLOCKS.items())
        yield from (Name(name, "function", each.signature, (each.help,)) for name, each in FUNCTIONS.items())

    def events(self) -> list[Name]:
        return [*self.declared("event"), *(of_word(w, "event", "event") for w in self.host.events.values())]

    def events_in(self, written: Value | None) -> list[Name]:
        """Those that a name, or a list of names, stands for."""
        known = first_of_each(self.events())
        names = map(_text, written.items if isinstance(written, Items) else [written])
        return [known[name] for name in names if name in known]

    def layers(self) -> list[Name]:
        return [*self.declared("map"), *(of_word(w, "map", "layer") for w in self.host.layers.values())]

    def states(self) -> list[Name]:
        """Of every machine, in the root and in named trees."""
        root = self.linked.root_file
        trees = [found.value for found in self.linked.names.values() if found.kind == "tree"]
        pending: list[Value | None] = [*trees, root.model.tree if root else None]
        machines: list[Value | None] = [root.model.machine if root else None]
        pending += machines
        seen, keys = set(), [name for name, kind in KINDS.items() if kind.shape is models.MACHINE]
        while pending:
            if (value := pending.pop()) not in seen:
                seen.add(value)
                pending += value.items if isinstance(value, Items) else ()
                pending += value.values.values() if isinstance(value, Entries) else ()
                machines += (child(value, key) for key in keys)
        return [state for machine in machines for state in states_inside(machine)]

    def variables(self, tree: Value, section: str) -> list[Name]:
        """A named tree's `args` or `memory`."""
        entries = child(tree, section) if is_long_form(tree) else None
        if not isinstance(entries, Entries):
            return []
        kind = "arg" if section == "args" else "memory key"
        return [
            of_variable(self._variables.declared(key, entries.values[name]), kind, key.span)
            for name, key in entries.keys.items()
        ]

    def files(self, typed: str) -> list[Name]:
        """Those in the folder that is typed so far, and one below."""
        prefix = typed[: typed.rfind("/") + 1]
        try:
            folder = self.path.parent / prefix
            below = chain(folder.glob("*"), folder.glob("[!.]*/*"))
            near = list(islice(filter(is_yaml_name, below), limits.FILES))
        except (OSError, ValueError):
            return []
        return [
            _file(prefix + path.relative_to(folder).as_posix(), path, "file")
            for path in sorted(near)
            if path != self.path and not is_test_name(path) and may_read(path)
        ]

    def bundled(self) -> list[Name]:
        bots = registry.bundled_behaviours(self.host)
        return [_file(name, path, "bundled bot") for name, path in bots.items() if path != self.path]

    def bundled_libraries(self) -> list[Name]:
        paths = registry.bundled_libraries(self.host)
        return [_file(name, path, "bundled library") for name, path in paths.items() if path != self.path]

    def params_of(self, reference: Value | None) -> list[Name]:
        path = Disk().locate(str(self.path), _text(reference), self.host)
        linked = linked_from(path, self.host) if path else None
        return Glossary(linked, self.host).declared("param") if linked else []

    def _name(self, found: Declaration) -> Name:
        key, value = found.key, found.value
        if found.kind == "memory key":
            return of_variable(read_memory_key(found, self._variables), found.kind, key.span)
        if found.kind == "event":
            return replace(of_word(read_event(found, self._variables), "event", "event"), origin=key.span)
        if found.kind == "param":
            variable = self._variables.declared(key, value, models.ParamModel)
            if found.retuned:
                variable = self._variables.with_default(variable, found.retuned)
            return of_variable(variable, found.kind, key.span)
        roles: dict[str, Role] = {"tree": "node", "map": "map", "preset": "constant", "token": "constant"}
        help = _text(value if found.kind in ("term", "token") else child(value, "description"))
        name = Name(key.text, roles.get(found.kind, "value"), found.kind, (help,), key.span)
        args = tuple(self.variables(value, "args")) if found.kind == "tree" else ()
        described = (f"{arg.text}: {'; '.join(filter(None, (arg.summary, *arg.help[::-1])))}" for arg in args)
        return replace(name, help=(help, *described), parameters=args)


def child(value: Value | None, key: str) -> Value | None:
    return value.values.get(key) if isinstance(value, Entries) else None


def states_inside(owner: Value | None) -> Iterator[Name]:
    if isinstance(states := child(owner, "states") or child(owner, "regions"), Entries):
        for name, key in states.keys.items():
            state = states.values[name]
            yield Name(key.text, "state", "state", (_text(child(state, "description")),), key.span)
            yield from states_inside(state)


def first_of_each(*groups: Iterable[Name]) -> dict[str, Name]:
    """An earlier name hides a later one, as it does in a load."""
    found: dict[str, Name] = {}
    for name in chain(*groups):
        found.setdefault(name.text, name)
    return found


def _text(value: Value | None) -> str:
    return value.text if isinstance(value, Scalar) else ""


def _file(text: str, path: Path, summary: str) -> Name:
    return Name(text, "file", summary, origin=Span(Source(str(path), ""), length=0))
