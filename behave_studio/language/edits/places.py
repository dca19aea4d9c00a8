"""What each place in a file holds, how to make one that is missing, and how a person would write it."""

from pathlib import Path
from typing import Literal

from behave_studio.language import models
from behave_studio.language.edits import node_forms
from behave_studio.language.edits.files import EditedFile, refuse_alias
from behave_studio.language.shapes import Shape, shapes_of
from behave_studio.language.yaml.editable.building import LINE_WIDTH, built, pair
from behave_studio.language.yaml.editable.document import YamlDocument
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlCollection,
    YamlEntry,
    YamlNode,
    YamlScalar,
    as_list,
    as_mapping,
    copy_of,
    entries_of,
    fields_of,
    is_empty,
    items_of,
    target_of,
    text_of,
)

PlaceRole = Literal[
    "file", "section", "definitions", "definition", "variables", "variable", "events", "trees", "named tree",
    "node", "nodes", "arguments", "machine", "states", "state", "transitions", "transition", "value",
]  # fmt: skip

_IN_FILE: dict[str | int, PlaceRole] = {
    **dict.fromkeys(("presets", "terms", "tokens"), "section"),
    **dict.fromkeys(("maps", "queries"), "definitions"),
    **dict.fromkeys(("params", "memory"), "variables"),
    "events": "events",
    "trees": "trees",
    "tree": "node",
    "machine": "machine",
}
_IN_STATE: dict[str | int, PlaceRole] = {
    **dict.fromkeys(("states", "regions"), "states"),
    **dict.fromkeys(("transitions", "interrupts"), "transitions"),
    **{key: "node" for key, shape in shapes_of(models.StateModel).items() if shape is models.NODE},
}
_KEYED: dict[PlaceRole, dict[str | int, PlaceRole]] = {
    "file": _IN_FILE,
    "machine": _IN_STATE,
    "state": _IN_STATE,
    "transition": {"do": "node"},
    "definition": dict.fromkeys(("layers", "where", "score"), "section"),
    "named tree": {"do": "node", "args": "variables", "memory": "variables"},
}
_EACH: dict[PlaceRole, PlaceRole] = {
    "definitions": "definition",
    "variables": "variable",
    "trees": "named tree",
    "nodes": "node",
    "states": "state",
    "transitions": "transition",
}
_OF_SHAPE: dict[Shape | None, PlaceRole] = {
    models.NODE: "node",
    models.NODES: "nodes",
    models.MACHINE: "machine",
}
_ON_ONE_LINE = ("variable", "arguments", "transition", "value")
_GROWS_DOWNWARD = ("node", "nodes", "machine", "states", "state", "transitions", "trees")
"""Here, `[]` and `{}` only hold a place for what is to come."""
_NO_USE_EMPTY = ("section", "definitions", "variables", "events", "trees", "transitions", "states")


def role_of(file: EditedFile, entry: YamlEntry) -> PlaceRole:
    """A named tree that is written as a bare node is a node."""
    role: PlaceRole = "file"
    if parent := entry.parent:
        role = role_under(file, role_of(file, parent), parent.value, entry.name if entry.key else 0)
    return "node" if role == "named tree" and not node_forms.is_long_tree(file, entry.value) else role


def role_under(file: EditedFile, role: PlaceRole, owner: YamlNode, step: str | int) -> PlaceRole:
    if role != "node":
        return _EACH.get(role) or _KEYED.get(role, {}).get(step, "value")
    if isinstance(step, int):
        return "node"
    if step == node_forms.kind_name(file, owner) and not node_forms.built_in(file, step):
        return "arguments"
    return _OF_SHAPE.get(node_forms.shape_under(file, owner, step), "value")


def find_as(file: EditedFile, path: KeyPath, *roles: PlaceRole) -> YamlEntry:
    return expect_role(file, file.find(path), *roles)


def expect_role(file: EditedFile, entry: YamlEntry, *roles: PlaceRole) -> YamlEntry:
    if role_of(file, entry) not in roles:
        raise EditRefusedError(f"This can only be done to a {' or a '.join(roles)}.")
    return entry


