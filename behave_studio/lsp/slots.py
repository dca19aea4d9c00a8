"""A slot is a place in a file, which knows what may be written there and which slots lie inside it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from behave_studio.language.yaml.values import Entries
from behave_studio.lsp.names import Name, choices, literals
from behave_studio.vocabulary import BOOLEAN


class FileSlot:
    """As it stands, one that offers nothing, such as free text."""

    holds_expression = False
    """If so, a name is one word of the scalar, and not all of it."""

    def keys(self, written: Entries) -> Iterable[Name]:
        return ()

    def words(self, text: str, offset: int) -> Iterable[Name]:
        """What a scalar may be, given its text and where the cursor is in it."""
        return ()

    def under(self, key: str, written: Entries) -> "FileSlot":
        return FileSlot()

    def item(self) -> "FileSlot":
        return FileSlot()


@dataclass
class Words(FileSlot):
    """One of some names, or a list of them."""

    names: Callable[[str], Iterable[Name]]

    def words(self, text: str, offset: int) -> Iterable[Name]:
        return self.names(text)

    def item(self) -> FileSlot:
        return self


def one_of(names: Iterable[Name]) -> Words:
    return Words(lambda text: names)


@dataclass
class ListOf(FileSlot):
    each: FileSlot

    def item(self) -> FileSlot:
        return self.each


@dataclass
class BySchema(FileSlot):
    """In a test, a level or rules, which their JSON Schema describes in full."""

    root: Mapping[str, Any]
    schemas: list[Any]

    def keys(self, written: Entries) -> Iterable[Name]:
        for form in self._forms(self.schemas):
            for key, schema in form.get("properties", {}).items():
                help = next((f["description"] for f in self._forms([schema]) if "description" in f), "")
                yield Name(key, "key", "key", (help,), needs_value=True)

    def words(self, text: str, offset: int) -> Iterable[Name]:
        for form in self._forms(self.schemas):
            yield from literals(BOOLEAN if form.get("type") == "boolean" else None)
            yield from choices(map(str, [form["const"]] if "const" in form else form.get("enum", ())))

    def under(self, key: str, written: Entries) -> FileSlot:
        forms = self._forms(self.schemas)
        return BySchema(
            self.root, [f.get("properties", {}).get(key, f.get("additionalProperties")) for f in forms]
        )

    def item(self) -> FileSlot:
        return BySchema(self.root, [form.get("items") for form in self._forms(self.schemas)])

    def _forms(self, schemas: Iterable[Any]) -> Iterable[Mapping[str, Any]]:
        for schema in schemas:
            if isinstance(schema, Mapping):
                yield schema
                referred = self.root.get("$defs", {}).get(schema.get("$ref", "").rpartition("/")[2])
                yield from self._forms([referred, *schema.get("anyOf", ()), *schema.get("allOf", ())])
