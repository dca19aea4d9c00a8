"""Rename, references and extract tree, from the language's own edits. Offsets count code points."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from behave_studio.host import Host
from behave_studio.language.edits.apply import EditRefusedError, ReadText, Replacement, apply_edit
from behave_studio.language.edits.files import EditedFile, EditedFolder
from behave_studio.language.edits.names.mentions import Mention
from behave_studio.language.edits.names.references import mention_at, references_to
from behave_studio.language.edits.names.renaming import renamable
from behave_studio.language.edits.places import role_of
from behave_studio.language.source import Source, Span, span_at
from behave_studio.language.yaml.editable.replacements import normalised
from behave_studio.language.yaml.editable.tree import YamlEntry, entries_of, is_empty


@dataclass(frozen=True)
class Refactoring:
    """For one open file. Each method raises EditRefusedError, in words for a designer."""

    path: Path
    folder: Path
    read: ReadText
    host: Host

    def file(self) -> EditedFile:
        return EditedFolder(self.folder, self.read, self.host).edited(self.path)

    def name_to_rename(self, offset: int) -> Span | None:
        target = mention_at(self.file(), offset)
        if target:
            renamable(target, references_to(target))
        return _span_of(target) if target else None

    def references(self, offset: int, with_declarations: bool) -> list[Span]:
        target = mention_at(self.file(), offset)
        found = references_to(target) if target else []
        spans = {_span_of(mention) for mention in found if with_declarations or not mention.declares}
        return sorted(spans, key=lambda span: (span.source.path, span.line, span.column))

    def rename(self, offset: int, new: str) -> dict[Path, list[Replacement]]:
        return self._changes({"edit": "rename", "offset": offset, "to": new})

    def extract_tree(self, start: int, end: int) -> dict[Path, list[Replacement]]:
        """Of the node at the cursor, or of the siblings that the selection touches."""
        file = self.file()
        low, high = (len(normalised(file.document.given[:offset])) for offset in (start, end))
        chosen = file.document.text[low:high]
        if chosen.strip():
            low, high = low + len(chosen) - len(chosen.lstrip()), low + len(chosen.rstrip())
        around = [entry for entry in file.root.walk() if entry.start <= low and high <= entry.end]
        nodes: list[YamlEntry] = []
        for entry in around:
            touched = [each for each in entries_of(entry.value) if each.start < high and low < each.end]
            if len(touched) > 1 and not touched[0].key and role_of(file, touched[0]) == "node":
                nodes = touched
            elif role_of(file, entry) == "node" and not is_empty(entry.value):
                nodes = [entry]
        is_one_name = len(nodes) == 1 and not entries_of(nodes[0].value)
        if not nodes or is_one_name or nodes[0].path[:-1] == ["trees"]:
            raise EditRefusedError("There is no node here to extract.")
        return self._changes({"edit": "extract_tree", "paths": [node.path for node in nodes]})

    def _changes(self, edit: Mapping[str, Any]) -> dict[Path, list[Replacement]]:
        return apply_edit(self.path, self.read, self.host, edit, self.folder).changes


def _span_of(mention: Mention) -> Span:
    start, end = mention.span
    source = Source(str(mention.file.path), mention.file.document.text)
    return span_at(source, start)._replace(length=end - start)
