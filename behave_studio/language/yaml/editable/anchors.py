"""Reaches a value so that changing it changes nothing else, whatever anchors and aliases are on the way."""

from collections.abc import Sequence

from behave_studio.language.yaml.editable.building import collection, pair
from behave_studio.language.yaml.editable.tree import (
    MERGE_KEY,
    YamlAlias,
    YamlCollection,
    YamlEntry,
    YamlNode,
    YamlScalar,
    as_mapping,
    copy_of,
    fields_of,
    target_of,
)


def unshare(root: YamlEntry, path: Sequence[str]) -> None:
    """Afterwards, as much of the path as exists is written out in its own place, and no alias repeats it."""
    entry = root
    for key in path:
        _hand_on_anchor(root, entry)
        if isinstance(entry.value, YamlAlias) and as_mapping(entry.value.target):
            merge = YamlEntry(entry.value, YamlScalar(MERGE_KEY, MERGE_KEY))
            entry.set(collection(True, merge, is_flow=True))
        mapping = as_mapping(entry.value)
        if mapping is None or (found := fields_of(mapping).get(key)) is None:
            return
        entry = mapping.get(key) or mapping.insert(pair(key, _one_line_copy(found.value)))
    for inner in entry.walk():
        _hand_on_anchor(root, inner)


def _hand_on_anchor(root: YamlEntry, entry: YamlEntry) -> None:
    """The first alias gets the anchor and a copy of the value."""
    node = entry.value
    if not node.anchor:
        return
    aliases = [e.value for e in root.walk() if isinstance(e.value, YamlAlias) and e.value.target is node]
    if aliases and (first := aliases[0].holder):
        first.set(_one_line_copy(node))
        first.value.anchor, node.anchor = node.anchor, ""
        for alias in aliases:
            alias.target = first.value


def _one_line_copy(node: YamlNode) -> YamlNode:
    node = target_of(node)
    if not isinstance(node, YamlCollection):
        return copy_of(node)
    entries = (YamlEntry(_one_line_copy(each.value), each.key and copy_of(each.key)) for each in node.entries)
    return collection(node.is_mapping, *entries, is_flow=True)
