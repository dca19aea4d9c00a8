"""The bundled levels, and finding the one that was asked for."""

from pathlib import Path

from behave_bomberman.rules.board_text import MOST_SEATS, BoardText
from behave_bomberman.rules.level import read_level
from behave_studio.plugin import Source, WrongCallError, find_file

_FOLDER = Path(__file__).parent
_DEFAULTS = ("classic", "stadium")


def bundled_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_FOLDER.glob("*.yaml"))}


def find_level(wanted: str | None, seats: int) -> Source:
    """A bundled name, a path, or None for the first default with room for everyone."""
    if wanted is None:
        return next(source for source in map(_source, _DEFAULTS) if room(source) >= seats)
    source, bundled = _source(wanted), bundled_levels()
    if wanted in bundled and (starts := room(source)) < seats:
        larger = ", ".join(name for name in bundled if room(_source(name)) >= seats)
        raise WrongCallError(
            f"the level `{wanted}` has {starts} starts; for {seats} seats there are {larger}"
        )
    if wanted not in bundled:
        read_level(source, seats)
    return source


def room(level: Source) -> int:
    """How many seats it has starts for."""
    board = read_level(level).board
    return MOST_SEATS if board is None else len(BoardText(board).starts)


def _source(wanted: str) -> Source:
    return find_file(wanted, _FOLDER, "level or file")
