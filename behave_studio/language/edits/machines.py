"""Edits to a machine's states. To rename one, use `rename`."""

from collections.abc import Iterator
from typing import Literal

from pydantic import JsonValue

from behave_studio.language.edits import places
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.table import KeyPaths, edit
from behave_studio.language.edits.values import move_entries, set_value
from behave_studio.language.yaml.editable.building import pair, scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlEntry,
    as_list,
    entries_of,
    fields_of,
    target_of,
)

CHILD_KEYS = ("states", "regions")
ChildKey = Literal["states", "regions"]


def child_states(owner: YamlEntry) -> list[YamlEntry]:
    fields = fields_of(owner.value)
    return [state for key in CHILD_KEYS if key in fields for state in fields_of(fields[key].value).values()]


def states_in(owner: YamlEntry) -> Iterator[YamlEntry]:
    """At any depth, but not those of a machine that is a node in one of them."""
    for state in child_states(owner):
        yield state
        yield from states_in(state)


def transitions_of(owner: YamlEntry) -> Iterator[YamlEntry]:
    fields = fields_of(owner.value)
    for key in ("interrupts", "transitions"):
        yield from entries_of(as_list(target_of(fields[key].value))) if key in fields else ()


def machine_of(file: EditedFile, entry: YamlEntry) -> YamlEntry:
    return next(each for each in (entry, *entry.ancestors()) if places.role_of(file, each) == "machine")


def _parent_state(state: YamlEntry) -> YamlEntry:
    return list(state.ancestors())[1]


def find_owner(file: EditedFile, path: KeyPath) -> YamlEntry:
    """A machine or a state. The root machine is made if the file has no root."""
    if path == ["machine"] and file.get(["tree"]):
        raise EditRefusedError("This file's root is a tree. Add a `machine` node to it.")
    entry = places.make_place(file, path) if path == ["machine"] else file.find(path)
    is_node = places.role_of(file, entry) == "node"
    inner = (each for each in entries_of(entry.value) if is_node and places.role_of(file, each) == "machine")
    return places.expect_role(file, next(inner, entry), "machine", "state")


def _children_place(file: EditedFile, owner: YamlEntry, key: ChildKey | None) -> YamlEntry:
    written = next((each for each in CHILD_KEYS if each in fields_of(owner.value)), None)
    if key and written and key != written:
        raise EditRefusedError(f"`{owner.name}` has `{written}`, so it cannot have `{key}` too.")
    return places.make_place(file, [key or written or "states"], owner)


def _keep_initial(file: EditedFile, owner: YamlEntry, was_first: list[YamlEntry]) -> None:
    """With no `initial` the first state starts, so a change of order must not change which that is."""
    fields, now = fields_of(owner.value), child_states(owner)
    if was_first and was_first[0] in now[1:] and "states" in fields and "initial" not in fields:
        places.put(file, places.make_place(file, ["initial"], owner), was_first[0].name)


@edit("add_state")
def add_state(
    file: EditedFile,
    *,
    into: KeyPath,
    name: str | None = None,
    index: int | None = None,
    under: ChildKey | None = None,
    value: JsonValue = None,
) -> YamlEntry:
    """Adds a state to the machine or state `into`, before `index` or at the end.

    `["machine"]` is made if need be. With no `name` it gets a free one. `under` is `regions` to add a region.
    `value` is its keys, as JSON data.
    """
    owner = find_owner(file, into)
    taken = {state.name for state in states_in(machine_of(file, owner))}
    if name in taken:
        raise EditRefusedError(f"This machine already has a state called `{name}`.")
    first, place = child_states(owner)[:1], _children_place(file, owner, under)
    name = name or places.unused_name(f"new_{place.name.removesuffix('s')}", taken)
    state = places.put(file, places.open_place(file, place, name).insert(pair(name), index), value)
    _keep_initial(file, owner, first)
    return state


@edit("move_states")
def move_states(file: EditedFile, *, paths: KeyPaths, into: KeyPath, index: int | None = None) -> YamlEntry:
    """Nests, unnests or reorders the states at `paths`, as children of the machine or state `into`."""
    states = [places.expect_role(file, state, "state") for state in file.find_all(paths)]
    owner = find_owner(file, into)
    machine = machine_of(file, owner)
    if any(machine_of(file, state) is not machine for state in states):
        raise EditRefusedError("A state can only be moved within its machine. Copy and paste it instead.")
    first = child_states(owner)[:1]
    were_first = [(_parent_state(s), s) for s in states if child_states(_parent_state(s))[0] is s]
    move_entries(file, states, _children_place(file, owner, None), index)
    _keep_initial(file, owner, first)
    for parent, state in were_first:
        if parent is not owner and parent in state.ancestors():
            _keep_nested_initial(file, parent, state)
    _drop_stray_initials(file, machine)
    return states[0]


def _keep_nested_initial(file: EditedFile, parent: YamlEntry, state: YamlEntry) -> None:
    start = [parent]
    while children := child_states(start[-1]):
        start.append(children[0])
    fields = fields_of(parent.value)
    if state not in start and "states" in fields and "initial" not in fields:
        places.put(file, places.make_place(file, ["initial"], parent), state.name)


