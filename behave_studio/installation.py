"""What the headless package lacks, and how to get it. Neither package is on an index."""

import json
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution, version
from importlib.util import find_spec

HEADLESS = "behave-studio-headless"
_FOLDER = "/packaging/headless"


class NotInstalledError(ModuleNotFoundError):
    """Something needs the full package."""


def installed_version() -> str:
    try:
        return version("behave-studio")
    except PackageNotFoundError:
        return version(HEADLESS)


def can_draw() -> bool:
    """It asks for pygame_gui, since a `pygame` may be the user's own, which the debugger cannot use."""
    return find_spec("pygame_gui") is not None


def require_drawing(wanted_by: str) -> None:
    if not can_draw():
        raise NotInstalledError(f"{wanted_by} needs {full_package()}", name="pygame_gui")


def full_package() -> str:
    """The end of a sentence that tells how to change to it."""
    source = _project_source()
    install = f'`pip install "{source}"`' if source else "`pip install .` in the project's folder"
    return (
        "the full package, whose pygame-ce takes the place of pygame: "
        f"run `pip uninstall {HEADLESS} pygame`, then {install}"
    )


def _project_source() -> str | None:
    """The folder or git URL that the headless package came from, as pip recorded it."""
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution(HEADLESS).read_text("direct_url.json") or "{}")
        if control := origin.get("vcs_info"):
            return f"{control['vcs']}+{origin['url']}@{control['commit_id']}"
        url: str = origin.get("url", "")
        if url.endswith(_FOLDER):
            return url.removesuffix(_FOLDER)
    return None
