"""An agent's memory and params as Python sees them: mappings whose writes are checked."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

from behave_studio.language.diagnostics import did_you_mean
from behave_studio.language.program import Variable
from behave_studio.runtime.scope import Scope
from behave_studio.vocabulary import ListValue


class Memory(MutableMapping[str, Any]):
    """Deleting a key puts it back to its initial value."""

    kind = "memory key"

    def __init__(self, scope: Callable[[], Scope]) -> None:
        self._scope = scope

    def _parts(self) -> tuple[Mapping[str, Variable], MutableMapping[str, Any]]:
        return self._scope().definitions.memory, self._scope().memory

    def _variable(self, name: str) -> Variable:
        variables = self._parts()[0]
        if name not in variables:
            raise KeyError(
                f"there is no {self.kind} called `{name}`; {did_you_mean(name, variables)}".rstrip("; ")
            )
        return variables[name]

    def __getitem__(self, name: str) -> Any:
        return self._parts()[1][self._variable(name).name]

    def __contains__(self, name: object) -> bool:
        return name in self._parts()[0]

    def __setitem__(self, name: str, value: Any) -> None:
        scope = self._scope()
        scope.write(name, scope.checked(self._variable(name), value))
        if not scope.run.ticks:
            scope.run.written_before_start.add(name)

    def __delitem__(self, name: str) -> None:
        self._parts()[1].update(self._scope().initial({name: self._variable(name)}))
        self._scope().written_at.pop(name, None)

    def clear(self) -> None:
        for name in self:
            del self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts()[0])

    def __len__(self) -> int:
        return len(self._parts()[0])

    def __repr__(self) -> str:
        return repr(dict(self))


class Params(Memory):
    """A write outlasts reloads; deleting a key goes back to the file's value."""

    kind = "param"

    def _parts(self) -> tuple[Mapping[str, Variable], dict[str, Any]]:
        return self._scope().definitions.params, self._scope().params

    def __setitem__(self, name: str, value: Any) -> None:
        scope = self._scope()
        scope.params[name] = checked = scope.checked(self._variable(name), value)
        scope.overrides[name] = checked if type(checked) is ListValue else value

    def __delitem__(self, name: str) -> None:
        self._scope().overrides.pop(self._variable(name).name, None)
        self._scope().set_params()
