"""Unsaved edits, kept in the user's own settings folder so that they outlast the page and the server."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ValidationError

from behave_studio.writing import write_file


class Draft(BaseModel):
    format: Literal[1] = 1
    file: str
    text: str
    base: str
    """The version on disk that it was edited from."""


class Drafts:
    def __init__(self) -> None:
        chosen = os.environ.get("BEHAVE_STUDIO_CONFIG_DIR")
        self._folder = Path(
            chosen or platformdirs.user_config_dir("behave-studio", appauthor=False), "drafts"
        )

    def keep(self, draft: Draft) -> None:
        write_file(self._place_of(draft.file), draft.model_dump_json())

    def discard(self, file: Path) -> None:
        self._place_of(str(file)).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[Draft]:
        for place in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValidationError):  # it is left for the version that can read it
                yield Draft.model_validate_json(place.read_bytes())

    def _place_of(self, file: str) -> Path:
        return self._folder / f"{hashlib.sha256(os.fsencode(file)).hexdigest()[:32]}.json"