def make_place(file: EditedFile, path: KeyPath, start: YamlEntry | None = None) -> YamlEntry:
    """The entry at the path, made with no value if it is missing. Short forms on the way are spelt out."""
    entry = start or file.root
    for step in path:
        owner = open_place(file, entry, step)
        if (found := owner.get(step)) is None:
            if isinstance(step, int):
                found = owner.insert(YamlEntry(YamlScalar()))
            else:
                found = owner.insert(pair(step), _index_for(role_of(file, entry), owner, step))
        entry = found
    return entry


def open_place(file: EditedFile, entry: YamlEntry, step: str | int) -> YamlCollection:
    """Makes the entry's value a collection that can take this key or index."""
    refuse_alias(entry)
    role, old = role_of(file, entry), entry.value
    if isinstance(step, int):
        if not as_list(old) and (role == "node" or isinstance(old, YamlScalar)):
            entry.set(YamlCollection(False, is_flow=role in (*_ON_ONE_LINE, "events")))
            if not is_empty(old):
                (item := YamlEntry(old)).beside, entry.beside = entry.beside, ""
                open_place(file, entry, 0).insert(item)
    elif role == "node" and _is_key_of_long_tree(file, entry, step):
        entry.set(YamlCollection(True))
        mapping_in(entry).insert(pair(node_forms.BODY_KEY, old))
    elif role == "node":
        node_forms.grow(entry)
    elif not as_mapping(old):
        entry.set(_spelt_out(file, entry, role))
    owner = entry.value
    if not isinstance(owner, YamlCollection) or owner.is_mapping == isinstance(step, int):
        raise EditRefusedError(f"`{entry.name}` has no place for `{step}`.")
    if not owner.entries and role in _GROWS_DOWNWARD and "#" not in owner.closing:
        owner.is_flow, owner.closing = False, ""
    return owner


def mapping_in(entry: YamlEntry) -> YamlCollection:
    mapping = as_mapping(entry.value)
    assert mapping is not None
    return mapping


def _is_key_of_long_tree(file: EditedFile, entry: YamlEntry, key: str) -> bool:
    is_definition = entry.parent is not None and role_of(file, entry.parent) == "trees"
    is_nodes_own = node_forms.shape_under(file, entry.value, key) is not None
    return is_definition and key in shapes_of(models.NamedTreeModel) and not is_nodes_own


def _spelt_out(file: EditedFile, entry: YamlEntry, role: PlaceRole) -> YamlCollection:
    old, new = entry.value, YamlCollection(True, is_flow=role in _ON_ONE_LINE)
    if is_empty(old):
        return new
    if role == "variable":
        new.insert(pair("default", old))
        # A bare value only retunes an inherited param, but a mapping replaces all of it.
        for name, inherited in fields_of(_inherited_declaration(file, entry)).items():
            if name != "default":
                new.insert(pair(name, copy_of(inherited.value, expands_aliases=True)))
    elif role == "arguments" and (names := node_forms.parameter_names(file, entry.name)):
        new.insert(pair(names[0], old))
    elif role == "events":
        for item in entries_of(old) or [YamlEntry(old)]:
            new.insert(pair(text_of(item.value))).take_comments(item)
        entry.below += YamlEntry(old).comments()
    else:
        raise EditRefusedError(f"`{entry.name or text_of(old)}` holds a value, so it cannot take keys.")
    return new


def _inherited_declaration(file: EditedFile, variable: YamlEntry) -> YamlNode | None:
    found = file.definitions("params", variable.name) if variable.path[:-1] == ["params"] else ()
    return next((e.value for other, e in found if other is not file and as_mapping(target_of(e.value))), None)


_STATE_ORDER = [
    *("description", "final", "history", "initial", "interrupts"),
    *("enter", "do", "exit", "transitions", "states", "regions"),
]
_USUAL_ORDER: dict[PlaceRole, list[str]] = {
    "file": list(shapes_of(models.FileModel)),
    "named tree": ["description", "args", "memory", "do"],
    "transition": list(shapes_of(models.TransitionModel)),
    "variable": list(shapes_of(models.VariableModel)),
    "machine": _STATE_ORDER,
    "state": _STATE_ORDER,
}


def usual_rank(role: PlaceRole, key: str) -> int:
    order = _USUAL_ORDER[role]
    return order.index(key) if key in order else len(order)


def _index_for(role: PlaceRole, owner: YamlCollection, key: str) -> int | None:
    """After the last key that usually comes before it."""
    order = _USUAL_ORDER.get(role, [])
    later = order[order.index(key) :] if key in order else []
    return max((entry.index + 1 for entry in owner.entries if entry.name not in later), default=0)


