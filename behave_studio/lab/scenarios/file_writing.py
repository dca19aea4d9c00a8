"""Writes plain data as the text of a `*.test.yaml` file, laid out as a person would."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from behave_studio.debugger.recorded_files import is_behaviour_file
from behave_studio.language.extending import reference_to
from behave_studio.language.limits import FILE_BYTES
from behave_studio.language.program import Behaviour
from behave_studio.language.yaml.editable.building import needs_quotes_in_flow, quoted, scalar

_WIDTH = 110
_COMMENTS = {"saved": "The bots' timers, progress and random streams. Without it, those start afresh."}


def file_text(host: str, name: str, case: Mapping[str, Any]) -> str:
    """A file of one test. Keys with nothing in them are left out. Raises ValueError if too large."""
    tests = {name: {key: value for key, value in case.items() if value}}
    text = "".join(f"{line}\n" for line in _lines({"format": 1, "host": host, "tests": tests}, 0))
    if len(text.encode()) > FILE_BYTES:
        raise ValueError(f"this would not fit in a test file, whose limit is {FILE_BYTES // 1024} KB")
    return text


def plain_values(values: Mapping[str, Any]) -> dict[str, Any]:
    """The host's things and lists have no text, and are left out."""
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, str) or (isinstance(value, int | float) and math.isfinite(value))
    }


def bot_reference(behaviour: Behaviour, preset: str | None, folder: Path) -> str:
    """As a test in `folder` names it. Raises ValueError if its file is not there to be named."""
    if not is_behaviour_file(file := behaviour.file):
        raise ValueError(f"a test names each bot's file, and there is no longer a bot at `{file}`")
    reference = reference_to(Path(file), folder.resolve() / "any.test.yaml", behaviour.host)
    return f"{reference}@{preset}" if preset else reference


def _lines(mapping: Mapping[Any, Any], depth: int) -> Iterator[str]:
    """Whatever fits goes on one line, and so does each item of a longer list."""
    margin = "  " * depth
    for key, value in mapping.items():
        head = f"{margin}{flow_text(key)}:"
        if key in _COMMENTS and depth == 2:
            yield f"{margin}# {_COMMENTS[key]}"
        if isinstance(value, str) and value.endswith("\n") and depth > 1:
            yield f"{head} |"
            yield from (f"{margin}  {line}" for line in value.splitlines())
        elif isinstance(value, Mapping) and value and (depth < 2 or _needs_lines(head, value)):
            yield head
            yield from _lines(value, depth + 1)
        elif isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value):
            yield head
            for item in value:
                if key == "steps":
                    first, *rest = _lines(item, depth + 2)
                    yield from (f"{margin}  - {first.lstrip()}", *rest)
                    continue
                is_one_pair = isinstance(item, Mapping) and len(item) == 1
                yield f"{margin}  - {flow_text(item)[1:-1] if is_one_pair else flow_text(item)}"
        else:
            yield f"{head} {flow_text(value)}"


def _needs_lines(head: str, value: Mapping[Any, Any]) -> bool:
    return len(line := f"{head} {flow_text(value)}") > _WIDTH or "\\n" in line


def flow_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow_text(key)}: {flow_text(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, str):
        return (quoted if needs_quotes_in_flow(value) else scalar)(value).raw
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return repr(value).removesuffix(".0")
