"""A board written as text, as levels and described positions have it."""

from collections.abc import Collection, Iterator
from typing import Literal

from behave_bomberman.rules.board import Terrain, Tile
from behave_studio.plugin import Mistake

FEWEST_SEATS = 2
MOST_SEATS = 8
LONGEST_SIDE = 63
STARTS = "12345678"
_MARKS = frozenset(STARTS) | frozenset(Terrain)
_LEGEND = "`.` is floor, `#` solid, `+` brick, `?` item brick, `%` linked brick, and `1` to `8` are starts"


SpotName = Literal["ambush", "refuge", "objective"]
"""Each is also a layer, and a host's layers are fixed."""
Spots = dict[SpotName, tuple[Tile, ...]]
BOARD_HELP = f"The board, one row a line, with a solid edge: {_LEGEND}."


class BoardText:
    """Call `mistakes` first: the other members assume a valid board."""

    def __init__(self, text: str) -> None:
        self._lines = [(number, line.strip()) for number, line in enumerate(text.split("\n")) if line.strip()]
        self._marks = [row for _, row in self._lines]

    @property
    def rows(self) -> list[str]:
        to_floor = str.maketrans(STARTS, Terrain.FLOOR * len(STARTS))
        return [row.translate(to_floor) for row in self._marks]

    @property
    def starts(self) -> list[Tile]:
        return [tile for _, tile in sorted(self.starts_by_seat.items())]

    @property
    def starts_by_seat(self) -> dict[int, Tile]:
        return {STARTS.index(mark): tile for tile, mark in self._tiles() if mark in STARTS}

    def mark_at(self, tile: Tile) -> str | None:
        x, y = tile
        return self._marks[y][x] if 0 <= y < len(self._marks) and 0 <= x < len(self._marks[y]) else None

    def mistakes(self, spots: Spots, placed: Collection[int] = ()) -> list[Mistake]:
        """Seats in `placed` need no start. Mistakes of shape come alone, as they cause many false ones."""
        return list(self._shape_mistakes()) or [*self._mark_mistakes(placed), *self._spot_mistakes(spots)]

    def _tiles(self) -> Iterator[tuple[Tile, str]]:
        return (((x, y), mark) for y, row in enumerate(self._marks) for x, mark in enumerate(row))

    def _mistake(self, tile: Tile, code: str, message: str, help: str = "") -> Mistake:
        return Mistake(("board",), code, message, help, self._lines[tile[1]][0], tile[0])

    def _shape_mistakes(self) -> Iterator[Mistake]:
        widths = [len(row) for row in self._marks]
        if len(widths) < 3:
            help = "write `board: |`, and under it one row a line"
            yield Mistake(("board",), "board-size", "a board needs at least 3 rows", help)
        elif max(len(widths), *widths) > LONGEST_SIDE:
            message = f"the board is over the limit of {LONGEST_SIDE} x {LONGEST_SIDE} tiles"
            yield Mistake(("board",), "limit", message)
        else:
            usual = max(widths, key=widths.count)
            for y, width in enumerate(widths):
                if width != usual:
                    message = f"this row has {width} tiles, but the others have {usual}"
                    yield self._mistake((min(width - 1, usual), y), "ragged-row", message)

    def _mark_mistakes(self, placed: Collection[int]) -> Iterator[Mistake]:
        right, bottom = len(self._marks[0]) - 1, len(self._marks) - 1
        starts: dict[str, Tile] = {}
        unknown: dict[str, Tile] = {}
        gaps = []
        for (x, y), mark in self._tiles():
            if mark not in _MARKS:
                unknown.setdefault(mark, (x, y))
            elif mark != Terrain.SOLID and (x in (0, right) or y in (0, bottom)):
                gaps.append((x, y))
            if mark in STARTS and starts.setdefault(mark, (x, y)) != (x, y):
                yield self._mistake((x, y), "repeated-start", f"start `{mark}` is on the board twice")
        for mark, tile in unknown.items():
            yield self._mistake(tile, "unknown-tile", f"`{mark}` is not a tile", _LEGEND)
        if gaps:
            yield self._mistake(
                gaps[0], "open-edge", "the edge of the board must be solid", "put `#` all round"
            )
        for seat, expected in enumerate(STARTS):
            mark = min((mark for mark in starts if mark >= expected), default=expected)
            if mark != expected and seat not in placed:
                message = f"there is a start `{mark}`, but no `{expected}`"
                yield self._mistake(starts[mark], "missing-start", message, "number the starts from 1")
                break

    def _spot_mistakes(self, spots: Spots) -> Iterator[Mistake]:
        for name, tiles in spots.items():
            for index, tile in enumerate(tiles):
                if self.mark_at(tile) in (None, Terrain.SOLID):
                    yield self.misplaced(("spots", name, index), tile)

    def misplaced(self, path: tuple[str | int, ...], tile: Tile) -> Mistake:
        where = "off the board" if self.mark_at(tile) is None else "in a wall"
        return Mistake(
            path, "wrong-tile", f"{list(tile)} is {where}", "a tile is [x, y], from [0, 0] at the top left"
        )
