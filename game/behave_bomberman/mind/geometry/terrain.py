"""What the shape of the board makes of each tile. Every answer is a mask, or several."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from behave_bomberman.mind.geometry.masks import shift
from behave_bomberman.rules.board import Board, cells_of

_DETOUR = 10
_POCKET = 4


def bricks_hit(board: Board, targets: int, reach: int, stops: int) -> list[int]:
    """The floor from which a bomb would hit at least 1, 2, 3 and 4 of the bricks in `targets`."""
    tally, passes = [0, 0, 0, 0], ~(board.solid | stops)
    for step in board.steps[1:]:
        in_line = board.floor
        for along in range(step, step * (reach + 1), step):
            _count(tally, in_line & shift(targets, -along))
            if not (in_line := in_line & shift(passes, -along)):
                break
    return tally


def with_shelter(board: Board, reach: int, steps: int) -> int:
    """The floor from which `steps` steps lead round a corner, or beyond the reach of a bomb left there."""
    floor, sheltered = board.floor, 0
    for step in board.steps[1:]:
        across = board.width if abs(step) == 1 else 1
        corners = floor << across | floor >> across
        in_line = floor
        for walked in range(1, min(reach + 1, steps) + 1):
            if not (in_line := in_line & shift(floor, -step * walked)):
                break
            if walked > reach:
                sheltered |= in_line
            elif walked < steps:
                sheltered |= in_line & shift(corners, -step * walked)
    return sheltered


def sides_on(width: int, floor: int, cells: int) -> tuple[int, int, int, int]:
    """The floor with at least 1, 2, 3 and 4 of its sides on one of `cells`."""
    left, right, up, down = (
        floor & side for side in (cells << 1, cells >> 1, cells << width, cells >> width)
    )
    across, both_across, along, both_along = left | right, left & right, up | down, up & down
    return (
        across | along,
        both_across | both_along | across & along,
        both_across & along | both_along & across,
        both_across & both_along,
    )


@lru_cache(maxsize=4)
def off_every_loop(width: int, floor: int) -> int:
    """The floor that is left by one way only: what goes when tips are trimmed until none remains."""
    kept = floor
    while (trimmed := sides_on(width, kept, kept)[1]) != kept:
        kept = trimmed
    return floor & ~kept


@lru_cache(maxsize=4)
def choke_points(width: int, floor: int) -> int:
    """The floor with just two ways on, each to more than a pocket, and no short way from one to the other."""
    _, two_ways, three_ways, _ = sides_on(width, floor, floor)
    found = 0
    for cell in cells_of(two_ways & ~three_ways):
        here = 1 << cell
        ways = (here << 1 | here >> 1 | here << width | here >> width) & floor
        first = ways & -ways
        one, other = (_near(width, way, floor & ~here, _DETOUR // 2) for way in (first, ways ^ first))
        if not one & other and min(one.bit_count(), other.bit_count()) >= _POCKET:
            found |= here
    return found


def _near(width: int, cells: int, ground: int, steps: int) -> int:
    for _ in range(steps):
        cells |= (cells << 1 | cells >> 1 | cells << width | cells >> width) & ground
    return cells


@lru_cache(maxsize=4)
def innermost(width: int, height: int, solid: int) -> int:
    """Of the cells that are not solid, those furthest from the edge."""
    by_depth: defaultdict[int, int] = defaultdict(int)
    for y, x in product(range(height), range(width)):
        by_depth[min(x, y, width - 1 - x, height - 1 - y)] |= 1 << y * width + x & ~solid
    return next((by_depth[depth] for depth in sorted(by_depth, reverse=True) if by_depth[depth]), 0)


def _count(tally: list[int], cells: int) -> None:
    for index, counted in enumerate(tally):
        tally[index], cells = counted | cells, counted & cells
