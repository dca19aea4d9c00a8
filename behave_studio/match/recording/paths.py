"""Makes the paths in a recording from Windows readable on other systems."""

import os
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Annotated

from pydantic import AfterValidator

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.source import Source


def _readable(path: str) -> str:
    """Elsewhere a backslash is part of a name, so the whole path would pass for the file's name."""
    is_foreign = os.name != "nt" and "\\" in path and PureWindowsPath(path).drive
    return path.replace("\\", "/") if is_foreign else path


RecordedPath = Annotated[str, AfterValidator(_readable)]
RecordedSource = Annotated[Source, AfterValidator(lambda file: replace(file, path=_readable(file.path)))]
RecordedDiagnostic = Annotated[
    Diagnostic, AfterValidator(lambda found: replace(found, file=_readable(found.file)))
]
