"""The bundled levels, and finding the one that was asked for."""

from pathlib import Path

from behave_bomberman.rules.layout import MOST_SEATS, Layout
from behave_bomberman.rules.level import read_level
from behave_studio.language.diagnostics import did_you_mean
from behave_studio.language.files import read_source
from behave_studio.language.source import Source
from behave_studio.match.game import WrongCallError

_FOLDER = Path(__file__).parent
_DEFAULTS = ("classic", "stadium")


def bundled_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDER.glob("*.yaml"))}


def find_level(wanted: str | None, seats: int) -> Source:
    """A bundled name, a path, or None for the first default with room for everyone."""
    bundled = bundled_levels()
    if wanted is None:
        wanted = next(name for name in _DEFAULTS if _room(bundled[name]) >= seats)
    if wanted in bundled:
        if (room := _room(bundled[wanted])) < seats:
            larger = ", ".join(name for name, path in bundled.items() if _room(path) >= seats)
            raise WrongCallError(
                f"the level `{wanted}` has {room} starts; for {seats} seats there are {larger}"
            )
        return read_source(bundled[wanted])
    if (source := read_if_there(wanted)) is None:
        help = did_you_mean(wanted, bundled) or f"the bundled levels are {', '.join(bundled)}"
        raise WrongCallError(f"there is no level or file called `{wanted}`: {help}")
    read_level(source, seats)
    return source


def read_if_there(path: str) -> Source | None:
    try:
        found = Path(path).resolve(strict=True)
    except (OSError, ValueError, RuntimeError):
        return None
    return read_source(found)


def _room(path: Path) -> int:
    board = read_level(read_source(path)).board
    return MOST_SEATS if board is None else len(Layout(board).starts)
