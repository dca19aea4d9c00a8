"""The opened folder and the bundled files: which of them the Studio may read, and which it may write."""

import errno
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from behave_studio import registry
from behave_studio.file_names import is_own_file, is_yaml_name, own_yaml_files
from behave_studio.host import Host
from behave_studio.language.source import Source
from behave_studio.lsp.project import Check, Project, Schemas
from behave_studio.studio.server.refusal import RequestError

_MOST_FOLDERS, _MOST_FILES = 5_000, 2_000
_GLANCE_BYTES = 8_000


@dataclass(frozen=True)
class Toolchain:
    """What the command line knows of hosts and kinds of file, passed down to the server."""

    chosen: Host | None
    default: Callable[[], Host]
    check: Check
    schemas: Schemas
    starter: Callable[[Host], str]
    host_reference: str | None
    """The `--host` value that gave `chosen`."""


@dataclass(frozen=True)
class FileEntry:
    file: str
    uri: str
    name: str
    """Its path within the folder, or within its host's bundled files."""
    kind: str
    bundled_with: str | None
    """The host's name, for a read-only file."""


class Workspace:
    def __init__(self, folder: Path, toolchain: Toolchain) -> None:
        self.folder, self.toolchain = Path(os.path.realpath(folder)), toolchain
        self.hosts = [toolchain.chosen] if toolchain.chosen else list(registry.working_hosts())
        self.default_host = toolchain.chosen or toolchain.default()
        self.bundled = {root: host for host in self.hosts for root in _bundled_folders(host)}
        self._project = Project(toolchain.chosen, toolchain.default, toolchain.check, toolchain.schemas)
        self._kinds: dict[Path, tuple[int, str | None]] = {}

    def readable(self, named: str | Path) -> Path:
        """The real path of a file of ours, which need not exist. Raises RequestError for any other."""
        try:
            file = Path(os.path.realpath(self.folder / named))
            is_ours = is_yaml_name(file) and self._root_of(file) and self.kind_of(file)
        except (OSError, ValueError):  # too long, or a NUL in it
            is_ours = False
        if not is_ours:
            message = "the Studio opens only behaviours, tests, levels and rules in the opened folder"
            raise RequestError("not-allowed", message)
        return file

    def writable(self, named: str | Path) -> Path:
        file = self.readable(named)
        if self._root_of(file) != self.folder:
            raise RequestError("read-only", f"{file.name} is bundled, so it is read-only: extend or copy it")
        return file

    def may_read(self, named: str | Path) -> bool:
        try:
            self.readable(named)
        except RequestError:
            return False
        return True

    def may_write(self, named: str | Path) -> bool:
        return self.may_read(named) and self._root_of(self.readable(named)) == self.folder

    def read_unsaved(self, path: Path, texts: Mapping[Path, str]) -> bytes | None:
        """For `reading_unsaved`: one of `texts`, or None for the disk's. No file outside is read."""
        if not self.may_read(path):
            raise PermissionError(errno.EACCES, "it is not one of the opened folder's own files")
        text = texts.get(self.readable(path))
        return None if text is None else text.encode()

    def read_saved(self, path: Path) -> bytes | None:
        return self.read_unsaved(path, {})

    def entry(self, file: Path) -> FileEntry:
        root = self._root_of(file) or self.folder
        host = None if root == self.folder else self.bundled[root].name
        name = file.relative_to(root).as_posix()
        return FileEntry(str(file), file.as_uri(), name, self.kind_of(file) or "", host)

    def files(self) -> list[Path]:
        """The folder's own first."""
        found = (
            file
            for root in (self.folder, *self.bundled)
            for file in islice(own_yaml_files(root, _MOST_FOLDERS), _MOST_FILES)
        )
        return list(dict.fromkeys(self.readable(file) for file in found if self.may_read(file)))

    def kind_of(self, file: Path) -> str | None:
        """A file that was ours stays so, whatever a designer then types into it."""
        known_at, kind = self._kinds.get(file, (None, None))
        if not file.is_file():
            return None if os.path.lexists(file) else kind or self._project.kind_of(Source(str(file), ""))
        if (changed_at := file.stat().st_mtime_ns) != known_at:
            with file.open(encoding="utf-8-sig", errors="replace") as stream:
                kind = self._project.kind_of(Source(str(file), stream.read(_GLANCE_BYTES))) or kind
            self._kinds[file] = changed_at, kind
        return kind

    def _root_of(self, file: Path) -> Path | None:
        return next((root for root in (self.folder, *self.bundled) if is_own_file(file, root)), None)


def _bundled_folders(host: Host) -> Iterator[Path]:
    """Its bots, and its game's package, which holds the levels and rules."""
    package = find_spec(host.game.partition(":")[0].partition(".")[0]) if host.game else None
    for folder in (host.behaviours, *((package and package.submodule_search_locations) or ())):
        if folder:
            yield Path(os.path.realpath(folder))
