"""Finds and checks a game's own data: levels, rules and positions."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from behave_studio.language.data import Model, distinct_errors, expected_of, keys_at, read_data
from behave_studio.language.diagnostics import Report, did_you_mean
from behave_studio.language.numbers import DECIMAL_COMMA
from behave_studio.language.source import Source
from behave_studio.language.storage.formats import NEWER_DATA_READER
from behave_studio.language.storage.reading import read_source
from behave_studio.match.game import Mistake, PositionError, WrongCallError

Check = Callable[[Model], Iterable[Mistake]]
"""Finds the mistakes that the model's own field types cannot."""


def find_file(wanted: str, folder: Path, kind: str) -> Source:
    """The text of `wanted`.yaml in the game's folder, or else of that path. Raises WrongCallError."""
    bundled = {path.stem: path for path in sorted(folder.glob("*.yaml"))}
    if wanted in bundled:
        return read_source(bundled[wanted])
    if os.path.exists(wanted):  # noqa: PTH110 - Path.exists raises on a name that is too long
        return read_source(Path(wanted).resolve())
    help = did_you_mean(wanted, bundled) or f"the bundled ones are {', '.join(bundled) or 'none'}"
    raise WrongCallError(f"there is no {kind} called `{wanted}`: {help}")


def read_file(source: Source, model: type[Model], check: Check[Model] | None = None) -> Model:
    """Raises BehaviourError, with each mistake at its own line."""
    document, report = read_data(source, model), Report()
    for path, code, message, help, line, column in check(document.value) if check else ():
        report.error(document.span(*path, line=line, column=column), code, message, help)
    report.raise_errors([source.path])
    return document.value


def read_position(
    description: Mapping[str, Any], model: type[Model], check: Check[Model] | None = None
) -> Model:
    """Raises PositionError."""
    try:
        position = model.model_validate(description)
    except ValidationError as invalid:
        raise PositionError(_reworded(error, model) for error in distinct_errors(invalid)) from None
    if check and (mistakes := list(check(position))):
        raise PositionError(mistakes)
    return position


def _reworded(error: ErrorDetails, model: type[BaseModel]) -> Mistake:
    path = error["loc"]
    if error["type"] == "missing":
        needed = f"`{path[-1]}`" if isinstance(path[-1], str) else "more items"
        return Mistake(path[:-1], "missing-key", f"this needs {needed}")
    if error["type"] == "extra_forbidden":
        help = did_you_mean(str(path[-1]), keys_at(model, path[:-1]))
        return Mistake(path, "unknown-key", "there is no such key", help)
    if error["type"] == "less_than_equal" and path[-1] == "format":
        return Mistake(path, "newer-format", f"this needs {NEWER_DATA_READER}")
    if expected := expected_of(error):
        written = error["input"]
        if isinstance(written, str) and DECIMAL_COMMA.fullmatch(written):
            return Mistake(path, "wrong-value", "numbers take a point, not a comma")
        return Mistake(path, "wrong-value", f"this should be {expected}")
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    return Mistake(path, "wrong-value", cause)