def _drop_stray_initials(file: EditedFile, machine: YamlEntry) -> None:
    for owner in [machine, *states_in(machine)]:
        initial, inside = fields_of(owner.value).get("initial"), {state.name for state in states_in(owner)}
        names = places.names_in(initial)
        if initial and not inside.issuperset(names):
            file.note(f"`{owner.name}` no longer starts in `{next(n for n in names if n not in inside)}`.")
            if inside.isdisjoint(names):
                places.discard(file, initial)
            else:
                places.set_names(initial, [name for name in names if name in inside])


@edit("group_states")
def group_states(file: EditedFile, *, paths: KeyPaths, name: str | None = None) -> YamlEntry:
    """Nests the states at `paths` in a new state, which takes the first one's place."""
    first = places.expect_role(file, file.find_all(paths)[0], "state")
    owner, was_first = _parent_state(first), first.index == 0
    group = add_state(file, into=owner.path, name=name, index=first.index + was_first)
    if first.parent and first.parent.name == "regions":  # They must go on running together.
        places.make_place(file, ["regions"], group)
    move_states(file, paths=paths, into=group.path)
    return group


@edit("delete_states")
def delete_states(
    file: EditedFile, *, paths: KeyPaths, transitions: Literal["remove", "keep"] = "remove"
) -> YamlEntry | None:
    """Deletes the states at `paths`, and any transitions among them. The notes say what led to them.

    Those `transitions` are removed, or with `keep`, left to be retargeted.
    """
    selected = None
    chosen = [places.expect_role(file, each, "state", "transition") for each in file.find_all(paths)]
    states = [each for each in chosen if places.role_of(file, each) == "state"]
    for transition in [each for each in chosen if each not in states]:
        selected = places.discard(file, transition)
    gone: dict[YamlEntry, set[str]] = {}
    for state in states:
        gone.setdefault(machine_of(file, state), set()).update(s.name for s in (state, *states_in(state)))
        selected = _parent_state(state)
        places.discard(file, state)
    for machine, names in gone.items():
        for owner in [machine, *states_in(machine)]:
            for transition in list(transitions_of(owner)):
                _cut_off(file, owner, transition, names, removes=transitions == "remove")
        _drop_stray_initials(file, machine)
    return selected


def _cut_off(
    file: EditedFile, owner: YamlEntry, transition: YamlEntry, gone: set[str], removes: bool
) -> None:
    target = fields_of(transition.value).get("to")
    names = places.names_in(target)
    if not target or gone.isdisjoint(names) or not transition.parent:
        return
    what = "An interrupt" if transition.parent.name == "interrupts" else "A transition"
    lost = next(name for name in names if name in gone)
    if not removes:
        outcome = "is left"
    elif gone.issuperset(names):
        outcome = "was removed"
        places.discard(file, transition)
    else:
        outcome = "no longer does"
        places.set_names(target, [name for name in names if name not in gone])
    file.note(f"{what} of `{owner.name}` led to `{lost}`, and {outcome}.")


@edit("set_initial")
def set_initial(file: EditedFile, *, at: KeyPath) -> YamlEntry:
    """Makes the state `at` a path the one that its parent starts in."""
    state = places.find_as(file, at, "state")
    if at[-2] == "regions":
        raise EditRefusedError("Regions all start together.")
    owner = _parent_state(state)
    if state.index or "initial" in fields_of(owner.value):
        set_value(file, at=[*owner.path, "initial"], value=state.name)
    return state


@edit("set_final")
def set_final(file: EditedFile, *, at: KeyPath, result: Literal["success", "failure"] | None) -> YamlEntry:
    """Makes the state `at` a path final with this `result`, or with null, an ordinary state."""
    return _set_or_remove(file, at, "final", result)


@edit("set_history")
def set_history(file: EditedFile, *, at: KeyPath, history: Literal["shallow", "deep"] | None) -> YamlEntry:
    """Gives the state `at` a path this `history`, or with null, none."""
    return _set_or_remove(file, at, "history", history)


def _set_or_remove(file: EditedFile, at: KeyPath, key: str, word: str | None) -> YamlEntry:
    state = places.find_as(file, at, "state")
    if word:
        set_value(file, at=[*at, key], value=word)
    elif old := file.get([*at, key]):
        places.discard(file, old)
    return state


@edit("set_regions")
def set_regions(file: EditedFile, *, at: KeyPath, regions: bool = True) -> YamlEntry:
    """Makes the children of the machine or state `at` a path `regions`, or with false, states again."""
    owner = find_owner(file, at)
    old, new = CHILD_KEYS if regions else CHILD_KEYS[::-1]
    if (children := file.get([*owner.path, old])) and new not in fields_of(owner.value):
        children.key = scalar(new)
        if regions and (initial := file.get([*owner.path, "initial"])):
            file.note("Regions all start together, so `initial` was removed.")
            children.above += initial.comments()
            places.discard(file, initial)
    return owner