def restyle(file: EditedFile, entry: YamlEntry) -> None:
    """Puts brackets round a new value where the bundled bots, or its neighbours, have them."""
    value, role = entry.value, role_of(file, entry)
    if not isinstance(value, YamlCollection):
        return
    if role in _ON_ONE_LINE or (role == "events" and not value.is_mapping):
        holds_mapping = any(as_mapping(inner.value) for inner in list(entry.walk())[1:])
        fits = len(file.document.writer.inline(value, 0)) + len(entry.name) < LINE_WIDTH - 10
        peers = [] if role == "arguments" or not entry.owner else entry.owner.entries
        styles = [found.is_flow for each in peers if each is not entry and (found := as_mapping(each.value))]
        is_usual = not value.is_mapping or not styles or any(styles) or entry.parent is file.root
        if fits and is_usual and (role == "transition" or not holds_mapping):
            for inner in entry.walk():
                if isinstance(inner.value, YamlCollection):
                    inner.value.is_flow = True
            return
    for inner in value.entries:
        restyle(file, inner)


def put(file: EditedFile, entry: YamlEntry, data: object) -> YamlEntry:
    entry.set(built(data))
    restyle(file, entry)
    return entry


def adopted(entry: YamlEntry) -> YamlEntry:
    """For an entry from another text: it takes the indentation of the file that it joins."""
    for inner in entry.walk():
        inner.indent = None if inner.key else inner.indent
        if not inner.key and inner.gap is not None and not inner.gap.strip():
            inner.gap = None
    return entry


def read_snippet(text: str) -> YamlNode:
    snippet = YamlDocument(Path("the pasted text"), text)
    if isinstance(snippet.top, YamlCollection) and snippet.top.entries:
        snippet.top.entries[0].above[:0] = [line for line in snippet.comments_around() if not line.is_blank]
    return adopted(YamlEntry(copy_of(snippet.top, expands_aliases=True))).value


def discard(file: EditedFile, entry: YamlEntry) -> YamlEntry | None:
    """Removes the entry, and tidies what that leaves. Returns what is nearest to where it was."""
    owner, parent, index = entry.owner, entry.parent, entry.index
    assert owner is not None and parent is not None
    if parent is file.root and index == 0:
        # Those above the first key are likely to be about the whole file.
        entry.spacing, entry.above = entry.spacing + entry.above, []
    entry.remove()
    if not owner.is_mapping and owner.entries:
        return owner.entries[min(index, len(owner.entries) - 1)]
    return tidy(file, parent)


def tidy(file: EditedFile, entry: YamlEntry) -> YamlEntry | None:
    """Goes back to a short form, and drops a key that has come to hold nothing."""
    role, value = role_of(file, entry), entry.value
    inner = entries_of(value)
    is_bare = not inner and not value.anchor and entry.parent is not None
    if role == "node":
        node_forms.shrink(file, entry)
    elif role == "variable" and [each.name for each in inner] == ["default"] and not value.anchor:
        if _inherited_declaration(file, entry) is None:
            entry.take_comments(inner[0])
            default, inner[0].value = inner[0].value, YamlScalar()
            entry.above += YamlEntry(value).comments()
            entry.set(default)
    elif is_bare and role in ("arguments", "state"):
        entry.below += YamlEntry(value).comments()
        entry.set(YamlScalar())
        if role == "arguments" and entry.parent:
            return tidy(file, entry.parent)
    elif is_bare and role in _NO_USE_EMPTY and not entry.comments():
        return discard(file, entry)
    return entry if entry.parent else None


def set_names(entry: YamlEntry, keep: list[str]) -> None:
    """Leaves only these in an entry that holds a name or a list of names."""
    refuse_alias(entry)
    for item in entries_of(entry.value):
        if text_of(item.value) not in keep:
            item.remove()


def names_in(entry: YamlEntry | None) -> list[str]:
    return [text_of(item) for item in items_of(entry.value if entry else None)]


def unused_name(wanted: str, taken: set[str]) -> str:
    stem = wanted.rstrip("0123456789").removesuffix("_") or wanted
    numbered = (f"{stem}_{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (wanted, *numbered) if name not in taken)
