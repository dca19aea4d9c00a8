"""Carries the memory keys with `lasts: match` from one round's agents to the next's."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Variable
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.scope import Scope, clamped
from behave_studio.runtime.value_data import from_data, to_data, type_label

Remembered = Mapping[str, tuple[str, Any]]
"""Each key's type and JSON data, under a label such as `seat 0, agent 1: rival` or `team 2: base`."""


class _LastingKey(NamedTuple):
    label: str
    variable: Variable
    scope: Scope
    seat: int


class LastingMemory:
    """One round's. A seat's nth agent takes over from the nth of the round before."""

    def __init__(self, remembered: Remembered) -> None:
        self.remembered = dict(remembered)
        self.faults: list[tuple[int, Diagnostic]] = []
        """Of the host's `save` and `load`, with the seat."""
        self._places: dict[Agent, tuple[int, int, int]] = {}
        self._shared: dict[str, _LastingKey] = {}

    def restore(self, agent: Agent, team: int, seat: int, number: int) -> None:
        """Before its first decision. A shared key is restored once, for the first member that has it."""
        self._places[agent] = team, seat, number
        for key in self._keys(agent):
            is_first = not key.variable.is_shared or self._shared.setdefault(key.label, key) is key
            if is_first and key.label in self.remembered:
                self._load(key)

    def keep(self, agent: Agent) -> None:
        """When it leaves the round. Teammates may still write a shared key, so that waits for `finish`."""
        for key in self._keys(agent):
            if key.variable.is_shared:
                self._shared[key.label] = key
            else:
                self._save(key)
        del self._places[agent]

    def finish(self) -> Remembered:
        for key in self._shared.values():
            self._save(key)
        return self.remembered

    def _keys(self, agent: Agent) -> Iterator[_LastingKey]:
        team, seat, number = self._places[agent]
        for file, scope in Probe(agent).file_scopes().items():
            for name, variable in scope.definitions.memory.items():
                if variable.lasts_match:
                    own = f"seat {seat}, agent {number}: {file}{file and '.'}{name}"
                    yield _LastingKey(
                        f"team {team}: {name}" if variable.is_shared else own, variable, scope, seat
                    )

    def _load(self, key: _LastingKey) -> None:
        (saved_type, data), variable, run = self.remembered[key.label], key.variable, key.scope.run
        if saved_type != type_label(variable.type):  # the file was edited between the rounds
            return
        try:
            value = from_data(run.behaviour.host, variable.type, deepcopy(data), run.body)
            key.scope.memory[variable.name] = clamped(variable, value)
        except Exception as error:  # the host's code may raise anything
            self._fault(key, "loaded", error)

    def _save(self, key: _LastingKey) -> None:
        variable, host = key.variable, key.scope.run.behaviour.host
        try:
            data = to_data(host, variable.type, key.scope.memory[variable.name])
            self.remembered[key.label] = type_label(variable.type), data
        except Exception as error:  # the host's code may raise anything
            self.remembered.pop(key.label, None)
            self._fault(key, "saved", error)

    def _fault(self, key: _LastingKey, verb: str, error: Exception) -> None:
        message = f"`{key.variable.name}` could not be {verb} between rounds: {type(error).__name__}: {error}"
        self.faults.append((key.seat, Diagnostic.at(key.variable.span, "fault", message)))


def carry_memory(earlier: Agent, later: Agent) -> None:
    """Give a new agent the keys with `lasts: match` of the last round's, in a loop that is not a Match.

    A shared key that a new teammate has already changed stays as it is.
    """
    ended = LastingMemory({})
    ended.restore(earlier, 0, 0, 0)
    ended.keep(earlier)
    remembered = dict(ended.finish())
    for name, variable in later.behaviour.definitions.memory.items():
        if variable.is_shared and later.memory[name] != variable.default:
            remembered.pop(f"team 0: {name}", None)
    LastingMemory(remembered).restore(later, 0, 0, 0)
