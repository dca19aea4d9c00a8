"""`apply_edit`: from an edit as JSON data to replacements in the texts. Nothing is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from behave_studio.host import Host
from behave_studio.language.diagnostics import did_you_mean

# Importing each of these, and `renaming`, puts its edits in the table.
from behave_studio.language.edits import (  # noqa: F401
    clipboard,
    definitions,
    machines,
    named_trees,
    transitions,
    trees,
    values,
)
from behave_studio.language.edits.files import EditedFolder, ReadText
from behave_studio.language.edits.names import renaming  # noqa: F401
from behave_studio.language.edits.table import EDITS, Edit
from behave_studio.language.yaml.editable.replacements import Replacement, replaced
from behave_studio.language.yaml.editable.tree import EditRefusedError, KeyPath

__all__ = ["EDITS", "EditRefusedError", "EditResult", "ReadText", "Replacement", "apply_edit", "replaced"]


@dataclass(frozen=True)
class EditResult:
    changes: dict[Path, list[Replacement]]
    """For each file that changes, by its real path. In order, and none overlaps another."""
    select: KeyPath | None
    """In the edited file, as it will be."""
    notes: list[str]
    """What else the edit did or found, in words for a designer."""
    clipboard: str | None


def apply_edit(
    path: Path, read: ReadText, host: Host, edit: Mapping[str, Any], folder: Path | None = None
) -> EditResult:
    """Works out `{"edit": name, ...}`, or raises EditRefusedError.

    A rename changes files anywhere under `folder`, by default the file's own, and nowhere else.
    """
    fields = dict(edit)
    name = str(fields.pop("edit", ""))
    if name not in EDITS:
        raise EditRefusedError(f"There is no edit called `{name}`. {did_you_mean(name, EDITS)}".strip())
    files = EditedFolder(folder or path.resolve().parent, read, host)
    try:
        selected = _validating(name)(files.edited(path), **fields)
        changes = files.changes()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise EditRefusedError(f"`{name}` has a wrong `{error['loc'][0]}`: {error['msg']}.") from invalid
    except RecursionError as error:
        raise EditRefusedError("This is nested too deeply to edit.") from error
    return EditResult(changes, selected.path if selected else None, files.notes, files.clipboard)


@cache
def _validating(name: str) -> Edit:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True, strict=True))(EDITS[name])
