"""Writes values as YAML text."""

import json
import re

from behave_studio.language.yaml.values import Entries, Items, Scalar, Value, resolved

Data = str | list["Data"] | dict[str, "Data"]
"""Its strings, apart from keys, are scalars as they would be written: quoted where they need it."""

_SAFE_UNQUOTED = re.compile(r"[+-]?[\w.]+(?:[ +-][\w.]+)*")


def as_data(value: Value) -> Data:
    """With aliases and merges expanded."""
    value = resolved(value)
    if isinstance(value, Entries):
        return {name: as_data(inner) for name, inner in value.values.items()}
    if isinstance(value, Items):
        return [as_data(item) for item in value.items]
    assert isinstance(value, Scalar)
    return quoted(value.text) if value.style else scalar(value.text or "null")


def scalar(text: str) -> str:
    return text if text == "~" or _SAFE_UNQUOTED.fullmatch(text) else quoted(text)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def flow(data: Data) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{scalar(key)}: {flow(value)}" for key, value in data.items()) + "}"
    return data if isinstance(data, str) else "[" + ", ".join(map(flow, data)) + "]"


def block(data: dict[str, Data], step: int = 2) -> list[str]:
    lines = []
    for key, value in data.items():
        if value and isinstance(value, dict):
            lines += [f"{scalar(key)}:", *(" " * step + line for line in block(value, step))]
        else:
            lines.append(f"{scalar(key)}: {flow(value)}")
    return lines
