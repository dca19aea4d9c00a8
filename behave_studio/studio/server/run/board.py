"""The picture of a game that a page shows."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

Size = tuple[int, int]
Box = tuple[float, float, float, float]
"""Left, top, width and height, in the picture's pixels."""
NO_TILES: Box = (0, 0, 0, 0)
"""As a picture's `tile`, it says that nothing can be laid over the picture."""


class BoardPicture(NamedTuple):
    image: bytes
    """A JPEG or a PNG."""
    size: Size
    tile: Box
    """Of the tile at (0, 0). The others follow from it."""
    actors: dict[int, Box]


class Board(Protocol):
    """Called only on the run's thread, and only for a page that is ready for a picture."""

    def moment(self) -> object:
        """Equal for as long as the picture would be the same."""

    def picture(self, room: Size, actors: Collection[int]) -> BoardPicture:
        """About as large as fits in `room`, with the places of those actors."""

    def actor_at(self, x: float, y: float, among: Collection[int]) -> int | None:
        """`x` and `y` are shares of the picture's width and height."""

    def colour(self, seat: int) -> tuple[int, int, int]: ...
