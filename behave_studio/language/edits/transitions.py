"""Edits to transitions. To reorder them, use `move`."""

import re

from pydantic import JsonValue

from behave_studio.language.edits import places
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.machines import add_state, find_owner
from behave_studio.language.edits.node_forms import BODY_KEY
from behave_studio.language.edits.table import edit
from behave_studio.language.edits.trees import insert_typed_node
from behave_studio.language.edits.values import set_value
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlEntry,
    YamlScalar,
)

TRIGGER_KEYS = ("on", "when", "for", "after")
_QUOTED_OR_KEY = re.compile(rf"""'[^']*'|"[^"]*"|(?<!\S)({"|".join(TRIGGER_KEYS)}|{BODY_KEY})(?=[\s:]|$):?""")


@edit("add_transition")
def add_transition(
    file: EditedFile,
    *,
    source: KeyPath,
    to: str | list[str] | None = None,
    fields: dict[str, JsonValue] | None = None,
    trigger: str = "",
    interrupt: bool = False,
    new_state_in: KeyPath | None = None,
    index: int | None = None,
) -> YamlEntry:
    """Adds a transition from the state `source` `to` a state's name, before `index` or at the end.

    `fields` are its other keys, such as `when`. It is an `interrupt` if asked, or if `source` is a machine.
    `trigger` is as for `set_trigger`. With `new_state_in`, `to` is first added to that machine or state.
    """
    owner = find_owner(file, source)
    if new_state_in and isinstance(to, str):
        add_state(file, into=new_state_in, name=to)
    key = "interrupts" if interrupt or places.role_of(file, owner) == "machine" else "transitions"
    listed = places.open_place(file, places.make_place(file, [key], owner), 0)
    given = {**_trigger_fields(trigger), **(fields or {}), **({} if to is None else {"to": to})}
    action = None if fields and BODY_KEY in fields else given.pop(BODY_KEY, None)
    ordered = sorted(given.items(), key=lambda item: places.usual_rank("transition", item[0]))
    transition = places.put(file, listed.insert(YamlEntry(YamlScalar()), index), dict(ordered))
    if action:
        insert_typed_node(file, [*transition.path, BODY_KEY], "at", str(action))
    return transition


@edit("set_trigger")
def set_trigger(file: EditedFile, *, at: KeyPath, trigger: str) -> YamlEntry:
    """Gives the transition `at` a path a `trigger` such as `on hit or alarm when health < 3 for 1s`.

    Text before any of its keys is a condition. `always`, or no text, leaves none of them.
    A last `do`, as in `do set seen: true`, adds a node to what the transition does.
    """
    transition, given = places.find_as(file, at, "transition"), _trigger_fields(trigger)
    if action := given.pop(BODY_KEY, None):
        insert_typed_node(file, [*at, BODY_KEY], "at", str(action))
    for key, value in given.items():
        old = file.get([*at, key])
        if not old or places.names_in(old) != (value if isinstance(value, list) else [value]):
            set_value(file, at=[*at, key], value=value)
    for key in TRIGGER_KEYS:
        if key not in given and (old := file.get([*at, key])):
            transition.above += old.comments()
            places.discard(file, old)
    return transition


def _trigger_fields(trigger: str) -> dict[str, JsonValue]:
    keys = [found for found in _QUOTED_OR_KEY.finditer(trigger) if found[1]]
    # What follows `do` is a node's own text.
    keys = keys[: next((count for count, found in enumerate(keys, 1) if found[1] == BODY_KEY), None)]
    ends = [*(found.start() for found in keys), len(trigger)]
    lead = trigger[: ends[0]].strip()
    fields: dict[str, JsonValue] = {} if lead in ("", "always") else {"when": lead}
    for found, end in zip(keys, ends[1:], strict=True):
        key, text = found[1], trigger[found.end() : end].strip()
        if key in fields or not text:
            raise EditRefusedError(f"A trigger has `{key}` at most once, with something after it.")
        events = re.split(r"\s+or\s+|\s*,\s*", text) if key == "on" else []
        fields[key] = list(events) if len(events) > 1 else text
    return fields


@edit("retarget")
def retarget(file: EditedFile, *, at: KeyPath, to: str | list[str]) -> YamlEntry:
    """Makes the transition `at` a path lead `to` another state, or to a list of states."""
    transition = places.find_as(file, at, "transition")
    set_value(file, at=[*at, "to"], value=to if isinstance(to, str) else list(to))
    return transition
