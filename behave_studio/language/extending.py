"""How one file names another, and the file that extends a bundled one to hold a designer's changes."""

import os
from itertools import count
from pathlib import Path

from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.language.yaml.editable.building import scalar
from behave_studio.registry import host_names
from behave_studio.writing import WriteError, write_file


def bundled_name(file: str | Path, host: Host) -> str | None:
    """What `extends` calls a bot or library that came with an installed host, or None for any other file."""
    return _name_in_bundle(file, host) if host.name in host_names() else None


def _name_in_bundle(file: str | Path, host: Host) -> str | None:
    if host.behaviours is None:
        return None
    real, folder = Path(os.path.realpath(file)), Path(os.path.realpath(host.behaviours))
    return real.relative_to(folder).with_suffix("").as_posix() if real.is_relative_to(folder) else None


def reference_to(target: Path, referrer: Path, host: Host) -> str:
    """What `referrer` calls `target`. A bundled file goes by its name, which is the same on every machine."""
    if (name := _name_in_bundle(target, host)) and not _name_in_bundle(referrer, host):
        return name
    if target.drive != referrer.drive:  # Windows has no relative path between two
        return target.as_posix()
    return Path(os.path.relpath(target, referrer.parent)).as_posix()


def extension_text(reference: str, host: Host) -> str:
    return f"host: {scalar(host.name).raw}\nextends: {scalar(reference).raw}\n"


def extension_path(bundled: str, folder: Path) -> Path:
    """A name that is free in `folder`, such as `my-raider.yaml`."""
    stem = f"my-{Path(bundled).name}"
    paths = (folder / (f"{stem}-{nth}.yaml" if nth > 1 else f"{stem}.yaml") for nth in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_extension(bundled: str, host: Host, path: Path) -> Behaviour:
    """Makes a new file that extends the bundled one. Raises BehaviourError, and then leaves no file."""

    def refusal(message: str) -> BehaviourError:
        return BehaviourError([Diagnostic("error", "unwritable-file", message, str(path))])

    if os.path.lexists(path):
        raise refusal(f"`{path.name}` already exists")
    if bundled_name(path, host):
        raise refusal(f"`{path.name}` would be among the bundled files, so start from another folder")
    try:
        write_file(path, extension_text(bundled, host))
        return load(path, host)
    except WriteError as error:
        raise refusal(str(error)) from error
    except BehaviourError:
        path.unlink(missing_ok=True)
        raise
