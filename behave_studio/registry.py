"""Finds installed hosts and their bundled behaviours."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path

from behave_studio.file_names import yaml_files_by_stem
from behave_studio.host import Host
from behave_studio.installation import can_draw, full_package

ENTRY_POINTS = "behave_studio.hosts"


class UnknownHostError(LookupError):
    """The name or `module:attribute` leads to no Host."""


def host_names() -> list[str]:
    return sorted(_plug_ins(*sys.path).names)


def installed_host(name: str) -> Host:
    """The host of an installed plug-in. Safe for names from files: it imports nothing else."""
    for entry in _plug_ins(*sys.path).select(name=name):
        try:
            return _checked(entry.load(), name)
        except ImportError as error:
            raise UnknownHostError(f"cannot import the host `{name}`: {error}") from error
    problem = f"there is no host called `{name}` (installed: {', '.join(host_names()) or 'none'})"
    raise UnknownHostError(problem if can_draw() else f"{problem}. The bundled games need {full_package()}")


def working_hosts() -> Iterator[Host]:
    """For a search among all hosts, which one broken plug-in must not stop."""
    for name in host_names():
        with suppress(UnknownHostError):
            yield installed_host(name)


def find_host(reference: str) -> Host:
    """The host for a `--host` value: an installed name, or `module:attribute`."""
    if ":" not in reference:
        return installed_host(reference)
    try:
        return _checked(pkgutil.resolve_name(reference), reference)
    except (ImportError, AttributeError, ValueError) as error:
        raise UnknownHostError(f"cannot import the host `{reference}`: {error}") from error


def bundled_behaviours(host: Host) -> dict[str, Path]:
    """The host's own bots by name. Libraries live in folders below, and tests end in `.test.yaml`."""
    return yaml_files_by_stem(host.behaviours) if host.behaviours else {}


def bundled_libraries(host: Host) -> dict[str, Path]:
    """Those in the host's `lib` folder, by the name that `use` takes."""
    found = yaml_files_by_stem(host.behaviours / "lib") if host.behaviours else {}
    return {f"lib/{name}": path for name, path in found.items()}


@lru_cache(maxsize=1)
def _plug_ins(*search_path: str) -> EntryPoints:
    """Kept until the search path changes, since finding them reads a file of every installed package."""
    return entry_points(group=ENTRY_POINTS)


def _checked(found: object, reference: str) -> Host:
    if not isinstance(found, Host):
        raise UnknownHostError(f"`{reference}` is a {type(found).__name__}, not a Host")
    return found
