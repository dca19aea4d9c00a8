"""Many supposed futures, searched at once.

Each future is one copy of the board's bits, and the copies lie side by side in one integer. The board's edge
is solid, so a shift never carries a walker from one copy to the next.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from behave_bomberman.mind.danger.forecast import Window
from behave_bomberman.mind.tactics.timeline import Timeline
from behave_bomberman.rules.board import Board


class Copies(NamedTuple):
    width: int
    board: int
    """All the bits of the first copy."""
    offsets: range
    first_bits: int
    """The first bit of each copy. A mask times this is that mask in each."""

    def one_in_each(self, cells: Iterable[int]) -> int:
        return sum([1 << offset + cell for offset, cell in zip(self.offsets, cells, strict=True)])

    def split(self, cells: int) -> list[int]:
        board = self.board
        return [cells >> offset & board for offset in self.offsets]


@lru_cache(maxsize=256)
def side_by_side(width: int, height: int, count: int) -> Copies:
    size = width * height
    board = (1 << size) - 1
    return Copies(width, board, range(0, count * size, size), ((1 << size * count) - 1) // board)


class Futures:
    """Each is the forecast, with some more flames and barriers. One future's barriers must not overlap."""

    __slots__ = ("_barriers", "_flames", "_height", "_size", "_width", "count")

    def __init__(self, board: Board) -> None:
        self._width, self._height, self._size = board.width, board.height, board.width * board.height
        self._flames: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._barriers: defaultdict[tuple[int, int], int] = defaultdict(int)
        self.count = 0

    def add(self, flames: Iterable[Window], barriers: Iterable[Window]) -> int:
        """Returns the new future's first bit."""
        offset = self.count * self._size
        self.count += 1
        for start, end, cells in flames:
            self._flames[start, end] |= cells << offset
        for start, end, cells in barriers:
            self._barriers[start, end] |= cells << offset
        return 1 << offset

    def reached(self, timeline: Timeline, at_least: int = 0) -> list[int]:
        """For each future, where the timeline's walker can be, alive, as the last flames end."""
        width, copies = self._width, side_by_side(self._width, self._height, self.count)
        steps = self._steps(timeline, at_least)
        cells = copies.first_bits << timeline.walker.cell & steps[0][0]
        for survivable, enterable in steps[1:]:
            beside = cells << 1 | cells >> 1 | cells << width | cells >> width
            cells = cells & survivable | beside & enterable
        return copies.split(cells)

    def lasting(self, timeline: Timeline) -> tuple[int, int]:
        """The cells to stay on for the first step, and those to enter on it, that leave a way out."""
        width, steps = self._width, self._steps(timeline, 2)
        staying, entering = steps[-1]
        for survivable, enterable in steps[-2:0:-1]:
            beside = entering << 1 | entering >> 1 | entering << width | entering >> width
            staying = (staying | beside) & survivable
            entering = staying & enterable
        return staying, entering

    def _steps(self, timeline: Timeline, at_least: int) -> list[tuple[int, int]]:
        """(survivable, enterable) for each step."""
        steps_by = timeline.walker.steps_by
        copies = side_by_side(self._width, self._height, self.count).first_bits
        flames = [(steps_by(start), steps_by(end - 1), cells) for (start, end), cells in self._flames.items()]
        known = len(timeline.survivable)
        count = max(known - 1, at_least + 1, *[last + 1 for _, last, _ in flames])
        burning, toggled = [0] * count, [0] * count
        for first, last, cells in flames:
            for step in range(first, last + 1):
                burning[step] |= cells
        for (start, end), cells in self._barriers.items():
            if (step := steps_by(start - 1) + 1) < count:
                toggled[step] ^= cells
                if (step := max(step, steps_by(end) + 1)) < count:
                    toggled[step] ^= cells
        steps = []
        blocked = survivable = enterable = 0
        before = None
        for step in range(count):
            if step < known and before != (base := (timeline.survivable[step], timeline.enterable[step])):
                before, survivable, enterable = base, base[0] * copies, base[1] * copies
            if toggled[step]:
                blocked ^= toggled[step]
            # `a ^ a & b` is `a & ~b`, without the cost of a long negative number.
            if burns := burning[step]:
                steps.append((survivable ^ survivable & burns, enterable ^ enterable & (burns | blocked)))
            else:
                steps.append((survivable, enterable ^ enterable & blocked))
        return steps
