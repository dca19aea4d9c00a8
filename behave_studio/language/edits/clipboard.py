"""Copy, paste and duplicate, for nodes, states, transitions and definitions."""

from pathlib import Path

from behave_studio.language.edits import destinations, places
from behave_studio.language.edits.destinations import Side
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.machines import machine_of, states_in
from behave_studio.language.edits.names.in_behaviours import mentions_in_behaviour
from behave_studio.language.edits.table import KeyPaths, edit
from behave_studio.language.edits.values import repoint_files
from behave_studio.language.yaml.editable.building import collection, replace_in_scalar, scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlCollection,
    YamlEntry,
    YamlNode,
    YamlScalar,
    as_list,
    copy_entry,
    entries_of,
    fields_of,
    is_empty,
)

_BY_NAME = ("states", "section", "definitions", "variables", "trees")


def _copied(file: EditedFile, entry: YamlEntry, expands_aliases: bool) -> YamlEntry:
    """A node under a key such as `do` comes without the key."""
    copy = copy_entry(entry, expands_aliases)
    copy.spacing, copy.lead, copy.line_indent = [], None, None
    is_named = entry.parent is not None and places.role_of(file, entry.parent) in _BY_NAME
    return (
        destinations.lift(copy)
        if entry.key and not is_named and places.role_of(file, entry) == "node"
        else copy
    )


@edit("copy")
def copy(file: EditedFile, *, paths: KeyPaths) -> YamlEntry:
    """Changes nothing, and gives what is at `paths` as the result's `clipboard`: YAML, with its comments.

    Nodes and transitions come as a list, and states and definitions as a mapping.
    """
    entries = file.find_all(paths)
    copies = [_copied(file, entry, expands_aliases=True) for entry in entries]
    if len({each.key is None for each in copies}) > 1:
        raise EditRefusedError("Things with names, such as states, cannot be copied together with nodes.")
    lines = file.document.writer.block(collection(copies[0].key is not None, *copies), 0)
    file.folder.clipboard = "".join(line + "\n" for line in lines)
    return entries[0]


@edit("paste")
def paste(
    file: EditedFile, *, at: KeyPath, yaml: str, side: Side = "at", source: str | None = None
) -> YamlEntry:
    """Adds what `yaml` holds. For nodes, `at` and `side` are as for `insert_node`.

    For states, `at` is a machine or a state. Otherwise it is the list or mapping, such as `["terms"]`.
    A name that is taken gets a number. `source` is the file that it was copied from, where its paths start.
    """
    old = {entry.value for entry in file.root.walk()}
    first = _paste(file, at, yaml, side)
    for entry in list(file.root.walk()):
        if source and isinstance(entry.value, YamlScalar) and entry.value not in old:
            repoint_files(file, entry, Path(source))
    return first


def _paste(file: EditedFile, at: KeyPath, yaml: str, side: Side) -> YamlEntry:
    pasted = places.read_snippet(yaml)
    if is_empty(pasted) or (isinstance(pasted, YamlCollection) and not pasted.entries):
        raise EditRefusedError("There is nothing to paste.")
    into = None if at and isinstance(at[-1], int) else places.make_place(file, at)
    role = places.role_of(file, into) if into else "node"
    if into is None or role in ("node", "nodes", "named tree"):
        items = _loose(pasted) if as_list(pasted) else [YamlEntry(pasted)]
        return destinations.destination(file, at, side).put(items)
    if not isinstance(pasted, YamlCollection):
        raise EditRefusedError("What was pasted cannot go there.")
    if role in ("machine", "state"):
        children = "regions" if "regions" in fields_of(into.value) else "states"
        is_transitions = all("to" in fields_of(item.value) for item in pasted.entries)
        listed = ("interrupts" if role == "machine" else "transitions") if is_transitions else "do"
        if not pasted.is_mapping:
            return _paste(file, [*at, listed], yaml, "at")
        into = places.make_place(file, [children], into)
    return _add(file, into, _loose(pasted), None)


def _loose(pasted: YamlNode) -> list[YamlEntry]:
    assert isinstance(pasted, YamlCollection)
    entries = entries_of(pasted)
    for entry in entries:
        entry.above[:0] = [line for line in entry.spacing if not line.is_blank]
        entry.spacing = []
    loose = [entry.remove() for entry in entries]
    loose[-1].below += YamlEntry(pasted).comments()
    return loose


@edit("duplicate")
def duplicate(file: EditedFile, *, paths: KeyPaths) -> YamlEntry:
    """Puts a copy of each thing at `paths` after it. One that has a name gets a number."""
    entries, made = file.find_all(paths), []
    for parent in dict.fromkeys(entry.parent for entry in entries):
        assert parent is not None
        siblings = [entry for entry in entries if entry.parent is parent]
        copies = [_copied(file, entry, expands_aliases=False) for entry in siblings]
        if not siblings[0].key or places.role_of(file, parent) in _BY_NAME:
            made.append(_add(file, parent, copies, siblings[-1].index + 1))
        else:
            for entry, item in zip(siblings, copies, strict=True):
                places.expect_role(file, entry, "node")
                made.append(destinations.destination(file, entry.path, "after").put([item]))
    return made[0]


def _add(file: EditedFile, into: YamlEntry, entries: list[YamlEntry], index: int | None) -> YamlEntry:
    owner = places.open_place(file, into, entries[0].name if entries[0].key else 0)
    renamed = {}
    if places.role_of(file, into) == "states":
        renamed = _number_states(entries, {state.name for state in states_in(machine_of(file, into))})
    inherited = file.names(into.name) if into.parent is file.root else set()
    for offset, entry in enumerate(entries):
        taken = {*fields_of(owner), *inherited}
        if entry.key and entry.name in taken:
            entry.key = scalar(places.unused_name(entry.name, taken))
        owner.insert(entry, None if index is None else index + offset)
    if renamed:
        _follow_states(file, entries, renamed)
    return entries[0]


def _number_states(entries: list[YamlEntry], taken: set[str]) -> dict[str, str]:
    """Gives the new name of each state whose own was taken."""
    states = [state for entry in entries for state in (entry, *states_in(entry))]
    renamed, used = {}, taken | {state.name for state in states}
    for state in states:
        if state.name in taken:
            new = renamed[state.name] = places.unused_name(state.name, used)
            state.key = scalar(new)
            used.add(new)
    return renamed


def _follow_states(file: EditedFile, added: list[YamlEntry], renamed: dict[str, str]) -> None:
    """Among the new states, `to`, `initial` and `in_state` follow the new names."""
    machine = machine_of(file, added[0]).value
    written = {inner.value for entry in added for inner in entry.walk()}
    for each in sorted(mentions_in_behaviour(file), key=lambda mention: -mention.start):
        is_own = each.kind == "state" and each.owner in (None, machine) and each.scalar in written
        if is_own and each.name in renamed:
            replace_in_scalar(each.scalar, each.start, each.name, renamed[each.name])
