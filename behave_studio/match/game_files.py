"""Finds and checks a game's own data: levels, rules and positions."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from behave_studio.file_names import yaml_files_in
from behave_studio.language.data import Model, read_data
from behave_studio.language.diagnostics import Report, did_you_mean
from behave_studio.language.source import Source
from behave_studio.language.storage.reading import read_source
from behave_studio.language.validation import translate_errors
from behave_studio.match.game import Mistake, PositionError, WrongCallError

Check = Callable[[Model], Iterable[Mistake]]
"""Finds the mistakes that the model's own field types cannot."""


def find_file(wanted: str, folder: Path, kind: str) -> Source:
    """The text of `wanted`.yaml in the game's folder, or else of that path. Raises WrongCallError."""
    bundled = {path.stem: path for path in yaml_files_in(folder)}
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
        errors = translate_errors(invalid, model)
        raise PositionError(
            Mistake(each.path, each.code, each.message, each.help) for each in errors
        ) from None
    if check and (mistakes := list(check(position))):
        raise PositionError(mistakes)
    return position
