"""Fills a newly built tree from saved nodes.

It changes only that tree, so that damaged data can still be refused. What touches the team or runs an
expression waits in `afterwards`. A node runs only below one that does, whatever the data says.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from behave_studio.language.addresses import pair_by_keys
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes.base import FAILURE, INVALID, RUNNING, SUCCESS, Runner
from behave_studio.runtime.nodes.calls import BehaviourUse, TreeUse
from behave_studio.runtime.nodes.composites import InOrder
from behave_studio.runtime.nodes.loops import ForEach
from behave_studio.runtime.nodes.modifiers import Token
from behave_studio.runtime.saving.layout import describe, key_of, plain_attributes, slots_below
from behave_studio.runtime.saving.machines import load_history, load_states, resume_machine
from behave_studio.runtime.saving.stored import SavedAgent, SavedKey, SavedNode, SavedValue, damaged
from behave_studio.runtime.saving.values import DOES_NOT_FIT, ValueStore
from behave_studio.runtime.scope import Scope
from behave_studio.vocabulary import ListValue


class _Sibling(NamedTuple):
    """What there is to match a node by, whether it is a saved one or a new one."""

    path: str
    slot: str
    step: str
    name: str | None
    text: str
    head: str
    is_saved: bool


_WAYS_TO_MATCH: tuple[Callable[[_Sibling], Hashable], ...] = (
    lambda each: (each.slot, each.step),
    lambda each: each.name and (each.slot, each.name),
    lambda each: (each.slot, each.text),
    lambda each: (each.slot, each.head),
    lambda each: each.slot or None,
)


class TreeReader:
    def __init__(self, saved: SavedAgent, keeps_shared: bool) -> None:
        self.saved, self.keeps_shared = saved, keeps_shared
        self.shared_writes: list[Callable[[], None]] = []
        self.afterwards: list[Callable[[], None]] = []

    def file_memory(self, scope: Scope, saved: Mapping[str, SavedKey], values: ValueStore) -> None:
        for name, key in scope.definitions.memory.items():
            if name not in saved or (key.is_shared and not self.keeps_shared):
                continue
            if (value := values.load_key(key, saved[name])) is DOES_NOT_FIT:
                continue
            written_at = saved[name].written_at
            if key.is_shared:
                self.shared_writes.append(partial(scope.run.team.memory.write, key, value, written_at))
            else:
                scope.memory[name] = value
                scope.written_at.update({} if written_at is None else {name: written_at})

    def fill(self, runner: Runner, path: str, may_run: bool, values: ValueStore) -> None:
        saved, core = self._node(path), runner.layers()[-1]
        is_unchanged = saved.text == describe(runner, "").text
        self._fill_layers(runner, saved, may_run, is_unchanged)
        inside = values.inside(core.body.scope) if isinstance(core, BehaviourUse) else values
        can_run = self._fill_own(core, saved, inside)
        successors = self._successors(runner, path)
        for child_path, child in successors.items():
            self.fill(child, child_path, child in can_run, inside if child.parent is core else values)
            if isinstance(core, InOrder) and child.status is RUNNING:
                core.running, can_run = child, set()
            elif child.status is not RUNNING and (result := self._node(child_path).result):
                child.status = SUCCESS if result == "success" else FAILURE
        if isinstance(core, InOrder) and saved.head == core.node.head:
            self._fill_place(core, path, successors)

    def _node(self, path: str) -> SavedNode:
        if path not in self.saved.nodes:
            raise damaged(f"the node `{path}` is missing")
        return self.saved.nodes[path]

    def _fill_layers(self, runner: Runner, saved: SavedNode, may_run: bool, is_unchanged: bool) -> None:
        is_running = may_run and is_unchanged
        for layer in runner.layers():
            key = key_of(layer)
            if key in saved.remembered and (is_unchanged or not layer.forgets_when_edited):
                _set_attributes(layer, layer.remembered, saved.remembered[key])
            if is_running := is_running and key in saved.running:
                layer.status = RUNNING
                _set_attributes(layer, layer.carried, saved.running[key])
                if isinstance(layer, Token):
                    self.afterwards.append(layer.take_again)

    def _fill_own(self, core: Runner, saved: SavedNode, values: ValueStore) -> set[Runner]:
        """Gives the runners below it that may be running."""
        is_running = core.status is RUNNING
        if isinstance(core, Machine):
            return self._fill_machine(core, saved)
        if isinstance(core, ForEach) and is_running:
            is_running = _fill_loop(core, saved.items, values)
        elif isinstance(core, BehaviourUse) and saved.head == core.node.head:
            self.file_memory(core.body.scope, saved.memory, values)
            values.load_params(core.body.scope, saved.params if is_running else {})
        elif isinstance(core, TreeUse) and saved.head == core.node.head:
            _fill_private_memory(core.body.scope, saved.memory, values)
        return set(core.runners() if is_running else ())

    def _fill_machine(self, machine: Machine, saved: SavedNode) -> set[Runner]:
        if saved.machine:
            load_history(machine, saved.machine)
        if machine.status is not RUNNING:
            return set()
        if saved.machine is None:
            raise damaged(f"the running machine at `{machine.node.path}` has no states")
        states = load_states(machine, saved.machine, self.saved.time)
        self.afterwards.append(partial(resume_machine, machine, states, saved.machine))
        entered = (state for state in states if state.name not in machine.progress.unentered)
        return {machine.nodes[state.do] for state in entered if state.do}

    def _fill_place(self, core: InOrder, path: str, successors: Mapping[str, Runner]) -> None:
        saved = self._node(path)
        if (place := saved.place) is None:
            if core.status is RUNNING:
                raise damaged(f"the running node at `{path}` has no `place`")
            return
        if len(set(place.order)) < len(place.order) or max(place.order, default=-1) >= len(saved.children):
            raise damaged(f"the `order` at `{path}` does not fit its children")
        order = [path + saved.children[each] for each in place.order]
        in_list = {before: after for before, after in successors.items() if after.parent is core}
        core.take_place(order, place.resume_at, place.was_halted, in_list)

    def _successors(self, runner: Runner, path: str) -> dict[str, Runner]:
        """The runner for each saved child that has one, by that child's saved path."""
        if not (steps := self._node(path).children):
            return {}
        old = [_sibling(path, step, self._node(path + step), True) for step in dict.fromkeys(steps)]
        own_path = runner.node.path
        new = {
            _sibling(own_path, child.node.path.removeprefix(own_path), describe(child, slot), False): child
            for child, slot in slots_below(runner).items()
        }
        pairs = pair_by_keys(old, list(new), _WAYS_TO_MATCH)
        return {each.path: new[pairs[each]] for each in old if each in pairs}


