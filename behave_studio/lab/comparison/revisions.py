"""Loads a behaviour, with its libraries, as it was at a git revision."""

import errno
import os
import subprocess
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from behave_studio.file_names import split_preset
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, short_path
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.match.game import WrongCallError


def split_revision(version: str) -> tuple[str | None, str]:
    """Splits `HEAD~1:mine.yaml@timid` into revision and bot. `C:\\mine.yaml` has no revision."""
    revision, _, bot = version.partition(":")
    is_file = os.path.isfile(split_preset(version)[0])  # noqa: PTH113 - Path.is_file raises on too long a name
    is_path = is_file or PureWindowsPath(version).is_absolute()
    return (revision, bot) if revision and bot and not is_path else (None, version)


def load_revision(
    file: Path, revision: str, host: Host, admit: Callable[[Path], object] = lambda path: None
) -> Behaviour:
    """Files outside its repository are read as they are now. Raises WrongCallError or BehaviourError.

    `admit` raises OSError for a file that must not be read.
    """
    top, commit = _find_commit(file, revision)
    bundled = host.behaviours.resolve() if host.behaviours else None

    def read(path: Path) -> bytes | None:
        admit(path)
        if not (path := path.resolve()).is_relative_to(top):
            return None
        data = _git(top, "cat-file", "blob", f"{commit}:{path.relative_to(top).as_posix()}")
        # A game's bundled files may be installed inside the repository, in a folder that git ignores.
        if data is None and not (bundled and path.is_relative_to(bundled) and path != file.resolve()):
            raise FileNotFoundError(errno.ENOENT, f"it is not in the revision `{revision}`")
        return data

    try:
        with reading_unsaved(read):
            return load(file, host)
    except BehaviourError as error:
        error.add_note(f"the files were read as they were at `{revision}`")
        raise


def _find_commit(file: Path, revision: str) -> tuple[Path, str]:
    """The repository's top folder, and the commit's hash."""
    folder = next(each for each in file.resolve().parents if each.is_dir())
    if (found := _git(folder, "rev-parse", "--show-toplevel")) is None:
        where = short_path(str(file))
        raise WrongCallError(f"`{where}` is not in a git repository, so it has no revision `{revision}`")
    top = Path(os.fsdecode(found).rstrip("\r\n")).resolve()
    commit = _git(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        raise WrongCallError(f"the git repository at `{top}` has no revision `{revision}`")
    return top, commit.decode().strip()


def _git(folder: Path, *words: str) -> bytes | None:
    """None if git refuses."""
    try:
        ran = subprocess.run(["git", "-C", folder, *words], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise WrongCallError(f"a revision needs git, which cannot be run: {error.strerror}") from error
    return None if ran.returncode else ran.stdout
