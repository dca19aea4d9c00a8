"""Reads a file's parts from its ranged YAML. It needs no compiled behaviour, so mistakes do not stop it."""

from collections.abc import Iterator

from behave_studio.host import Host
from behave_studio.language import limits, models
from behave_studio.language.compile.named_trees import is_long_form, read_named_tree
from behave_studio.language.compile.nodes import NodeCompiler
from behave_studio.language.edits.transitions import TRIGGER_KEYS
from behave_studio.language.expressions.typed import LimitError
from behave_studio.language.kinds import KINDS, MODIFIERS, Kind
from behave_studio.language.storage.stores import Disk, File
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value, is_null
from behave_studio.studio.server.document.comments import comment_of
from behave_studio.studio.server.document.forms import category_of, forms, icon_of
from behave_studio.studio.server.document.offsets import PageOffsets
from behave_studio.studio.server.document.records import (
    DocumentPart,
    KeyPath,
    PartRole,
    Target,
    ValueGroup,
    WrittenValue,
)


class PartReader:
    def __init__(self, file: File, compiler: NodeCompiler, host: Host) -> None:
        self._file, self._compiler, self._host = file, compiler, host
        self._offsets = PageOffsets(file.source.text)
        self._count = 0

    def top(self) -> DocumentPart:
        """The file's own keys, with no children."""
        top = self._file.top
        part = DocumentPart("file", self._file.source.path, (), self._range(top), "", "", kind="file")
        plain = (each.key for each in forms()["file"] if each.control in ("text", "names"))
        part.values = [self._value(key, "key", (key,), top.values[key]) for key in plain if key in top.keys]
        return part

    def root(self) -> DocumentPart | None:
        top, model = self._file.top, self._file.model
        if model.machine and "machine" in top.keys:
            part = self._entry("node", top, "machine", ())
            part.kind, part.category = "machine", "machine"
            self._add_machine(part, model.machine, part.path)
            return part
        return self._node(model.tree, ("tree",), "tree") if model.tree and "tree" in top.keys else None

    def definition(self, section: str, name: str, form: str | None, *, is_whole: bool) -> DocumentPart:
        """An inherited one is not read whole: it is drawn in its own file."""
        entries = self._file.top.values[section]
        assert isinstance(entries, Entries)
        part, value = self._entry("definition", entries, name, (section,)), entries.values[name]
        part.kind = form or ""
        if form == "named_tree" and not is_long_form(value):
            part.children = [self._node(value, part.path, "do")] if is_whole and not is_null(value) else []
        else:
            self._add_keys(part, value, part.path, is_whole=is_whole)
        part.detail = _declared_value(part)
        return part

    def listed_definitions(self, section: str) -> Iterator[DocumentPart]:
        """Of a section that is written as a list of names."""
        listed = self._file.top.values[section]
        for index, item in enumerate(listed.items if isinstance(listed, Items) else [listed]):
            if isinstance(item, Scalar) and not item.is_null:
                path: KeyPath = (section, index) if isinstance(listed, Items) else (section,)
                yield self._part("definition", item, path, section, item.text)

    def _node(self, value: Value, path: KeyPath, slot: str) -> DocumentPart:
        part = self._part("node", value, path, slot, "")
        written = self._compiler.splitter.take_apart(value)
        word, follows = (written.key.text, written.value) if written else ("", None)
        inner = (*path, word) if isinstance(value, Entries) else path
        part.kind, part.label, part.category = word, word or "(nothing)", "broken"
        kind, is_named = None, not isinstance(value, Items)
        if is_named and (tree := self._compiler.trees.get(word)):
            part.category, part.refers_to = "link", Target(tree.file.source.path, ("trees", word))
            args = read_named_tree(tree, self._compiler.names).args
            self._add_arguments(part, follows, inner, next(iter(args.keys if args else ()), ""))
        elif is_named and (action := self._host.actions.get(word)):
            part.category = "action"
            self._add_arguments(part, follows, inner, action.parameters[0].name if action.parameters else "")
        elif kind := KINDS.get(word):
            part.category, part.is_ordered = category_of(kind), kind.order == "written"
            part.icon = icon_of(kind)
            self._add_built_in(part, kind, follows, inner)
        elif isinstance(follows, Items):  # a misspelt `sequence` still shows its children
            self._add_children(part, follows, inner)
        else:
            self._add_arguments(part, follows, inner, "")
        beside = written.beside if written else value
        for key, each in beside.values.items() if isinstance(beside, Entries) else ():
            declared = MODIFIERS.get(key) or (kind.options.get(key) if kind else None)
            if declared and declared.shape is models.NODE and not is_null(each):
                part.children.append(self._node(each, (*path, key), key))
            else:
                group: ValueGroup = "modifier" if key in MODIFIERS else "option"
                part.values.append(self._value(key, group, (*path, key), each))
        part.is_disabled = _is_disabled(value)
        return part

    def _add_built_in(self, part: DocumentPart, kind: Kind, value: Value | None, path: KeyPath) -> None:
        if kind.shape is models.NODES:
            self._add_children(part, value, path)
        elif kind.shape is models.MACHINE and value:
            self._add_machine(part, value, path)
        else:
            self._add_arguments(part, value, path, part.kind)
        if kind.shape is models.FILE and isinstance(value, Scalar):
            found = Disk().locate(self._file.source.path, value.text, self._host)
            part.refers_to = Target(found, ()) if found else None

    def _add_children(self, part: DocumentPart, value: Value | None, path: KeyPath) -> None:
        part.children_path = path
        items = value.items if isinstance(value, Items) else []
        part.children = [self._node(item, (*path, index), "") for index, item in enumerate(items)]

    def _add_arguments(self, part: DocumentPart, value: Value | None, path: KeyPath, first: str) -> None:
        if isinstance(value, Entries) and not value.is_braced_text:
            part.values = [self._value(k, "argument", (*path, k), v) for k, v in value.values.items()]
            part.detail = ", ".join(f"{each.key}: {each.text}" for each in part.values)
        elif value and not is_null(value):
            part.values = [self._value(first, "argument", path, value)]
            part.detail = part.values[0].text

    def _add_machine(self, part: DocumentPart, value: Value, path: KeyPath) -> None:
        part.children_path = path
        self._add_keys(part, value, path, form="machine")

    def _add_keys(
        self, part: DocumentPart, value: Value, path: KeyPath, form: str = "", *, is_whole: bool = True
    ) -> None:
        """Sorts a mapping's keys into the part's values and its children, as its form declares them."""
        if not isinstance(value, Entries):
            part.values += [] if is_null(value) else [self._value("", "key", path, value)]
            return
        declared = {each.key: each for each in forms().get(form or part.kind, ())}
        for key, inner in value.values.items():
            field, below = declared.get(key), (*path, key)
            if field is None or field.form == "field" or not (field.form or field.control == "node"):
                part.values.append(self._value(key, "key", below, inner))
            elif not is_whole or is_null(inner):
                continue
            elif field.form is None:
                part.children.append(self._node(inner, below, key))
            elif isinstance(inner, Entries):
                part.children += [self._named(inner, name, below, field.form) for name in inner.keys]
            elif isinstance(inner, Items):
                part.children += [
                    self._item(v, (*below, i), key, field.form) for i, v in enumerate(inner.items)
                ]
        _mark_initial(part)

    def _named(self, entries: Entries, name: str, path: KeyPath, form: str) -> DocumentPart:
        part = self._entry("state" if form == "state" else "item", entries, name, path)
        part.kind = form
        self._add_keys(part, entries.values[name], part.path)
        part.detail = _declared_value(part) if part.role == "item" else ""
        return part

    def _item(self, value: Value, path: KeyPath, slot: str, form: str) -> DocumentPart:
        part = self._part("transition" if form == "transition" else "item", value, path, slot, "")
        part.kind, part.is_disabled = form, _is_disabled(value)
        self._add_keys(part, value, path)
        given = {each.key: each for each in part.values}
        if part.role == "transition":
            words = (f"{key} {' or '.join(_names(given[key]))}" for key in TRIGGER_KEYS if key in given)
            part.label, part.targets = " ".join(words) or "always", _names(given.get("to"))
        else:
            part.label = part.values[0].text if part.values else form
        return part

    def _entry(self, role: PartRole, entries: Entries, name: str, path: KeyPath) -> DocumentPart:
        key, whole = entries.keys[name], entries.ranges[name]
        part = self._part(role, key, (*path, name), str(path[-1]) if path else name, name)
        part.range = self._offsets.range(whole.start, whole.end)
        part.comment = comment_of(key, entries.values[name])
        return part

    def _part(self, role: PartRole, value: Value, path: KeyPath, slot: str, label: str) -> DocumentPart:
        self._count += 1
        if self._count > limits.NODES:  # aliases can make a short file this large
            raise LimitError(value.span, f"the behaviour is over the limit of {limits.NODES} nodes")
        file = self._file.source.path
        return DocumentPart(role, file, path, self._range(value), slot, label, comment=comment_of(value))

    def _value(self, key: str, group: ValueGroup, path: KeyPath, value: Value) -> WrittenValue:
        written = self._flat_value(key, group, path, value)
        if isinstance(value, Entries) and not value.is_braced_text:
            written.entries.extend(self._flat_value(k, group, (*path, k), v) for k, v in value.values.items())
        elif isinstance(value, Items):
            written.entries.extend(
                self._flat_value("", group, (*path, i), v) for i, v in enumerate(value.items)
            )
        return written

    def _flat_value(self, key: str, group: ValueGroup, path: KeyPath, value: Value) -> WrittenValue:
        text = value.text if isinstance(value, Scalar) else " ".join(value.range.text.split())
        items = [v.text for v in value.items if isinstance(v, Scalar)] if isinstance(value, Items) else None
        return WrittenValue(key, group, path, self._range(value), text, items)

    def _range(self, value: Value) -> tuple[int, int]:
        return self._offsets.range(value.start, value.end)


def _declared_value(part: DocumentPart) -> str:
    shown = {each.key: each.text for each in part.values}
    return shown.get("") or shown.get("default") or shown.get("type", "")


def _names(value: WrittenValue | None) -> list[str]:
    return [] if value is None else [value.text] if value.items is None else value.items


def _is_disabled(value: Value) -> bool:
    flag = value.values.get("disabled") if isinstance(value, Entries) else None
    return isinstance(flag, Scalar) and flag.boolean is True


def _mark_initial(owner: DocumentPart) -> None:
    """Marks the child that is the initial state, or that has it inside."""
    named = set(_names(next((each for each in owner.values if each.key == "initial"), None)))
    states = [child for child in owner.children if child.slot == "states"]
    for state in [each for each in states if named & set(_state_names(each))] if named else states[:1]:
        state.is_initial = True


def _state_names(state: DocumentPart) -> Iterator[str]:
    yield state.label
    for child in state.children:
        if child.role == "state":
            yield from _state_names(child)
