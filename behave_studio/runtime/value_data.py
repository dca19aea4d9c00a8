"""A value of the language as JSON data, and back. A host's things go through `host.type`'s save and load."""

import json
from typing import Any

from behave_studio.host import Host
from behave_studio.vocabulary import Type, to_language


def to_data(host: Host, declared: Type, value: Any) -> Any:
    """As it would be read back from a file. Raises whatever the host's `save` does, or TypeError."""
    if declared.item:
        return [to_data(host, declared.item, item) for item in value]
    if declared.python is None or value is None:
        return value
    save = host.declaration_of(declared).save
    if save is None:
        raise TypeError(f"the host has no `save` for {declared}")
    return json.loads(json.dumps(save(value)))


def from_data(host: Host, declared: Type, data: Any, body: Any) -> Any:
    """A list loses the things that are gone. Raises whatever the host's `load` does, or TypeError."""
    if declared.item:
        items = (from_data(host, declared.item, item, body) for item in data)
        data = [item for item in items if item is not None]
    elif declared.python is not None and data is not None:
        load = host.declaration_of(declared).load
        if load is None:
            raise TypeError(f"the host has no `load` for {declared}")
        data = load(body, data)
    return to_language(declared, data)
