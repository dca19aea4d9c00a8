"""The memory keys that have one value for a whole team."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from behave_studio.host import Host
from behave_studio.language.program import Definitions, Variable
from behave_studio.vocabulary import Type


class PartlyShared(MutableMapping[str, Any]):
    """An agent's own dictionary, but for the keys that live in one of the team's."""

    def __init__(self, own: dict[str, Any]) -> None:
        self._own = own
        self._homes: dict[str, dict[str, Any]] = {}

    def move(self, name: str, home: dict[str, Any]) -> None:
        self._homes[name] = home

    def __getitem__(self, name: str) -> Any:
        return self._homes.get(name, self._own)[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._homes.get(name, self._own)[name] = value

    def __delitem__(self, name: str) -> None:
        del self._homes.get(name, self._own)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in {**self._own, **self._homes} if name in self._homes.get(name, self._own))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def storage_for(definitions: Definitions, initial: dict[str, Any]) -> MutableMapping[str, Any]:
    """A plain dictionary unless a key is shared, since that is quicker to read."""
    return PartlyShared(initial) if any(key.is_shared for key in definitions.memory.values()) else initial


class SharedMemory:
    """Kept by type, so that old and new values stay apart while a reload that changes one goes round."""

    def __init__(self) -> None:
        self.values: dict[Type, dict[str, Any]] = {}
        self.written_at: dict[Type, dict[str, float]] = {}
        self.declared: dict[str, tuple[Variable, Host]] = {}
        """By name, the first declaration that has the key's latest type."""
        self.unclaimed: dict[str, Any] = {}
        """Restored keys that no member has declared yet, as they were saved."""

    def read(self, key: Variable) -> tuple[Any, float | None]:
        """The value, and when it was written."""
        return self.values[key.type][key.name], self.written_at[key.type].get(key.name)

    def write(self, key: Variable, value: Any, written_at: float | None) -> None:
        self.values[key.type][key.name] = value
        self.written_at[key.type].pop(key.name, None)
        if written_at is not None:
            self.written_at[key.type][key.name] = written_at

    def reset(self) -> None:
        for key, _ in self.declared.values():
            self.write(key, key.default, None)

    def connect(
        self,
        host: Host,
        definitions: Definitions,
        memory: MutableMapping[str, Any],
        written_at: MutableMapping[str, Any],
    ) -> None:
        """Point a member's shared keys at the team's. A new one starts as the member has it."""
        if not (isinstance(memory, PartlyShared) and isinstance(written_at, PartlyShared)):
            return
        for name, key in definitions.memory.items():
            if key.is_shared:
                values, times = self.values.setdefault(key.type, {}), self.written_at.setdefault(key.type, {})
                if name not in self.declared or self.declared[name][0].type != key.type:
                    self.declared[name] = key, host
                if name not in values:
                    values[name] = memory[name]
                    if name in written_at:
                        times[name] = written_at[name]
                memory.move(name, values)
                written_at.move(name, times)
