"""Saves and restores one agent: its clock, random stream, memory, events and tree."""

import struct
from base64 import b64decode, b64encode
from random import Random
from typing import Any

from behave_studio.language.program import Node
from behave_studio.runtime.build import RunnerTree
from behave_studio.runtime.run_context import RunContext
from behave_studio.runtime.saving.reader import TreeReader
from behave_studio.runtime.saving.stored import FORMAT, SavedAgent, SavedEvent, damaged, read_saved
from behave_studio.runtime.saving.values import DOES_NOT_FIT, ValueStore
from behave_studio.runtime.saving.writer import TreeWriter
from behave_studio.runtime.scope import Scope
from behave_studio.runtime.teams.state import QueuedEvent

_RANDOM_STATE = struct.Struct("<625Id")
"""The Mersenne Twister's words and position, and the draw that `gauss` keeps in hand, or NaN."""
_RANDOM_VERSION = 3


def save_agent(tree: RunnerTree, started_at: float, is_stopped: bool, keeps_shared: bool) -> dict[str, Any]:
    """With `keeps_shared`, the agent has no Team to save its shared keys."""
    scope, run = tree.scope, tree.scope.run
    values, writer = ValueStore(run.behaviour.host, run.body, [scope]), TreeWriter(keeps_shared)
    writer.add(tree.root, "", values)
    return SavedAgent(
        format=FORMAT,
        kind="agent",
        host=run.behaviour.host.name,
        preset=run.preset,
        time=run.time,
        dt=run.dt,
        started_at=started_at,
        ticks=run.ticks,
        is_stopped=is_stopped,
        random=random_text(run.random),
        params=values.save_params(scope),
        memory=writer.file_memory(scope, values),
        events=[_save_event(run, each, values) for each in run.inbox if each.name in run.behaviour.events],
        root=tree.root.node.path,
        nodes=writer.nodes,
    ).as_data()


def _save_event(run: RunContext, event: QueuedEvent, values: ValueStore) -> SavedEvent:
    declared = run.behaviour.events[event.name]
    given = event.as_known_by(declared).fields
    fields = {
        each.name: values.save(_field(event.name, each.name), each.type, given[each.name])
        for each in declared.parameters
        if each.name in given
    }
    return SavedEvent(name=event.name, fields=fields)


class Restoration:
    """Saved data that has been checked and built into a tree. Making one leaves the agent as it is."""

    def __init__(self, run: RunContext, root: Node, data: Any, keeps_shared: bool) -> None:
        self._run, behaviour = run, run.behaviour
        self.saved = saved = read_saved(SavedAgent, "agent", data)
        if saved.host != behaviour.host.name:
            raise ValueError(f"the saved agent's host is `{saved.host}`, not `{behaviour.host.name}`")
        self._random = _random_state(saved.random)
        own_preset = run.preset
        self._preset = own_preset or (saved.preset if saved.preset in behaviour.definitions.presets else None)
        self._reader = reader = TreeReader(saved, keeps_shared)
        run.preset = self._preset  # scopes read it from there
        try:
            self.tree = RunnerTree(behaviour, root, scope := Scope(run, behaviour.definitions, {}))
            values = ValueStore(behaviour.host, run.body, [scope])
            values.load_params(scope, saved.params)
            reader.file_memory(scope, saved.memory, values)
            reader.fill(self.tree.root, saved.root, not saved.is_stopped, values)
        finally:
            run.preset = own_preset
        self._inbox = [self._event(each, values) for each in saved.events if each.name in behaviour.events]

    def _event(self, saved: SavedEvent, values: ValueStore) -> QueuedEvent:
        fields = {
            each.name: values.load(_field(saved.name, each.name), each.type, saved.fields[each.name])
            for each in self._run.behaviour.events[saved.name].parameters
            if each.name in saved.fields
        }
        return QueuedEvent(
            saved.name, {name: each for name, each in fields.items() if each is not DOES_NOT_FIT}
        )

    def apply(self) -> None:
        """Once the agent has taken `tree`, and connected it to the team's memory."""
        run, saved = self._run, self.saved
        run.preset, run.time, run.dt, run.ticks = self._preset, saved.time, saved.dt, saved.ticks
        run.restorations += 1
        run.written_before_start = {name for name, key in saved.memory.items() if key.written_at is not None}
        run.random.setstate(self._random)
        run.inbox, run.emitted, run.team_events = self._inbox, 0, 0
        run.list_steps, run.looped_at, run.looped_nodes = (0, 0), 0, 0
        for step in (*self._reader.shared_writes, *self._reader.afterwards):
            step()
        run.state_began = saved.started_at


def _field(event: str, name: str) -> str:
    return f"the field `{name}` of the waiting event `{event}`"


def random_text(random: Random) -> str:
    _, words, in_hand = random.getstate()
    return b64encode(_RANDOM_STATE.pack(*words, float("nan") if in_hand is None else in_hand)).decode()


def _random_state(text: str) -> tuple[Any, ...]:
    try:
        *words, in_hand = _RANDOM_STATE.unpack(b64decode(text, validate=True))
        state = _RANDOM_VERSION, tuple(words), in_hand if in_hand == in_hand else None
        Random(0).setstate(state)
    except (ValueError, struct.error):
        raise damaged("`random` is not the state of a random stream") from None
    return state