def _sibling(parent: str, step: str, node: SavedNode, is_saved: bool) -> _Sibling:
    return _Sibling(parent + step, node.slot, step, node.name, node.text, node.head, is_saved)


def _set_attributes(layer: Runner, names: tuple[str, ...], saved: Mapping[str, float]) -> None:
    for name in plain_attributes(layer, names):
        kind, value = type(getattr(type(layer), name)), saved.get(name)
        is_count = kind is int and isinstance(value, float) and value.is_integer() and value >= 0
        if not (is_count or type(value) is kind):
            raise damaged(f"`{name}` at `{layer.node.path}` cannot be {value!r}")
        setattr(layer, name, kind(value))


def _fill_loop(loop: ForEach, saved: SavedValue | None, values: ValueStore) -> bool:
    """Things that are gone drop out. Gives whether the one that it had got to is still there."""
    if saved is None or not isinstance(saved.value, list) or loop.index > len(saved.value):
        raise damaged(f"the loop at `{loop.node.path}` has no item to go on with")
    listed, at = loop.node.arguments["for_each"], loop.index
    done, current, rest = (
        values.load(
            f"the list of `for_each: {listed.text}`", listed.type, SavedValue(type=saved.type, value=part)
        )
        for part in (saved.value[:at], saved.value[at : at + 1], saved.value[at + 1 :])
    )
    if any(part is DOES_NOT_FIT for part in (done, current, rest)):
        loop.status = INVALID
        return False
    loop.items, loop.index = ListValue((*done, *current, *rest)), len(done)
    if current and loop.body:
        loop.name_item(loop.body)
    return bool(current)


def _fill_private_memory(scope: Scope, saved: Mapping[str, SavedKey], values: ValueStore) -> None:
    for name, key in scope.private_variables.items():
        if name in saved and (value := values.load_key(key, saved[name])) is not DOES_NOT_FIT:
            scope.private[name] = value
            if (written_at := saved[name].written_at) is not None:
                scope.private_written_at[name] = written_at
