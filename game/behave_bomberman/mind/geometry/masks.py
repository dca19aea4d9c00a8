"""Bit-mask operations on many cells at once, and conversion from masks to tiles."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import compress

from behave_bomberman.rules.board import Board, Tile, cells_of
from behave_studio import Grid

Layer = Mapping[Tile, float]

_MANY_CELLS = 12
"""From here on, one pass over the whole board is quicker than picking the cells out."""


def shift(mask: int, step: int) -> int:
    return mask << step if step > 0 else mask >> -step


def distance(board: Board, cell: int, other: int) -> int:
    """Tiles across plus tiles down, whatever lies between."""
    width = board.width
    return abs(cell % width - other % width) + abs(cell // width - other // width)


def within_steps(width: int, cell: int, steps: int) -> int:
    """A superset of the cells within `steps`: it ignores walls, and may wrap round the board's sides."""
    centre, near = diamond(width, steps)
    return near << cell >> centre


@lru_cache(maxsize=256)
def diamond(width: int, steps: int) -> tuple[int, int]:
    """A cell that is far enough from the top, and the mask of all within `steps` of it."""
    centre = max(0, steps) * width
    near = 1 << centre
    for _ in range(steps):
        near |= near << 1 | near >> 1 | near << width | near >> width
    return centre, near


def rings(board: Board, start: int, ground: int) -> Iterator[int]:
    """The cells 0, 1, 2 and more steps from the mask `start`, walking on `ground`."""
    ring, unseen = start, ground & ~start
    while ring:
        yield ring
        ring = board.spread(ring) & unseen
        unseen ^= ring


# A query may ask this of each tile round the bot, at decision after decision.
@lru_cache(maxsize=256)
def cells_within(width: int, start: int, steps: int, ground: int) -> tuple[int, ...]:
    """Those of `ground` within so many steps of the mask `start`, nearest first."""
    cells: list[int] = []
    ring, unseen = start, ground & ~start
    while ring and steps >= 0:
        cells += cells_of(ring & ground)
        ring = (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen
        steps, unseen = steps - 1, unseen ^ ring
    return tuple(cells)


# Senses are read afresh after every action, and a tree tries several actions in one decision.
@lru_cache(maxsize=64)
def nearest_of(width: int, cell: int, goals: int, ground: int) -> tuple[int, int]:
    """The steps to the nearest of `goals`, and the mask of those so near: 0 if none can be walked to."""
    steps, ring = 0, 1 << cell if goals else 0
    while ring and not ring & goals:
        ground &= ~ring
        steps, ring = steps + 1, (ring << 1 | ring >> 1 | ring << width | ring >> width) & ground
    return steps, ring & goals


@lru_cache(maxsize=32)
def rings_through(width: int, start: int, ground: int, costly: int, cost: int) -> list[int]:
    """Like `rings`, but a cell of `costly` takes `cost` steps to cross. Some rings may be empty."""
    found: list[int] = []
    unseen, due = ground & ~start, {0: start}
    while due:
        steps = len(found)
        found.append(ring := due.pop(steps, 0))
        beside = (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen
        unseen ^= beside
        for cells, later in ((beside & ~costly, steps + 1), (beside & costly, steps + cost)):
            if cells:
                due[later] = due.get(later, 0) | cells
    return found


def blasts_from(board: Board, origins: int, reach: int, stops: int) -> int:
    """The cells that would burn if a bomb went off on every one of `origins`."""
    hit, passes = origins, ~(board.solid | stops)
    for step in board.steps[1:]:
        tips = origins
        for _ in range(reach):
            tips = shift(tips, step) & passes
            if not tips:
                break
            hit |= tips
    return hit


@lru_cache(maxsize=128)
def tiles_of(width: int, mask: int) -> tuple[Tile, ...]:
    if mask.bit_count() < _MANY_CELLS:
        return tuple([(cell % width, cell // width) for cell in cells_of(mask)])
    bits = bin(mask)[:1:-1].encode().replace(b"0", b"\0")
    return tuple(compress(_tiles(width, mask.bit_length() // width + 1), bits))


@lru_cache(maxsize=64)
def _tiles(width: int, height: int) -> list[Tile]:
    return [(x, y) for y in range(height) for x in range(width)]


@lru_cache(maxsize=128)
def layer_of(width: int, *valued: tuple[int, float]) -> Layer:
    """A layer from (mask, value) pairs, of which the later count. Bots that see the same share one."""
    layer: dict[Tile, float] = {}
    for mask, value in valued:
        layer.update(dict.fromkeys(tiles_of(width, mask), value))
    return layer


@lru_cache(maxsize=16)
def grid_of(width: int, height: int, blocked: int) -> Grid:
    return Grid(width, height, frozenset(tiles_of(width, blocked)))
