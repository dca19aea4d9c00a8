"""Boards made from a seed: mirrored both ways, with no part walled off, and room to hide at each start."""

from typing import Annotated

from pydantic import AfterValidator, Field

from behave_bomberman.rules.board import Board, Terrain, Tile
from behave_bomberman.rules.board_text import LONGEST_SIDE, STARTS
from behave_bomberman.rules.seeded_random import SeededRandom
from behave_studio.plugin import DataModel

_PILLAR_SHARE = 0.85
_EXTRA_WALL_SHARE = 0.1
_BRICK_KINDS = {Terrain.BRICK: 17, Terrain.ITEM_BRICK: 2, Terrain.LINKED_BRICK: 1}


def _odd(side: int) -> int:
    if side % 2 == 0:
        raise ValueError("should be an odd number")
    return side


Side = Annotated[int, Field(ge=11, le=LONGEST_SIDE), AfterValidator(_odd)]


class RandomBoard(DataModel):
    """How to make a board from a seed."""

    width: Side = 15
    """Tiles across, with the edge. Odd."""
    height: Side = 13
    """Tiles down, with the edge. Odd."""
    bricks: Annotated[float, Field(ge=0, le=1)] = 0.7
    """The share of the floor that bricks cover."""


def generate(recipe: RandomBoard, seats: int, seed: int) -> str:
    random = SeededRandom(seed, "board")
    right, bottom = recipe.width - 1, recipe.height - 1
    corners = [(1, 1), (right - 1, bottom - 1), (right - 1, 1), (1, bottom - 1)]
    sides = [(right // 2, 1), (right // 2, bottom - 1), (1, bottom // 2), (right - 1, bottom // 2)]
    starts = corners if seats <= len(corners) else corners + sides
    marks: list[list[str]] = [
        [Terrain.FLOOR if 0 < x < right and 0 < y < bottom else Terrain.SOLID for x in range(right + 1)]
        for y in range(bottom + 1)
    ]

    def mirror(x: int, y: int, terrain: Terrain) -> None:
        marks[y][x] = marks[y][right - x] = marks[bottom - y][x] = marks[bottom - y][right - x] = terrain

    quarter = [(x, y) for y in range(1, bottom // 2 + 1) for x in range(1, right // 2 + 1)]
    for x, y in quarter:
        if x % 2 == y % 2 == 0 and random.chance(_PILLAR_SHARE):
            mirror(x, y, Terrain.SOLID)
    for x, y in quarter:
        if marks[y][x] != Terrain.FLOOR or _distance((x, y), starts) <= 1:
            continue
        if _distance((x, y), starts) > 2 and random.chance(_EXTRA_WALL_SHARE):
            mirror(x, y, Terrain.SOLID)
            if _is_connected(marks):
                continue
        brick = random.weighted(_BRICK_KINDS) if random.chance(recipe.bricks) else None
        mirror(x, y, brick or Terrain.FLOOR)
    for mark, (x, y) in zip(STARTS, starts, strict=False):
        marks[y][x] = mark
    return "\n".join(map("".join, marks))


def _distance(tile: Tile, starts: list[Tile]) -> int:
    return min(max(abs(tile[0] - x), abs(tile[1] - y)) for x, y in starts)


def _is_connected(marks: list[list[str]]) -> bool:
    board = Board(["".join(row) for row in marks])
    ground = board.floor | board.bricks
    return board.flood(ground & -ground, ground) == ground
