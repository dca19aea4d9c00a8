"""Where a load gets its files: the disk, or a bundle made by an earlier load."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

from behave_studio import registry
from behave_studio.file_names import is_yaml_name, yaml_files_by_stem
from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, Report
from behave_studio.language.expressions.typed import LimitError
from behave_studio.language.models import FileModel
from behave_studio.language.shapes import read_section
from behave_studio.language.source import Source
from behave_studio.language.storage.formats import NEWER_READER, check_format
from behave_studio.language.storage.reading import is_readable_file, read_source, readable_yaml_files
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Entries, Scalar


class Store(Protocol):
    def locate(self, referrer: str, reference: str, host: Host | None) -> str | None: ...
    def read(self, path: str) -> Source: ...


class Disk:
    def locate(self, referrer: str, reference: str, host: Host | None) -> str | None:
        """A name with a YAML suffix is a relative path; one without is bundled with the host."""
        try:
            if is_yaml_name(reference):
                return str((Path(referrer).resolve().parent / reference.replace("\\", "/")).resolve())
            hosts = [host] if host else registry.working_hosts()
            bundled = (_with_yaml_suffix(each.behaviours / reference) for each in hosts if each.behaviours)
            return next((str(path.resolve()) for path in bundled if is_readable_file(path)), None)
        except (OSError, ValueError, RuntimeError):  # too long, a NUL in it, or a loop of links
            return None

    def read(self, path: str) -> Source:
        return read_source(Path(path))


def _with_yaml_suffix(path: Path) -> Path:
    return yaml_files_by_stem(path.parent).get(path.name, Path(f"{path}.yaml"))


@dataclass(frozen=True)
class Bundle:
    data: Mapping[str, Any]

    def locate(self, referrer: str, reference: str, host: Host | None) -> str | None:
        path: str | None = self.data["links"].get(referrer, {}).get(reference)
        return path if path in self.data["files"] else None

    def read(self, path: str) -> Source:
        return Source(path, self.data["files"][path])

    def is_the_same_in(self, store: Store, host: Host) -> bool:
        """Whether loading from that store would find just these files, with these texts."""
        links = ((referrer, *link) for referrer, each in self.data["links"].items() for link in each.items())
        try:
            has_texts = all(store.read(path).text == text for path, text in self.data["files"].items())
        except BehaviourError:
            return False
        return has_texts and all(store.locate(referrer, name, host) == path for referrer, name, path in links)


@dataclass(frozen=True, eq=False)
class File:
    source: Source
    top: Entries
    model: FileModel
    diagnostics: tuple[Diagnostic, ...]


@lru_cache(maxsize=2 * limits.FILES)
def _parser_of(path: str) -> Callable[[Source], File]:
    """A reload parses only the file that changed, and each file's older versions are let go."""
    return lru_cache(maxsize=2)(_parse)


def _parse(source: Source) -> File:
    report = Report()
    top = read_yaml(source, report)
    check_format(top, limits.FORMAT, NEWER_READER)
    model = read_section(FileModel, top, "a behaviour", report)
    if model.tree and model.machine:
        help = "keep one, or put the machine in the tree as a node"
        report.error(model.machine.span, "two-roots", "a file has `tree` or `machine`, not both", help)
    return File(source, top, model, report.diagnostics())


class Files:
    """The files of one load, each read once."""

    def __init__(self, store: Store, report: Report) -> None:
        self.store, self.report = store, report
        self.opened: dict[str, File | None] = {}
        self.links: dict[str, dict[str, str]] = {}

    def open(self, path: str, named_at: Scalar | None = None, host: Host | None = None) -> File | None:
        if path not in self.opened:
            if named_at and len(self.opened) >= limits.FILES:
                raise LimitError(named_at.span, f"the behaviour is over the limit of {limits.FILES} files")
            self.opened[path] = None
            try:
                file = self.opened[path] = _parser_of(path)(self.store.read(path))
                found = file.diagnostics
            except BehaviourError as error:
                found = error.diagnostics
            for diagnostic in found:
                if named_at and diagnostic.code == "missing-file":
                    self._report_missing(Path(path), diagnostic.message, named_at, host)
                else:
                    self.report.add(diagnostic)
        return self.opened[path]

    def _report_missing(self, path: Path, message: str, named_at: Scalar, host: Host | None) -> None:
        """A copy of a bundled bot still names the files that stood beside the original."""
        folder = host.behaviours if host else None
        files = filter(is_yaml_name, folder.rglob("*")) if folder else ()
        bundled = {each.name: each.relative_to(folder or "") for each in files}
        if path.name in bundled:
            name = bundled[path.name].with_suffix("").as_posix()
            help = f"did you mean `{name}`? With no `.yaml`, it is the bundled one"
            self.report.error(named_at.span, "missing-file", f"`{named_at.text}` is not here", help)
        else:
            siblings = (file.name for file in readable_yaml_files(path.parent))
            self.report.unknown(named_at.span, "missing-file", message, path.name, siblings)

    def follow(self, reference: Scalar, host: Host | None) -> File | None:
        referrer, name = reference.span.source.path, reference.text
        path = self.store.locate(referrer, name, host)
        if path is None:
            message = f"`{name}` is neither a bundled behaviour nor a file that ends in .yaml"
            known = registry.bundled_behaviours(host) if host else {}
            self.report.unknown(reference.span, "missing-file", message, name, known, f"write `{name}.yaml`?")
            return None
        self.links.setdefault(referrer, {})[name] = path
        return self.open(path, reference, host)

    def bundle(self, root: str) -> dict[str, Any]:
        texts = {path: file.source.text for path, file in self.opened.items() if file}
        return {"root": root, "files": texts, "links": self.links}
