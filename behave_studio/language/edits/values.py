"""Edits to any place in a file: params, presets, memory, terms, events, tokens, queries and maps."""

import textwrap
from pathlib import Path

from pydantic import JsonValue

from behave_studio.file_names import is_yaml_name
from behave_studio.language import models
from behave_studio.language.edits import node_forms, places
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.table import KeyPaths, edit
from behave_studio.language.extending import reference_to
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.editable.building import LINE_WIDTH, pair, scalar_like
from behave_studio.language.yaml.editable.tree import (
    CommentLine,
    EditRefusedError,
    KeyPath,
    YamlEntry,
    YamlScalar,
    as_mapping,
    copy_entry,
    copy_of,
    fields_of,
    is_empty,
    text_of,
    value_under,
)
from behave_studio.vocabulary import REQUIRED

_ROOTS = ("tree", "machine")


@edit("set")
def set_value(
    file: EditedFile, *, at: KeyPath, value: JsonValue = None, yaml: str | None = None
) -> YamlEntry:
    """Sets the value `at` a key path, making whatever is missing on the way.

    `value` is JSON data, where text is what the designer typed, and null leaves the key with nothing after
    it. Or give `yaml`, the value as YAML text. A short form grows when it must: `[..., 2, "timeout"]` gives a
    bare `chase` a modifier, `[..., 2, "chase", "caution"]` an argument, and `["params", "a", "min"]` a bound.
    """
    if not at:
        raise EditRefusedError("Say which value to set.")
    is_one_value = yaml is None and isinstance(value, str | float | int)
    short = _first_argument(file, at) or (_main_argument(file, at) if is_one_value else None)
    entry = short or places.make_place(file, at)
    old = entry.value
    if yaml is not None:
        entry.set(places.read_snippet(yaml))
    elif isinstance(value, str):
        is_same = (
            isinstance(old, YamlScalar) and not old.is_null and old.text.strip("\n") == value.strip("\n")
        )
        entry.set(old if is_same else scalar_like(old, value))
    else:
        places.put(file, entry, value)
    entry.value.anchor = old.anchor
    for changed in [entry, *entry.ancestors()]:
        if places.role_of(file, changed) == "node":
            if is_empty(entry.value) and changed is entry.parent:
                node_forms.shrink(file, changed)
            return changed
    return entry


def _first_argument(file: EditedFile, at: KeyPath) -> YamlEntry | None:
    """The `move: up` that the path `move > direction` stands for."""
    parent = file.get(at[:-1])
    if parent and isinstance(parent.value, YamlScalar) and not parent.value.is_null:
        is_call = places.role_of(file, parent) == "arguments"
        return parent if is_call and node_forms.parameter_names(file, parent.name)[:1] == at[-1:] else None
    return None


def _main_argument(file: EditedFile, at: KeyPath) -> YamlEntry | None:
    """The first argument to be given is written short, as in `follow: loot`, if the action needs it."""
    action = file.host.actions.get(str(at[-2])) if len(at) > 2 and at[-2] not in file.tree_names else None
    if action and [each.name for each in action.parameters[:1] if each.default is REQUIRED] == at[-1:]:
        call = places.make_place(file, at[:-1])
        return call if is_empty(call.value) and places.role_of(file, call) == "arguments" else None
    return None


@edit("remove")
def remove(file: EditedFile, *, paths: KeyPaths) -> YamlEntry | None:
    """Removes the keys or items at `paths`, with their comments. What is not there is passed over.

    What is left shrinks to its short form. For nodes use `delete_nodes`, and for states `delete_states`.
    """
    selected = None
    short = [found for path in paths if path and (found := _first_argument(file, path))]
    for entry in file.find_all([path for path in paths if file.get(path)]):
        selected = places.discard(file, entry)
    for entry in short:
        entry.set(YamlScalar())
        selected = places.tidy(file, entry)
    return selected


@edit("insert")
def insert(
    file: EditedFile,
    *,
    into: KeyPath,
    value: JsonValue = None,
    key: str | None = None,
    index: int | None = None,
) -> YamlEntry:
    """Adds `value` to the list `into`, or under `key` to the mapping, before `index` or at the end."""
    owner = places.open_place(file, places.make_place(file, into), 0 if key is None else key)
    if key is not None and owner.get(key):
        raise EditRefusedError(f"There is already a `{key}` here.")
    return places.put(file, owner.insert(YamlEntry(YamlScalar()) if key is None else pair(key), index), value)


@edit("move")
def move(file: EditedFile, *, paths: KeyPaths, into: KeyPath, index: int | None = None) -> YamlEntry:
    """Moves the items or keys at `paths` to the list or mapping `into`, before what is now at `index`.

    With no `index`, they go to the end. This reorders transitions, and gives one another source.
    """
    return move_entries(file, file.find_all(paths), places.make_place(file, into), index)


