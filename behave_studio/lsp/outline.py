"""A behaviour file as nested symbols: its sections, definitions, states and nodes."""

from collections.abc import Iterator
from typing import NamedTuple

from behave_studio.language.edits import node_forms
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.places import role_of
from behave_studio.language.yaml.editable.tree import YamlEntry, entries_of, is_empty, text_of, value_under
from behave_studio.lsp.names import Role

_ICON_IN: dict[str, Role] = {
    **dict.fromkeys(("params", "presets", "tokens"), "constant"),
    **dict.fromkeys(("memory", "terms", "queries"), "value"),
    "events": "event",
    "maps": "map",
    "trees": "function",
}


class OutlineItem(NamedTuple):
    title: str
    detail: str
    role: Role
    start: int
    end: int
    """In the file's normalised text."""
    children: list["OutlineItem"]


def outline(file: EditedFile) -> list[OutlineItem]:
    items = []
    for section in entries_of(file.root.value):
        if icon := _ICON_IN.get(section.name):
            defined = [
                _item(each, each.name or text_of(each.value), "", icon, _body(file, each))
                for each in entries_of(section.value)
            ]
            items.append(_item(section, section.name, "", "key", defined))
        elif role_of(file, section) in ("node", "machine"):
            items.append(_item(section, section.name, "", "key", _body(file, section)))
    return items


def _item(entry: YamlEntry, title: str, detail: str, role: Role, children: list[OutlineItem]) -> OutlineItem:
    return OutlineItem(title, detail, role, entry.start, max(entry.start, entry.end), children)


def _body(file: EditedFile, entry: YamlEntry) -> list[OutlineItem]:
    return list(_parts(file, entry, ""))


def _parts(file: EditedFile, entry: YamlEntry, under: str) -> Iterator[OutlineItem]:
    """The states and nodes at or in the entry. `under` is its key, where that says when a node runs."""
    role = role_of(file, entry)
    inner = [] if role == "value" else entries_of(entry.value)
    parts = [part for each in inner for part in _parts(file, each, each.name)]
    if role == "state":
        yield _item(entry, entry.name, "", "state", parts)
    elif role == "node" and not is_empty(entry.value):
        kind = node_forms.kind_name(file, entry.value)
        yield _item(entry, text_of(value_under(entry.value, "name")) or kind, under, "node", parts)
    else:
        yield from parts
