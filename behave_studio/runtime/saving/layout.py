"""How runners appear in saved data: what identifies each, what is below it, and which attributes it has."""

from hashlib import blake2b

from behave_studio.language.compile.paths import own_text
from behave_studio.language.kinds import kind_of
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.nodes.base import Runner
from behave_studio.runtime.nodes.modifiers import Finally, Modifier
from behave_studio.runtime.saving.machines import transition_key
from behave_studio.runtime.saving.stored import SavedNode


def describe(runner: Runner, slot: str) -> SavedNode:
    """With no progress yet."""
    node = runner.node
    text = f"{own_text(node)} {node.disabled} {node.cleanup is None}"
    digest = blake2b(text.encode(), digest_size=6).hexdigest()
    return SavedNode(head=node.head, text=digest, name=node.name, slot=slot)


def slots_below(runner: Runner) -> dict[Runner, str]:
    """The outermost runner of each node directly below, with its `SavedNode.slot`."""
    *modifiers, core = runner.layers()
    if isinstance(core, Machine):
        slots = _machine_slots(core)
    else:
        keys = dict(zip(core.node.children, kind_of(core.node).child_keys, strict=False))
        slots = {child: keys.get(child.node, "") for child in core.runners()}
    return slots | {each.cleanup: "finally" for each in modifiers if isinstance(each, Finally)}


def _machine_slots(machine: Machine) -> dict[Runner, str]:
    slots = {}
    for state in machine.top.walk():
        for key, node in (("enter", state.enter), ("do", state.do), ("exit", state.exit)):
            if node:
                slots[machine.nodes[node]] = f"{state.name}/{key}"
        for transition in (*state.interrupts, *state.transitions):
            if transition.do:
                slots[machine.nodes[transition.do]] = transition_key(transition)
    return slots


def key_of(layer: Runner) -> str:
    return layer.key if isinstance(layer, Modifier) else "node"


def plain_attributes(layer: Runner, names: tuple[str, ...]) -> list[str]:
    """Those that start as a number or a boolean. A generator, or a list of things, is not stored this way."""
    return [name for name in names if isinstance(getattr(type(layer), name, None), int | float)]
