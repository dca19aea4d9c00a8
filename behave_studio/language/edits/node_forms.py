"""The three ways to write a node (a bare name, a list, a mapping), and changing between them."""

from behave_studio.language import models
from behave_studio.language.edits.files import EditedFile, refuse_alias
from behave_studio.language.kinds import KINDS, MODIFIERS, OPTION_KEYS, Kind
from behave_studio.language.shapes import Shape
from behave_studio.language.yaml.editable.building import collection, pair, scalar
from behave_studio.language.yaml.editable.tree import (
    YamlCollection,
    YamlEntry,
    YamlNode,
    as_list,
    as_mapping,
    entries_of,
    fields_of,
    is_empty,
    target_of,
    text_of,
    value_under,
)
from behave_studio.vocabulary import REQUIRED

LIST_KIND = next(name for name, kind in KINDS.items() if kind.goes_on_after == "success")
"""What a bare list means."""
BODY_KEY = "do"


def kind_entry(file: EditedFile, node: YamlNode) -> YamlEntry | None:
    """Of a mapping, the entry whose key says what the node does."""
    fields = fields_of(node)
    unclaimed = [key for key in fields if key not in MODIFIERS and key not in OPTION_KEYS]
    if len(unclaimed) == 1:
        return fields[unclaimed[0]]
    known = [key for key in unclaimed or fields if key in KINDS or is_custom(file, key)]
    return next((fields[key] for key in known or unclaimed), None)


def kind_name(file: EditedFile, node: YamlNode) -> str:
    entry = kind_entry(file, node)
    return entry.name if entry else LIST_KIND if as_list(target_of(node)) else text_of(node)


def is_custom(file: EditedFile, name: str) -> bool:
    return name in file.host.actions or name in file.tree_names


def built_in(file: EditedFile, name: str) -> Kind | None:
    return KINDS[name] if name in KINDS and not is_custom(file, name) else None


def kind_of_written(file: EditedFile, node: YamlNode) -> Kind | None:
    """None for an action, a named tree, or a mistake."""
    return KINDS[LIST_KIND] if as_list(target_of(node)) else built_in(file, kind_name(file, node))


def shape_under(file: EditedFile, node: YamlNode, key: str) -> Shape | None:
    kind = kind_of_written(file, node)
    if key == kind_name(file, node):
        return kind.shape if kind else None
    if kind and key in kind.options:
        return kind.options[key].shape
    return MODIFIERS[key].shape if key in MODIFIERS else None


def is_long_tree(file: EditedFile, tree: YamlNode) -> bool:
    """Whether a named tree has its body under `do`. Some kinds of node have a `do` too."""
    fields = fields_of(tree)
    has_own_body = any((kind := built_in(file, key)) and BODY_KEY in kind.options for key in fields)
    return "args" in fields or "memory" in fields or (BODY_KEY in fields and not has_own_body)


def parameter_names(file: EditedFile, name: str) -> list[str]:
    if tree := file.definition("trees", name):
        return list(fields_of(value_under(tree.value, "args")))
    return [each.name for each in file.host.actions[name].parameters] if name in file.host.actions else []


def modifiers_of(file: EditedFile, node: YamlNode) -> list[YamlEntry]:
    own = kind_entry(file, node)
    return [entry for entry in entries_of(as_mapping(node)) if entry.name in MODIFIERS and entry is not own]


def parent_modifiers(file: EditedFile, node: YamlNode) -> list[YamlEntry]:
    """Those that the node's parent reads, such as `score`. They belong to the place, not to the node."""
    return [entry for entry in modifiers_of(file, node) if MODIFIERS[entry.name].only_under]


def child_list(file: EditedFile, node: YamlEntry) -> YamlEntry | None:
    """The entry that holds, or should hold, the list of the node's children."""
    refuse_alias(node)
    kind = kind_of_written(file, node.value)
    if not kind or kind.shape is not models.NODES:
        return None
    return node if as_list(node.value) else kind_entry(file, grow(node))


def children_of(file: EditedFile, node: YamlEntry) -> list[YamlEntry]:
    if listed := child_list(file, node):
        refuse_alias(listed)
        return entries_of(as_list(listed.value))
    kind, fields = kind_of_written(file, node.value), fields_of(node.value)
    slots = [fields[key] for key in (kind.child_keys if kind else ()) if key in fields]
    return [slot for slot in slots if not is_empty(slot.value)]


def blank_node(file: EditedFile, name: str) -> YamlNode:
    """With a key for each thing that it needs."""
    kind, action = built_in(file, name), file.host.actions.get(name)
    if kind and kind.shape:
        has_parts = kind.shape in (models.NODES, models.MACHINE)
        first = pair(name, YamlCollection(kind.shape is models.MACHINE) if has_parts else None)
        return collection(True, first, *(pair(key) for key, each in kind.options.items() if each.is_required))
    needs_more = (
        action and name not in file.tree_names and any(p.default is REQUIRED for p in action.parameters)
    )
    return collection(True, pair(name)) if needs_more else scalar(name)


def grow(node: YamlEntry) -> YamlCollection:
    """Makes it a mapping, so that keys can stand beside its kind."""
    refuse_alias(node)
    old = node.value
    if mapping := as_mapping(old):
        return mapping
    grown = YamlCollection(True, anchor=old.anchor)
    old.anchor = ""
    node.set(grown)
    if as_list(old):
        grown.insert(pair(LIST_KIND, old))
    elif not is_empty(old):
        grown.insert(pair(text_of(old).strip()))
    return grown


def shrink(file: EditedFile, node: YamlEntry) -> None:
    """`chase:` with nothing after or beside it becomes `chase`."""
    mapping = as_mapping(node.value)
    if mapping is None or len(mapping.entries) != 1 or mapping.anchor:
        return
    only = mapping.entries[0]
    if is_empty(only.value) and kind_entry(file, mapping) and not as_mapping(blank_node(file, only.name)):
        node.take_comments(only)
        node.above += YamlEntry(mapping).comments()
        node.set(scalar(only.name))
