"""Putting nodes into a tree, and taking them out."""

from dataclasses import dataclass
from typing import Literal

from behave_studio.language.edits import node_forms, places
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.yaml.editable.building import collection
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlCollection,
    YamlEntry,
    YamlScalar,
    fields_of,
    is_empty,
)

Side = Literal["at", "before", "after", "inside"]


@dataclass(frozen=True)
class Destination:
    """An empty key such as `then`, or else a list and the items that are to come after."""

    entry: YamlEntry
    following: list[YamlEntry]

    def put(self, items: list[YamlEntry]) -> YamlEntry:
        """Returns the first of them, where it now is."""
        owner = self.entry.value
        if not isinstance(owner, YamlCollection):
            return fill(self.entry, items)
        before = next((each for each in self.following if each.owner is owner and each not in items), None)
        for item in items:
            owner.insert(item, before.index if before else None)
        return items[0]


def fill(slot: YamlEntry, items: list[YamlEntry]) -> YamlEntry:
    """Several nodes where one is wanted become a list."""
    if len(items) > 1:
        slot.set(collection(False, *items))
        return items[0]
    slot.set(items[0].value)
    slot.take_comments(items[0])
    return slot


def destination(file: EditedFile, at: KeyPath, side: Side) -> Destination:
    if side == "inside":
        return _inside(file, places.find_as(file, at, "node"))
    if at and isinstance(index := at[-1], int):
        return _in_list(file, places.make_place(file, at[:-1]), index + (side == "after"))
    slot = places.make_place(file, at)
    if places.role_of(file, slot) == "named tree":
        slot = places.make_place(file, [node_forms.BODY_KEY], slot)
    if slot.path == ["tree"] and file.get(["machine"]):
        raise EditRefusedError("This file's root is a machine. Put the node in one of its states.")
    if places.role_of(file, slot) == "node" and is_empty(slot.value):
        return Destination(slot, [])
    return _in_list(file, slot, 0 if side == "before" else None)


def _in_list(file: EditedFile, entry: YamlEntry, index: int | None) -> Destination:
    if places.role_of(file, entry) not in ("node", "nodes"):
        raise EditRefusedError("A node cannot go there.")
    items = places.open_place(file, entry, 0).entries
    return Destination(entry, [] if index is None else items[max(0, index) :])


def _inside(file: EditedFile, node: YamlEntry) -> Destination:
    if listed := node_forms.child_list(file, node):
        return _in_list(file, listed, None)
    kind, fields = node_forms.kind_of_written(file, node.value), fields_of(node.value)
    if not kind or not kind.child_keys:
        raise EditRefusedError(f"`{node_forms.kind_name(file, node.value)}` takes no children.")
    free = (key for key in kind.child_keys if key not in fields or is_empty(fields[key].value))
    return destination(file, [*node.path, next(free, kind.child_keys[0])], "at")


def lift(slot: YamlEntry) -> YamlEntry:
    """Takes the node out as a list's item, with its comments, and leaves its place empty."""
    item = YamlEntry(slot.value)
    item.take_comments(slot)
    slot.set(YamlScalar())
    return item


def vacate(file: EditedFile, slot: YamlEntry) -> YamlEntry | None:
    """Removes a node's place, unless its owner needs one there. Returns what is nearest."""
    parent = slot.parent
    assert parent is not None
    role = places.role_of(file, parent)
    kind = node_forms.kind_of_written(file, parent.value) if role == "node" else None
    is_required = kind and slot.name in kind.options and kind.options[slot.name].is_required
    if is_required or role in ("trees", "named tree"):
        slot.set(YamlScalar())
        return slot
    nearest = places.discard(file, slot)
    return nearest.parent if nearest and places.role_of(file, nearest) == "nodes" else nearest


def find_nodes(file: EditedFile, paths: list[KeyPath]) -> list[YamlEntry]:
    return [places.expect_role(file, entry, "node") for entry in file.find_all(paths)]


def gather(file: EditedFile, nodes: list[YamlEntry]) -> list[YamlEntry]:
    """Takes siblings out as items, and leaves the first one's place empty."""
    if any(node.owner is not nodes[0].owner or node.key for node in nodes[1:]):
        raise EditRefusedError("Choose nodes from one list.")
    return [lift(nodes[0]), *(node.remove() for node in nodes[1:])]


def keep_parent_modifiers(file: EditedFile, item: YamlEntry, place: YamlEntry) -> None:
    """Leaves `score` and the like on the node that takes the item's place."""
    for modifier in (found := node_forms.parent_modifiers(file, item.value)):
        node_forms.grow(place).insert(modifier.remove())
    if found:
        node_forms.shrink(file, item)