def move_entries(file: EditedFile, entries: list[YamlEntry], into: YamlEntry, index: int | None) -> YamlEntry:
    if not set(entries).isdisjoint([into, *into.ancestors()]):
        raise EditRefusedError("Nothing can be moved into itself.")
    if len({entry.key is None for entry in entries}) > 1:
        raise EditRefusedError("Keys and the items of a list cannot be moved together.")
    left = [entry.parent for entry in entries]
    for entry in entries:
        owner = places.open_place(file, into, entry.name if entry.key else 0)
        if entry.key and owner.get(entry.name) not in (None, entry):
            raise EditRefusedError(f"There is already a `{entry.name}` there.")
    following = [] if index is None else owner.entries[max(0, index) :]
    before = next((entry for entry in following if entry not in entries), None)
    for entry in entries:
        entry.remove()
        owner.insert(entry, before.index if before else None)
    for parent in dict.fromkeys(left):
        if parent and parent.owner and parent is not into:
            places.tidy(file, parent)
    return entries[0]


@edit("set_key")
def set_key(file: EditedFile, *, at: KeyPath, key: str) -> YamlEntry:
    """Changes the key `at` a path to `key`, in that one place. `rename` changes a name everywhere."""
    entry = file.find(at)
    if not entry.key or not entry.owner:
        raise EditRefusedError("An item of a list has no key.")
    if entry.owner.get(key) not in (None, entry):
        raise EditRefusedError(f"There is already a `{key}` here.")
    entry.key = scalar_like(entry.key, key)
    return entry


@edit("comment")
def set_comment(file: EditedFile, *, at: KeyPath, text: str, beside: bool = False) -> YamlEntry:
    """Makes `text` the comment above the place `at`, or with `beside`, at the end of its first line.

    `text` has no `#`, and may have several lines. Empty text removes the comment.
    """
    entry = holder = file.find(at)
    lines = [f"# {line}".rstrip() for line in text.strip().splitlines()]
    if not beside:
        entry.above = [CommentLine(line) for line in lines]
        return entry
    mapping = as_mapping(entry.value)
    if mapping and mapping.entries and not mapping.is_flow and not entry.key and entry.indent is None:
        holder = mapping.entries[0]
    if isinstance(holder.value, YamlScalar) and holder.value.is_block:
        holder.set(holder.value)
    gap = holder.beside.partition("#")[0] if "#" in holder.beside else "  "
    holder.beside = f"{gap}# {' '.join(text.split())}" if lines else ""
    return entry


@edit("replace_comment")
def replace_comment(file: EditedFile, *, at: KeyPath, text: str) -> YamlEntry:
    """Makes `text` the only comment of the place `at`. It goes above, unless the old one was only beside."""
    entry = file.find(at)
    comments = len(entry.comments())
    set_comment(file, at=at, text="", beside=True)
    if len(entry.comments()) < comments and not entry.above:
        return set_comment(file, at=at, text=text, beside=True)
    return set_comment(file, at=at, text=textwrap.fill(text, LINE_WIDTH - 10))


@edit("override")
def override(file: EditedFile, *, at: KeyPath) -> YamlEntry:
    """Copies into this file what it inherits `at` a path such as `["trees", "strike"]`, or `["machine"]`.

    A param comes as its bare default, which keeps the inherited bounds.
    """
    keys = [str(step) for step in at]
    is_root = len(keys) == 1 and keys[0] in _ROOTS
    if not is_root and len(keys) != 2:
        raise EditRefusedError("Only a definition or the root can be overridden.")
    if any(file.get([key]) for key in _ROOTS) if is_root else file.get(at):
        raise EditRefusedError(f"This file already has its own `{keys[-1]}`.")
    for source in file.reached[1:]:
        if found := fields_of(value_under(source.root.value, *keys[:-1])).get(keys[-1]):
            break
    else:
        raise EditRefusedError(f"This file inherits no `{keys[-1]}`.")
    default = value_under(found.value, "default") if keys[0] == "params" else None
    is_retuned = keys[0] == "params" and (default is not None or not as_mapping(found.value))
    if not is_retuned and not any(source in parent.reached for parent in file.linked("extends")):
        message = f"`{keys[-1]}` is from the library `{source.path.name}`. Only its params can be overridden."
        raise EditRefusedError(message)
    entry = places.make_place(file, at)
    if default:
        entry.set(copy_of(default, expands_aliases=True))
        return entry
    copy = places.adopted(copy_entry(found, expands_aliases=True))
    entry.set(copy.value)
    entry.take_comments(copy)
    repoint_files(file, entry, source.path)
    return entry


def repoint_files(file: EditedFile, copied: YamlEntry, source: Path) -> None:
    """Paths in what was copied from the file `source` still lead to the same files."""
    for entry in copied.walk() if source.parent != file.path.parent else ():
        parent, name = entry.parent, text_of(entry.value)
        is_in_node = parent is not None and is_yaml_name(name) and places.role_of(file, parent) == "node"
        is_path = (
            parent and is_in_node and node_forms.shape_under(file, parent.value, entry.name) is models.FILE
        )
        if is_path and (target := Disk().locate(str(source), name, file.host)):
            entry.set(scalar_like(entry.value, reference_to(Path(target), file.path, file.host)))
