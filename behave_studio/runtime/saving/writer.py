"""Turns an agent's tree into saved nodes. A branch with nothing to keep is left out."""

from collections.abc import Mapping
from typing import Any

from behave_studio.language.program import Variable
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes.base import FAILURE, RUNNING, SUCCESS, Runner
from behave_studio.runtime.nodes.calls import BehaviourUse, TreeUse
from behave_studio.runtime.nodes.composites import InOrder, Parallel
from behave_studio.runtime.nodes.loops import ForEach
from behave_studio.runtime.saving.layout import describe, key_of, plain_attributes, slots_below
from behave_studio.runtime.saving.machines import save_machine
from behave_studio.runtime.saving.stored import SavedKey, SavedNode, SavedOrder
from behave_studio.runtime.saving.values import ValueStore
from behave_studio.runtime.scope import Scope


class TreeWriter:
    def __init__(self, keeps_shared: bool) -> None:
        self.keeps_shared = keeps_shared
        self.nodes: dict[str, SavedNode] = {}

    def file_memory(self, scope: Scope, values: ValueStore) -> dict[str, SavedKey]:
        keys = scope.definitions.memory
        own = {name: key for name, key in keys.items() if self.keeps_shared or not key.is_shared}
        return _memory(own, scope.memory, scope.written_at, values)

    def add(self, runner: Runner, slot: str, values: ValueStore) -> bool:
        """Gives whether there is anything to keep in it, or below it."""
        saved = self.nodes[runner.node.path] = describe(runner, slot)
        blank, core = saved.model_copy(deep=True), runner.layers()[-1]
        for layer in runner.layers():
            if layer.status is RUNNING:
                saved.running[key_of(layer)] = _attributes(layer, layer.carried)
            if any(getattr(layer, name) != getattr(type(layer), name) for name in layer.remembered):
                saved.remembered[key_of(layer)] = _attributes(layer, layer.remembered)
        inside = values.inside(core.body.scope) if isinstance(core, BehaviourUse) else values
        self._add_own(core, saved, inside)
        below, is_needed = slots_below(runner), saved.place is not None
        for child, child_slot in below.items():
            is_needed |= self.add(child, child_slot, inside if child.parent is core else values)
        if isinstance(core, Parallel) and core.status is RUNNING:
            for child in core.runners():
                if child.status in (SUCCESS, FAILURE):
                    self.nodes[child.node.path].result = "success" if child.status is SUCCESS else "failure"
                    is_needed = True
        # Siblings stay together, so that after an edit none is mistaken for another.
        if is_needed:
            saved.children = [child.node.path.removeprefix(runner.node.path) for child in below]
        else:
            for child in below:
                del self.nodes[child.node.path]
        return saved != blank

    def _add_own(self, core: Runner, saved: SavedNode, values: ValueStore) -> None:
        is_running = core.status is RUNNING
        if isinstance(core, Machine):
            saved.machine = save_machine(core)
        elif isinstance(core, InOrder) and (is_running or core.was_halted):
            places = {child: place for place, child in enumerate(core.runners())}
            order = [places[child] for child in (core.order if core.is_shuffled else places)]
            saved.place = SavedOrder(order=order, resume_at=core.resume_at, was_halted=core.was_halted)
        elif isinstance(core, ForEach) and is_running:
            listed = core.node.arguments["for_each"]
            saved.items = values.save(f"the list of `for_each: {listed.text}`", listed.type, core.items)
        elif isinstance(core, BehaviourUse):
            saved.memory = self.file_memory(core.body.scope, values)
            saved.params = values.save_params(core.body.scope) if is_running else {}
        elif isinstance(core, TreeUse) and (scope := core.body.scope).private_written_at:
            saved.memory = _memory(scope.private_variables, scope.private, scope.private_written_at, values)


def _attributes(layer: Runner, names: tuple[str, ...]) -> dict[str, Any]:
    values = {name: getattr(layer, name) for name in plain_attributes(layer, names)}
    return {name: value if isinstance(value, bool) else float(value) for name, value in values.items()}


def _memory(
    keys: Mapping[str, Variable], memory: Mapping[str, Any], times: Mapping[str, float], values: ValueStore
) -> dict[str, SavedKey]:
    return {name: values.save_key(key, memory[name], times.get(name)) for name, key in keys.items()}
