"""Refuses a file of a later version than its reader knows. Each format counts its own versions."""

import re

from pydantic import BaseModel

from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.yaml.values import Broken, Entries, Scalar, describe

NEWER_READER = "a newer Behave Studio"
NEWER_DATA_READER = f"{NEWER_READER}, or a newer version of the game"


def newest_format(model: type[BaseModel]) -> int:
    """The upper bound of its `format` field, or else that field's default."""
    if (field := model.model_fields.get("format")) is None:
        return 1
    newest = next((rule.le for rule in field.metadata if hasattr(rule, "le")), field.default)
    return newest if isinstance(newest, int) else 1


def check_format(top: Entries, newest: int, reader: str) -> None:
    """Raises BehaviourError. It comes before any other check, since a newer file may have any shape."""
    written = top.values.get("format")
    if written is None or isinstance(written, Broken):
        return
    text = written.text if isinstance(written, Scalar) else ""
    number = float(text) if re.fullmatch(r"[0-9]+(\.0)?", text) else 0
    if number > newest:
        code, message = "newer-format", f"format {describe(written)} needs {reader}"
    elif number < 1:
        known = "1" if newest == 1 else f"from 1 to {newest}"
        code, message = "wrong-value", f"`format` should be {known}, not {describe(written)}"
    else:
        return
    raise BehaviourError([Diagnostic.at(written.span, code, message)])
