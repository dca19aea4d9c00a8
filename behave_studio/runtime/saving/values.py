"""Memory, params and other typed values, to the stored format and back."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from behave_studio.host import Host
from behave_studio.language.program import Variable
from behave_studio.runtime.run_context import cause_of
from behave_studio.runtime.saving.stored import SavedKey, SavedValue, damaged
from behave_studio.runtime.scope import Scope, clamped
from behave_studio.runtime.value_data import from_data, number_from_data, to_data, type_label
from behave_studio.vocabulary import BOOLEAN, MAP, NUMBER, TEXT, Type, to_language

DOES_NOT_FIT: Any = object()
"""What `load` gives when an edit has changed the type."""


def check_key(name: str, saved: SavedKey) -> None:
    """As far as its own type allows, for a key that may have no declaration yet."""
    is_list = saved.type.startswith("list ")
    kind, *choices = saved.type.removeprefix("list ").split(" ")
    declared = TEXT if choices else {each.name: each for each in (NUMBER, BOOLEAN, TEXT)}.get(kind)
    if is_list and not isinstance(saved.value, list):
        raise damaged(f"the memory key `{name}` should be a list")
    if declared:
        try:
            for item in saved.value if is_list else [saved.value]:
                to_language(declared, number_from_data(item) if declared is NUMBER else item)
        except (TypeError, OverflowError) as error:
            raise damaged(f"the memory key `{name}`: {error}") from None


class ValueStore(NamedTuple):
    """Saves and loads the values of one place in a behaviour. A failure is a ValueError that names `what`."""

    host: Host
    body: Any
    files: Sequence[Scope] = ()
    """The scopes whose maps a value may be, outermost first."""

    def inside(self, file: Scope) -> "ValueStore":
        return self._replace(files=(*self.files, file))

    def save(self, what: str, declared: Type, value: Any) -> SavedValue:
        thing = declared.item or declared
        try:
            # Even while it is `none`, or a save would work in testing and fail in play.
            if thing.python and self.host.declaration_of(thing).save is None:
                raise TypeError(f"give `host.type` a `save` and a `load` for `{thing.name}`")
            data = self._map_data(value) if declared is MAP else to_data(self.host, declared, value)
        except Exception as error:  # the host's code may raise anything
            raise ValueError(f"{what} cannot be saved: {error}") from error
        return SavedValue(type=type_label(declared), value=data)

    def load(self, what: str, declared: Type, saved: SavedValue) -> Any:
        is_edited = saved.type != type_label(declared)
        if is_edited and ((declared.item or declared).python or declared is MAP):
            return DOES_NOT_FIT
        if declared is MAP:
            return self._map(what, saved.value)
        try:
            return from_data(self.host, declared, deepcopy(saved.value), self.body)
        except Exception as error:  # the host's code may raise anything
            if is_edited:
                return DOES_NOT_FIT
            raise ValueError(f"{what} cannot be restored: {cause_of(error)}") from error

    def _map_data(self, value: Any) -> dict[str, Any]:
        for depth, file in enumerate(self.files):
            if value in file.maps.values():
                return {"name": value.name, "depth": depth}
        raise TypeError("it holds a map that is not one of the behaviour's own")

    def _map(self, what: str, data: Any) -> Any:
        match data:
            case {"name": str(name), "depth": int(depth) | float(depth)}:
                maps = next((file.maps for number, file in enumerate(self.files) if number == depth), {})
                return maps.get(name, DOES_NOT_FIT)
        raise damaged(f"{what} should be a map")

    def save_key(self, variable: Variable, value: Any, written_at: float | None) -> SavedKey:
        saved = self.save(f"the memory key `{variable.name}`", variable.type, value)
        return SavedKey(type=saved.type, value=saved.value, written_at=written_at)

    def load_key(self, variable: Variable, saved: SavedKey) -> Any:
        value = self.load(f"the memory key `{variable.name}`", variable.type, saved)
        return value if value is DOES_NOT_FIT else clamped(variable, value)

    def save_params(self, scope: Scope) -> dict[str, SavedValue]:
        """Only those that were written, so that the others follow the file."""
        return {
            name: self.save(f"the param `{name}`", variable.type, scope.params[name])
            for name, variable in scope.definitions.params.items()
            if scope.is_overridden(variable)
        }

    def load_params(self, scope: Scope, saved: Mapping[str, SavedValue]) -> None:
        for name, variable in scope.definitions.params.items():
            if name in saved:
                value = self.load(f"the param `{name}`", variable.type, saved[name])
                if value is not DOES_NOT_FIT:
                    scope.overrides[name] = value
        scope.set_params()
