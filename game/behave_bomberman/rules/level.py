"""The level file."""

from functools import lru_cache

from pydantic import Field

from behave_bomberman.rules.board_text import BOARD_HELP, FEWEST_SEATS, BoardText, Spots
from behave_bomberman.rules.placed_items import ItemAt, item_mistakes
from behave_bomberman.rules.random_board import RandomBoard, generate
from behave_studio.plugin import DataModel, Mistake, Source, read_file


class Level(DataModel):
    """A Bomberman level. It has either `board` or `random`."""

    format: int = Field(default=1, ge=1, le=1)
    """The version of this file's format."""
    name: str = ""
    """Shown to players. The file's name if left out."""
    description: str = ""
    """A line on how the level plays."""
    board: str | None = Field(default=None, description=BOARD_HELP)
    random: RandomBoard | None = None
    """Make a new symmetric board from each round's seed."""
    spots: Spots = Field(default_factory=dict)
    """Tactical spots by name, each a list of [x, y] from [0, 0] at the top left. Bots read them as layers."""
    items: tuple[ItemAt, ...] = ()
    """Those that lie on the floor from the start."""

    def layout(self, seats: int, seed: int) -> BoardText:
        return BoardText(generate(self.random, seats, seed) if self.random else self.board or "")


@lru_cache(maxsize=32)
def read_level(source: Source, seats: int = FEWEST_SEATS) -> Level:
    """Raises BehaviourError, also if the level has no room for that many seats."""
    return read_file(source, Level, lambda level: _mistakes(level, seats))


def _mistakes(level: Level, seats: int) -> list[Mistake]:
    if level.random:
        return [
            Mistake(
                (key,), "conflicting-keys", f"a `random` level cannot have `{key}`", "keep one of the two"
            )
            for key in ("board", "spots", "items")
            if getattr(level, key)
        ]
    if level.board is None:
        help = "write `board: |`, and under it one row a line"
        return [Mistake(("board",), "missing-key", "a level needs `board` or `random`", help)]
    layout = BoardText(level.board)
    if mistakes := layout.mistakes(level.spots) or list(item_mistakes(level.items, layout)):
        return mistakes
    if (starts := len(layout.starts)) < seats:
        message = f"{seats} players need {seats} starts, but the board has {starts}"
        return [Mistake(("board",), "too-few-starts", message, f"mark them with `1` to `{seats}`")]
    return []
