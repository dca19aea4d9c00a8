"""A value of the language as JSON data, and back. A host's things go through `host.type`'s save and load."""

import json
import math
from typing import Any

from behave_studio.host import Host
from behave_studio.vocabulary import NUMBER, Type, to_language


def type_label(declared: Type) -> str:
    """Recordings and saved games hold it, so it must not follow the wording of messages."""
    thing = declared.item or declared
    return " ".join(["list"] * bool(declared.item) + [thing.name, *thing.choices])


def number_to_data(number: float) -> float | str:
    """JSON has no infinity, so that is text."""
    return number if math.isfinite(number) else str(number)


def number_from_data(data: Any) -> Any:
    return float(data) if isinstance(data, str) and data in ("inf", "-inf") else data


def to_data(host: Host, declared: Type, value: Any) -> Any:
    """As it would be read back from a file. Raises whatever the host's `save` does, or TypeError."""
    if declared.item:
        return [to_data(host, declared.item, item) for item in value]
    if declared is NUMBER:
        return number_to_data(to_language(NUMBER, value))
    if declared.python is None or value is None:
        return value
    save = host.declaration_of(declared).save
    if save is None:
        raise TypeError(f"the host has no `save` for {declared}")
    return json.loads(json.dumps(save(value)))


def from_data(host: Host, declared: Type, data: Any, body: Any) -> Any:
    """A list loses the things that are gone. Raises whatever the host's `load` does, or TypeError."""
    if declared.item and isinstance(data, list):
        items = ((each, from_data(host, declared.item, each, body)) for each in data)
        data = [item for each, item in items if item is not None or each is None]
    elif declared is NUMBER:
        data = number_from_data(data)
    elif declared.python is not None and data is not None:
        load = host.declaration_of(declared).load
        if load is None:
            raise TypeError(f"the host has no `load` for {declared}")
        data = load(body, data)
    return to_language(declared, data)
