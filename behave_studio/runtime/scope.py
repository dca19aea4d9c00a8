"""The values behind an expression's names, for one agent."""

from collections.abc import Mapping
from typing import Any, Protocol

from behave_studio.language.compile.variables import range_fault
from behave_studio.language.program import Definitions, Expression, Part, Variable
from behave_studio.runtime.live_map import LiveMap
from behave_studio.runtime.live_query import LiveQuery
from behave_studio.runtime.run_context import FAULT, RunContext
from behave_studio.runtime.teams.shared_memory import storage_for
from behave_studio.vocabulary import MAP, ListValue, to_language

_PLAIN = (float, bool, str, type(None))
NEVER_WRITTEN = 999_999.0
"""The `age` of a key that still has its initial value."""


class _HasActiveStates(Protocol):
    def is_in_state(self, name: str) -> bool: ...


class Local:
    """Holds the value of a local name, such as a query's candidate."""

    __slots__ = ("value",)
    value: Any


class Scope:
    """A behaviour's params, memory, maps and queries. Inside a named tree, a copy adds the private memory."""

    # Slots, because the attributes of a plain object's copy are slower to read.
    __slots__ = (
        "caller", "definitions", "locals", "machines", "maps", "memory", "overrides", "params", "private",
        "private_variables", "private_written_at", "queries", "run", "tree_scopes", "written_at",
    )  # fmt: skip

    def __init__(self, run: RunContext, definitions: Definitions, overrides: dict[str, Any]) -> None:
        self.run, self.definitions, self.overrides = run, definitions, overrides
        self.maps = {name: LiveMap(definition, self) for name, definition in definitions.maps.items()}
        self.params: dict[str, Any] = {}
        self.set_params()
        self.memory = storage_for(definitions, self.initial(definitions.memory))
        self.machines: list[_HasActiveStates] = []
        self.tree_scopes: list[Scope] = []
        self.caller: Scope | None = None
        self.private: dict[str, Any] = {}
        self.private_variables: Mapping[str, Variable] = {}
        self.written_at = storage_for(definitions, {})
        self.private_written_at: dict[str, float] = {}
        self.locals: Mapping[str, Local] = {}
        self.queries: dict[str, LiveQuery] = {}
        for name, query in definitions.queries.items():
            self.queries[name] = LiveQuery(query, self.with_local(query.candidate))

    def inside_tree(self, variables: Mapping[str, Variable]) -> "Scope":
        inner = self._copy()
        inner.caller, inner.private, inner.private_variables = self, self.initial(variables), variables
        inner.private_written_at = {}
        self.tree_scopes.append(inner)
        return inner

    def with_local(self, name: str) -> "Scope":
        """The same scope with one more name. Give it a value with `locals[name].value = ...`."""
        inner = self._copy()
        inner.locals = {**self.locals, name: Local()}
        return inner

    def _copy(self) -> "Scope":
        inner = Scope.__new__(Scope)
        for slot in Scope.__slots__:  # several times as fast as `copy`, and a reload makes hundreds
            setattr(inner, slot, getattr(self, slot))
        return inner

    def write(self, key: str, value: Any) -> None:
        """To the named tree's own memory if that has the key, keeping a number within its bounds."""
        if key in self.private:
            self.private[key] = clamped(self.private_variables[key], value)
            self.private_written_at[key] = self.run.time
        else:
            self.memory[key] = clamped(self.definitions.memory[key], value)
            self.written_at[key] = self.run.time

    def age(self, key: str) -> float:
        written_at = (self.private_written_at if key in self.private else self.written_at).get(key)
        return NEVER_WRITTEN if written_at is None else self.run.time - written_at

    def read(self, part: Part, expression: Expression) -> Any:
        """The expression's value. If it raises, the fault is reported against `part` and this is FAULT."""
        try:
            if (recorder := self.run.recorder) is None:
                return expression.code.evaluate(self)
            return recorder.evaluate(part, expression, self)
        except Exception as error:
            self.run.fault(part, error, expression)
            return FAULT

    def has_same_params(self, other: "Scope", expression: Expression) -> bool:
        """Compares only those that the expression reads."""
        ours, theirs = self.params, other.params
        return all(plain_value(ours[name]) == plain_value(theirs.get(name)) for name in expression.params)

    def is_in_state(self, name: str) -> bool:
        return any(machine.is_in_state(name) for machine in self.machines)

    def initial(self, variables: Mapping[str, Variable]) -> dict[str, Any]:
        return {
            name: self._with_map_handle(variable, variable.default) for name, variable in variables.items()
        }

    def set_params(self) -> None:
        """Defaults, then the preset, then each override that still fits its param."""
        preset = self.definitions.presets.get(self.run.preset or "", {})
        for name, variable in self.definitions.params.items():
            self.params[name] = self._with_map_handle(variable, preset.get(name, variable.default))
            if name in self.overrides and self.is_overridden(variable):
                self.params[name] = self.checked(variable, self.overrides[name])

    def is_overridden(self, param: Variable) -> bool:
        return param.name in self.overrides and self._fits(param, self.overrides[param.name], in_range=True)

    def checked(self, variable: Variable, value: Any) -> Any:
        """A value from Python as the language holds it. Raises TypeError or ValueError."""
        try:
            value = to_language(variable.type, self._with_map_handle(variable, value))
        except TypeError as error:
            raise TypeError(f"`{variable.name}`: {error}") from None
        if fault := range_fault(variable, value):
            raise ValueError(fault)
        return value

    def take_over(self, old: "Scope") -> None:
        """Carry memory across a reload, and the map handles that running actions hold."""
        if self.caller:
            if self.private_variables:
                kept = self._surviving(self.private_variables, old.private)
                self.private.update(self.initial(self.private_variables) | kept)
                self.private_written_at.update(_only(kept, old.private_written_at))
            return
        for name, handle in old.maps.items():
            handle.is_deleted = name not in self.maps
            if not handle.is_deleted:
                handle.bind(self.definitions.maps[name], self)
                self.maps[name] = handle
        # Initial values that name a map were worked out before the handles moved.
        for inner in self.tree_scopes:
            inner.private.update(self.initial(inner.private_variables))
        self.set_params()
        kept = self._surviving(self.definitions.memory, old.memory)
        self.memory.update(self.initial(self.definitions.memory) | kept)
        self.written_at.update(_only(kept, old.written_at))

    def _surviving(self, variables: Mapping[str, Variable], values: Mapping[str, Any]) -> dict[str, Any]:
        return {
            key: self._with_map_handle(variables[key], value)
            for key, value in values.items()
            if key in variables and self._fits(variables[key], value, in_range=False)
        }

    def _fits(self, variable: Variable, value: Any, in_range: bool) -> bool:
        try:
            self.checked(variable, value)
        except (TypeError, ValueError) as error:
            return isinstance(error, ValueError) and not in_range
        if type(value) is ListValue and not variable.type.item:  # a host's type may take any tuple
            return False
        return not (isinstance(value, LiveMap) and value.is_deleted)

    def _with_map_handle(self, variable: Variable, value: Any) -> Any:
        return self.maps.get(value, value) if variable.type is MAP and isinstance(value, str) else value


def _only(keys: Mapping[str, Any], times: Mapping[str, float]) -> dict[str, float]:
    return {key: time for key, time in times.items() if key in keys}


def plain_value(value: Any) -> Any:
    """An immutable copy, to store or compare: maps and host objects become their text."""
    if type(value) is ListValue:
        return ListValue(map(plain_value, value))
    return value if isinstance(value, _PLAIN) else str(value)


def clamped(variable: Variable, value: Any) -> Any:
    if variable.min is not None:
        value = max(value, variable.min)
    return value if variable.max is None else min(value, variable.max)
