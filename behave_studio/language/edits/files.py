"""The files that one edit reads and changes, and what each inherits from the others."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from behave_studio.file_names import is_own_file
from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.editable.document import YamlDocument
from behave_studio.language.yaml.editable.replacements import Replacement
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlAlias,
    YamlCollection,
    YamlEntry,
    as_mapping,
    fields_of,
    items_of,
    text_of,
    value_under,
)

ReadText = Callable[[Path], str | None]
"""A file's text, saved or not, given its real path. None if it is missing or may not be read."""


class EditedFolder:
    def __init__(self, path: Path, read: ReadText, host: Host) -> None:
        self.path, self.read, self.host = path.resolve(), read, host
        self.notes: list[str] = []
        self.clipboard: str | None = None
        self.unreadable: dict[Path, EditRefusedError] = {}
        self._opened: dict[Path, EditedFile | None] = {}
        self._edited: dict[Path, EditedFile] = {}

    def open(self, path: Path) -> "EditedFile | None":
        """None if it is missing, or is not YAML."""
        if path not in self._opened:
            self._opened[path] = None
            try:
                if (text := self.read(path)) is not None:
                    self._opened[path] = EditedFile(self, YamlDocument(path, text))
            except EditRefusedError as error:
                self.unreadable[path] = error
        return self._opened[path]

    def edited(self, path: Path) -> "EditedFile":
        """Opens a file in order to change it."""
        path = path.resolve()
        if (file := self.open(path)) is None:
            raise self.unreadable.get(path) or EditRefusedError(f"`{path.name}` cannot be read.")
        if not as_mapping(file.document.top):
            raise EditRefusedError(f"`{path.name}` should hold `key: value` lines.")
        if path not in self._edited:
            self._edited[path] = file
            file.document.begin_editing()
        return file

    def changes(self) -> dict[Path, list[Replacement]]:
        return {path: found for path, file in self._edited.items() if (found := file.document.replacements())}


class EditedFile:
    def __init__(self, folder: EditedFolder, document: YamlDocument) -> None:
        self.folder, self.document, self.host = folder, document, folder.host
        self.path, self.root = document.path, document.root

    @property
    def is_own(self) -> bool:
        """False for a file outside the folder, and for one that is installed inside it, as in a `.venv`."""
        return is_own_file(self.path, self.folder.path)

    def note(self, text: str) -> None:
        self.folder.notes.append(text)

    def get(self, path: KeyPath) -> YamlEntry | None:
        entry = self.root
        for step in path:
            refuse_alias(entry)
            found = entry.value.get(step) if isinstance(entry.value, YamlCollection) else None
            if found is None:
                if step in fields_of(entry.value):
                    raise EditRefusedError(f"`{step}` is merged in by `<<`. Change it where it is written.")
                return None
            entry = found
        return entry

    def find(self, path: KeyPath) -> YamlEntry:
        if not path or (entry := self.get(path)) is None:
            raise EditRefusedError(
                f"There is nothing at `{' > '.join(map(str, path))}` in `{self.path.name}`."
            )
        return entry

    def find_all(self, paths: list[KeyPath]) -> list[YamlEntry]:
        """In written order, without those that lie inside another."""
        found = {self.find(path) for path in paths}
        return [entry for entry in self.root.walk() if entry in found and found.isdisjoint(entry.ancestors())]

    def follow(self, reference: str) -> "EditedFile | None":
        path = Disk().locate(str(self.path), reference, self.host) if reference else None
        return self.folder.open(Path(path)) if path else None

    def linked(self, key: str) -> list["EditedFile"]:
        """The files named by `extends` or by `use`."""
        found = (self.follow(text_of(name)) for name in items_of(value_under(self.root.value, key)))
        return [file for file in found if file]

    @cached_property
    def reached(self) -> list["EditedFile"]:
        """Itself and all that it builds on. Where two define a name, the earlier counts."""
        order: list[EditedFile] = []
        entered = {self}

        def include(file: EditedFile) -> None:
            for other in (*file.linked("extends"), *file.linked("use")):
                if other not in entered and len(entered) < limits.FILES:
                    entered.add(other)
                    include(other)
            order.append(file)

        include(self)
        return order[::-1]

    def own(self, section: str) -> dict[str, YamlEntry]:
        return fields_of(value_under(self.root.value, section))

    def definitions(self, section: str, name: str) -> Iterator[tuple["EditedFile", YamlEntry]]:
        """The one that counts comes first."""
        return ((file, found) for file in self.reached if (found := file.own(section).get(name)))

    def definition(self, section: str, name: str) -> YamlEntry | None:
        return next((entry for _, entry in self.definitions(section, name)), None)

    def names(self, *sections: str) -> set[str]:
        return {name for file in self.reached for section in sections for name in file.own(section)}

    @cached_property
    def tree_names(self) -> set[str]:
        return self.names("trees")

    def forget_tree_names(self) -> None:
        vars(self).pop("tree_names", None)


def refuse_alias(entry: YamlEntry) -> None:
    if isinstance(entry.value, YamlAlias):
        name = entry.value.name
        raise EditRefusedError(f"This is `*{name}`, a repeat of `&{name}`. Change it in the text.")
