"""Finds the drawn part that each part of a running behaviour is, though the text may have been edited."""

import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from behave_studio.explain.naming import family_of
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node, Part
from behave_studio.language.storage.reading import Unsaved, reading_unsaved
from behave_studio.studio.server.document.identity import same_parts, walk_parts
from behave_studio.studio.server.document.offsets import PageOffsets
from behave_studio.studio.server.document.records import DocumentPart
from behave_studio.studio.server.document.view import view_of


@dataclass(frozen=True)
class RunningParts:
    """Each list has an item for each part of the debugger's view `behaviour`, in that order."""

    ids: list[str | None]
    """Of the drawn part. None if it is in another file, or has been deleted or replaced."""
    calls: list[int]
    """The index of the node that calls the named tree or file which it is in, or else 0."""
    edited: list[str]
    """The drawn parts whose own values differ from those that run."""
    runs_file: bool
    """The file is one of those that the behaviour was made from."""


def running_parts(version: Behaviour, file: Path, drawn: DocumentPart | None, read: Unsaved) -> RunningParts:
    """`drawn` is the file as the page has it. `read` is for any file that the version does not hold."""
    family = family_of(version)
    top, written = _as_it_runs(version, file, read)
    now = same_parts(top, drawn) if top and drawn else {}
    # A state that was renamed is the same state, but a node of another kind is another node.
    now = {then: part for then, part in now.items() if then.kind == part.kind}
    found = (now.get(written[part]) if part in written else None for part in family.parts)
    index = {part: place for place, part in enumerate(family.parts)}
    calls = [0] * len(index)
    for part, parent in family.parents.items():
        is_call = isinstance(parent, Node) and kind_of(parent).calls and part is not parent.cleanup
        calls[index[part]] = index[parent] if is_call else calls[index[parent]]
    edited = [part.id for then, part in now.items() if _own_values(then) != _own_values(part)]
    return RunningParts([part.id if part else None for part in found], calls, edited, top is not None)


@lru_cache(maxsize=4)
def _as_it_runs(
    version: Behaviour, file: Path, read: Unsaved
) -> tuple[DocumentPart | None, dict[Part, DocumentPart]]:
    """The file as it would be drawn from the version's own text, and where in that each part is written."""
    texts = {os.path.normpath(name): text for name, text in version.bundle["files"].items()}
    if str(file) not in texts:
        return None, {}

    def read_version(path: Path) -> bytes | None:
        text = texts.get(os.path.normpath(path))
        return read(path) if text is None else text.encode()

    with reading_unsaved(read_version):
        top = view_of(file, texts[str(file)], (), version.host).top
    by_place: dict[tuple[str, str, tuple[int, int]], list[DocumentPart]] = {}
    for each in walk_parts(top) if top else ():
        by_place.setdefault((os.path.normpath(each.file), each.role, each.range), []).append(each)
    family, offsets_in, written = family_of(version), cache(PageOffsets), dict[Part, DocumentPart]()
    for part in family.parts:
        source, start, end = part.range
        place = (
            os.path.normpath(source.path),
            type(part).__name__.lower(),
            offsets_in(source.text).range(start, end),
        )
        if alike := by_place.get(place):
            # An alias is drawn wherever it is used, with its anchor's range.
            above = next((written[each] for each in family.ancestors(part) if each in written), None)
            written[part] = next((each for each in alike if above and each in above.children), alike[0])
    return top, written


def _own_values(part: DocumentPart) -> list[tuple[str, str]]:
    return [(each.key, each.text) for each in part.values]
