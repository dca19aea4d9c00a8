"""The page's text has `\\n` line ends and no byte-order mark. A file on disk keeps its own."""

import codecs
import difflib
import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.storage.reading import read_source, reading_unsaved
from behave_studio.studio.server.refusal import RequestError
from behave_studio.writing import write_file


@dataclass(frozen=True)
class StoredText:
    text: str
    version: str
    """Empty for a file that does not exist."""


def read_stored(file: Path) -> StoredText:
    data = _bytes_of(file)
    if data is None:
        return StoredText("", "")
    try:
        with reading_unsaved(lambda path: data):
            return StoredText(read_source(file).text, _version_of(data))
    except BehaviourError as error:
        found = error.diagnostics[0]
        raise RequestError(found.code, f"{file.name}:{found.line}: {found.message}") from error


def write_stored(file: Path, text: str, base: str) -> str:
    """`base` is the version that the text was edited from. Returns the new one."""
    old = _bytes_of(file)
    new = _in_style_of(old or b"", text.encode())
    if new != old and base != ("" if old is None else _version_of(old)):
        raise RequestError("changed-outside", f"{file.name} has changed on disk, so it was not saved over")
    if len(new) > limits.FILE_BYTES:
        raise RequestError("limit", f"{file.name} would be over the limit of {limits.FILE_BYTES // 1024} KB")
    if new != old:
        write_file(file, new, is_edit=old is not None)
    return _version_of(new)


def _bytes_of(file: Path) -> bytes | None:
    if not file.is_file():
        return None
    with file.open("rb") as stream:
        return stream.read(limits.FILE_BYTES + 1)


def _version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _in_style_of(old: bytes, new: bytes) -> bytes:
    """An unchanged line keeps its own line end, and any other gets the file's commonest."""
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    written = old.removeprefix(mark).splitlines(keepends=True)
    ends = [line[len(line.rstrip(b"\r\n")) :] for line in written]
    counts = Counter(filter(None, ends))
    commonest = max(counts, key=counts.__getitem__, default=b"\n")
    lines = new.splitlines(keepends=True)
    result = [line.replace(b"\n", commonest) for line in lines]
    if len(counts) > 1:
        plain = [line.replace(end, b"\n") if end else line for line, end in zip(written, ends, strict=True)]
        for before, after, size in difflib.SequenceMatcher(None, plain, lines).get_matching_blocks():
            result[after : after + size] = written[before : before + size]
    return mark + b"".join(result)
