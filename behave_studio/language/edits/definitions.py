"""Adds a param, a query's condition, a map's layer and their like, each with a value to start from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.edits import node_forms, places
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.names.renaming import check_spelling
from behave_studio.language.edits.table import edit
from behave_studio.language.edits.trees import insert_typed_node
from behave_studio.language.edits.values import insert, override
from behave_studio.language.yaml.editable.building import pair, scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlCollection,
    YamlEntry,
    YamlScalar,
    as_mapping,
    text_of,
    value_under,
)


@dataclass(frozen=True)
class EntryKind:
    """What a list or a mapping holds."""

    noun: str
    starter: JsonValue = None
    is_named: bool = True
    inner: str | None = None
    """What each entry holds in turn, if the designer names those too."""


NAMED_VALUE = EntryKind("value")
ENTRY_KINDS: Mapping[str, EntryKind] = {
    "params": EntryKind("param", 0),
    "presets": EntryKind("preset", {}, inner="param"),
    "memory": EntryKind("memory key", 0),
    "terms": EntryKind("term", True),
    "events": EntryKind("event", inner="field"),
    "tokens": EntryKind("token", 1),
    "maps": EntryKind("map", {"layers": None}),
    "queries": EntryKind("query", {"from": None}),
    "trees": EntryKind("tree", {node_forms.LIST_KIND: []}),
    "args": EntryKind("arg", 0),
    "layers": EntryKind("layer", {"from": None}, is_named=False),
    "where": EntryKind("condition", True, is_named=False),
    "score": EntryKind("part", 0),
}
"""By the key that they are under."""


@edit("define")
def define(file: EditedFile, *, into: KeyPath, name: str | None = None, value: str = "") -> YamlEntry:
    """Adds an entry to the list or mapping `into`, such as `["params"]` or `["queries", "prey", "where"]`.

    In a mapping it needs a `name`. A preset's param starts at its default, and an inherited name is
    overridden. `value` is what the designer typed: one value, or keys such as `default: 3, max: 9`.
    """
    entry = _define(file, into, name)
    if not value:
        return entry
    if entry.key is None and into == ["events"]:
        raise EditRefusedError("Add the event first, and then its fields.")
    if into == ["trees"]:
        entry.set(YamlScalar())
        insert_typed_node(file, entry.path, "at", value)
    elif re.match(r"\{|\[|\w+: ", value):
        entry.set(places.read_snippet(value if value[0] in "{[" else f"{{{value}}}"))
    else:
        entry.set(scalar(value))
    return entry


def _define(file: EditedFile, into: KeyPath, name: str | None) -> YamlEntry:
    if not into:
        raise EditRefusedError("Say where to add it.")
    kind = _kind_in(file, into, name or "")
    if not kind.is_named:
        return insert(file, into=into, value=kind.starter)
    check_spelling(name := name or "", is_label=into == ["presets"])
    for section, noun in SECTIONS.items() if len(into) == 1 and into[0] in SECTIONS else ():
        for other, _ in file.definitions(section, name):
            if other is not file and into == [section]:
                return override(file, at=[section, name])
            raise EditRefusedError(f"`{name}` is already the name of a {noun}, in `{other.path.name}`.")
    owner = places.make_place(file, into)
    if into == ["events"] and not as_mapping(owner.value):
        if name in places.names_in(owner):
            raise EditRefusedError(f"There is already a `{name}` here.")
        return insert(file, into=into, value=name)
    if into[-1] == "score" and isinstance(whole := owner.value, YamlScalar) and not whole.is_null:
        owner.set(YamlCollection(True))
        places.mapping_in(owner).insert(pair(places.unused_name("base", {name}), whole))
    return insert(file, into=into, key=name, value=kind.starter)


def _kind_in(file: EditedFile, into: KeyPath, name: str) -> EntryKind:
    if len(into) == 2 and into[0] == "events":
        return EntryKind("field", "number")
    if len(into) == 2 and into[0] == "presets":
        declared = param.value if (param := file.definition("params", name)) else None
        return EntryKind("param", text_of(value_under(declared, "default") or declared) or None)
    return ENTRY_KINDS.get(str(into[-1]), NAMED_VALUE)
