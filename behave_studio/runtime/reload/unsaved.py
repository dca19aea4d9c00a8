"""An editor's unsaved texts, which play in place of their files."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from behave_studio.language.storage.reading import Unsaved, reading_unsaved


class UnsavedTexts(NamedTuple):
    texts: Mapping[Path, str]
    read: Unsaved
    """Gives those texts, and refuses any file that the editor may not read."""

    def among(self, files: Iterable[str]) -> dict[str, str]:
        return {file: self.texts[Path(file)] for file in files if Path(file) in self.texts}

    def reading(self, files: Iterable[str]) -> AbstractContextManager[None]:
        """For loading the behaviour that has these files. One with no edits is read as usual."""
        return reading_unsaved(self.read) if self.among(files) else nullcontext()


ALL_SAVED = UnsavedTexts({}, lambda path: None)
