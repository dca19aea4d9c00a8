"""Edits to behaviour trees."""

import re

from pydantic import JsonValue

from behave_studio.language import models
from behave_studio.language.edits import destinations, node_forms, places
from behave_studio.language.edits.destinations import Side, destination, find_nodes
from behave_studio.language.edits.files import EditedFile, refuse_alias
from behave_studio.language.edits.table import KeyPaths, edit
from behave_studio.language.kinds import Kind
from behave_studio.language.yaml.editable.building import built, pair, scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlEntry,
    YamlScalar,
    as_mapping,
    entries_of,
    fields_of,
    is_empty,
)

_UP_TO_COMMA = re.compile(r"""(?=[^\s,])(?:'[^']*'|"[^"]*"|\([^)]*\)|[^,])+""")


@edit("insert_node")
def insert_node(
    file: EditedFile, *, at: KeyPath, node: JsonValue, side: Side = "at", argument: str = ""
) -> YamlEntry:
    """Adds a `node`: the name of a kind, action or tree, or a whole node as JSON data.

    `at` is where it will be: an index in a list, or a key such as `do`, which is made if it is missing and
    becomes a list if it is taken. With a `side` of `before`, `after` or `inside`, `at` is another node.
    An `argument` is what the designer typed after a name, such as the `2s` of `wait 2s`, or the children
    in `selector dig, wait 2s`.
    """
    if node is None:
        raise EditRefusedError("Say which node to add.")
    value = node_forms.blank_node(file, node) if isinstance(node, str) else built(node)
    item = YamlEntry(value)
    kind = node_forms.built_in(file, node) if isinstance(node, str) else None
    has_list = kind is not None and kind.shape is models.NODES
    if argument and isinstance(node, str) and not has_list:
        _give_argument(file, item, node, argument)
    entry = destination(file, at, side).put([item])
    for typed in _listed_nodes(argument) if has_list else ():
        insert_typed_node(file, entry.path, "inside", typed)
    places.restyle(file, entry)
    return entry


def _listed_nodes(typed: str) -> list[str]:
    """A comma between one node's named arguments does not end it."""
    nodes: list[str] = []
    for piece in _UP_TO_COMMA.findall(typed):
        if nodes and re.match(r"\w+: ", piece) and re.match(r"\w+ \w+: ", nodes[-1]):
            nodes[-1] += f", {piece}"
        else:
            nodes.append(piece)
    return nodes


def insert_typed_node(file: EditedFile, at: KeyPath, side: Side, typed: str) -> None:
    """From a name and then any value, such as `wait 2s`."""
    name, _, argument = typed.strip().partition(" ")
    insert_node(file, at=at, side=side, node=name.removesuffix(":"), argument=argument.strip())


def _give_argument(file: EditedFile, node: YamlEntry, name: str, typed: str) -> None:
    """`key: value` gives named arguments or memory keys. Anything else is one value."""
    kind = node_forms.built_in(file, name)
    if kind and (kind.shape in (None, models.NODES, models.MACHINE)):
        raise EditRefusedError(f"`{name}` takes no value.")
    has_keys = (not kind or kind.writes_memory) and re.match(r"\w+: ", typed)
    value = places.read_snippet(f"{{{typed}}}") if has_keys else scalar(typed)
    own = node_forms.kind_entry(file, node_forms.grow(node))
    assert own is not None
    own.set(value)


@edit("move_nodes")
def move_nodes(file: EditedFile, *, paths: KeyPaths, at: KeyPath, side: Side = "at") -> YamlEntry:
    """Reorders or reparents the nodes at `paths`. `at` and `side` are as for `insert_node`.

    They name a place as it is before the move.
    """
    nodes = find_nodes(file, paths)
    for node in nodes:
        if at[: len(node.path)] == node.path and (side == "inside" or len(at) > len(node.path)):
            raise EditRefusedError("A node cannot be moved into itself.")
    if len(nodes) == 1 and at == nodes[0].path:
        return nodes[0]
    # Making the destination may put a node in a new list, and so in another entry.
    values = [node.value for node in nodes]
    target = destination(file, at, side)
    nodes = [value.holder for value in values if value.holder]
    slots = [node for node in nodes if node.key]
    moved = target.put([destinations.lift(node) if node.key else node.remove() for node in nodes])
    for slot in slots:
        destinations.vacate(file, slot)
    return moved


@edit("delete_nodes")
def delete_nodes(file: EditedFile, *, paths: KeyPaths) -> YamlEntry | None:
    """Deletes the nodes at `paths`, with their children and comments."""
    return [destinations.vacate(file, node) for node in reversed(find_nodes(file, paths))][-1]


@edit("wrap")
def wrap(file: EditedFile, *, paths: KeyPaths, kind: str, argument: str = "") -> YamlEntry:
    """Puts the siblings at `paths` inside a new node of a `kind` that has children.

    `argument` is as for `insert_node`.
    """
    if not _has_children(node_forms.built_in(file, kind)):
        raise EditRefusedError(f"`{kind}` takes no children.")
    nodes = find_nodes(file, paths)
    place, items = nodes[0], destinations.gather(file, nodes)
    place.set(node_forms.blank_node(file, kind))
    if argument:
        _give_argument(file, place, kind, argument)
    if len(items) == 1:
        destinations.keep_parent_modifiers(file, items[0], place)
    destination(file, place.path, "inside").put(items)
    return place


def _has_children(kind: Kind | None) -> bool:
    return kind is not None and (kind.shape is models.NODES or bool(kind.child_keys))


@edit("unwrap")
def unwrap(file: EditedFile, *, paths: KeyPaths) -> YamlEntry | None:
    """Puts the children of each node at `paths` in its place. An only child takes over its modifiers."""
    return [_unwrap(file, node) for node in reversed(find_nodes(file, paths))][-1]


def _unwrap(file: EditedFile, node: YamlEntry) -> YamlEntry:
    name, children = node_forms.kind_name(file, node.value), node_forms.children_of(file, node)
    if not children:
        raise EditRefusedError(f"`{name}` has no children to put in its place.")
    items = [_taken(child) for child in children]
    for modifier in node_forms.modifiers_of(file, node.value):
        if len(items) == 1 and modifier.name not in fields_of(items[0].value):
            node_forms.grow(items[0]).insert(modifier.remove())
        else:
            file.note(f"`{modifier.name}` went with the `{name}`.")
    items[0].above[:0] = YamlEntry(node.value).comments()
    if node.key or not node.owner:
        return destinations.fill(node, items)
    for item in reversed(items[1:]):
        node.owner.insert(item, node.index + 1)
    return destinations.fill(node, items[:1])


def _taken(child: YamlEntry) -> YamlEntry:
    return destinations.lift(child) if child.key else child.remove()


@edit("change_kind")
def change_kind(file: EditedFile, *, paths: KeyPaths, kind: str, argument: str = "") -> YamlEntry:
    """Makes each node at `paths` another `kind`, action or tree. What the new one can take is kept.

    `argument` is as for `insert_node`.
    """
    nodes = find_nodes(file, paths)
    for node in nodes:
        if node_forms.kind_name(file, node.value) != kind:
            _change_kind(file, node, kind)
        if argument:
            _give_argument(file, node, kind, argument)
    return nodes[0]


def _change_kind(file: EditedFile, node: YamlEntry, name: str) -> None:
    old_name, old = node_forms.kind_name(file, node.value), node_forms.kind_of_written(file, node.value)
    new, children = node_forms.built_in(file, name), node_forms.children_of(file, node)
    mapping = node_forms.grow(node)
    own = node_forms.kind_entry(file, mapping) or mapping.insert(pair(name), 0)
    if own.owner is not mapping or name in fields_of(mapping).keys() - {own.name}:
        raise EditRefusedError(f"This node cannot become `{name}` here. Change it in the text.")
    is_machine = old is not None and old.shape is models.MACHINE and bool(entries_of(own.value))
    if is_machine or (children and not _has_children(new)):
        raise EditRefusedError(f"`{name}` has no place for what is inside this `{old_name}`.")
    is_alike = (
        old is not None and new is not None and (old.shape, old.child_keys) == (new.shape, new.child_keys)
    )
    items = [] if is_alike else [_taken(child) for child in children]
    dropped = [
        e for e in mapping.entries if old and e.name in old.options and not (new and e.name in new.options)
    ]
    if not old and not new and as_mapping(own.value):
        dropped += [e for e in entries_of(own.value) if e.name not in node_forms.parameter_names(file, name)]
    for entry in dropped:
        if not is_empty(entry.value):
            file.note(f"`{name}` takes no `{entry.name}`, so it was removed.")
        node.above += entry.remove().comments()
    blank = node_forms.blank_node(file, name)
    keeps_value = (
        old.shape is new.shape if old and new else not old and not new and _can_keep(file, own, name)
    )
    if not keeps_value:
        node.above += YamlEntry(own.value).comments()
        own.set(entries_of(blank)[0].value if as_mapping(blank) else YamlScalar())
    own.key = scalar(name)
    for needed in entries_of(blank)[1:]:
        if not mapping.get(needed.name):
            mapping.insert(needed.remove(), own.index + 1)
    if items and new:
        keys = new.child_keys
        for group in [[item] for item in items] if len(items) <= len(keys) else [items]:
            destination(file, node.path, "inside").put(group)
    node_forms.shrink(file, node)


def _can_keep(file: EditedFile, call: YamlEntry, name: str) -> bool:
    """Whether the arguments of one action or tree suit another."""
    if as_mapping(call.value):
        return bool(entries_of(call.value))
    return node_forms.parameter_names(file, call.name)[:1] == node_forms.parameter_names(file, name)[:1]


@edit("disable")
def disable(file: EditedFile, *, paths: KeyPaths, disabled: bool = True) -> YamlEntry:
    """Disables the nodes or transitions at `paths`, or with `disabled` false, enables them."""
    entries = [places.find_as(file, path, "node", "transition") for path in paths]
    for entry in entries:
        refuse_alias(entry)
        if disabled:
            places.put(file, places.make_place(file, ["disabled"], entry), True)
        elif flag := file.get([*entry.path, "disabled"]):
            entry.above += flag.comments()
            places.discard(file, flag)
    return entries[0]
