"""The floor and the standing walls, kept as one picture until a wall comes or goes."""

from collections.abc import Sequence

import pygame

from behave_bomberman.rules.board import Terrain, Tile
from behave_bomberman.rules.snapshot import Snapshot
from behave_bomberman.view.art import terrain
from behave_bomberman.view.palette import INK

_SHADED = ((0, 0), (1, 0), (0, 1), (1, 1))
"""The tiles on which a wall's shadow falls, from its own."""
_UNPAINTED = "\0"


class Ground:
    def __init__(self) -> None:
        self._rows: Sequence[str] = ()
        self._shape = (0, 0, 0)
        self._picture = pygame.Surface((0, 0))

    def picture(self, snapshot: Snapshot, size: int) -> pygame.Surface:
        rows = list(snapshot.rows)
        for (x, y), _ in snapshot.crumbling:
            rows[y] = rows[y][:x] + Terrain.FLOOR + rows[y][x + 1 :]
        width, height = len(rows[0]), len(rows)
        if self._shape != (width, height, size):
            self._shape, self._rows = (width, height, size), [_UNPAINTED * width] * height
            self._picture = pygame.Surface((width * size, height * size))
        before, self._rows = self._rows, rows
        stale = {
            ((x + dx) % width, (y + dy) % height)
            for y in range(height)
            if rows[y] != before[y]
            for x in range(width)
            if rows[y][x] != before[y][x]
            for dx, dy in _SHADED
        }
        for tile in stale:
            self._paint(tile, size)
        return self._picture

    def _paint(self, tile: Tile, size: int) -> None:
        (x, y), picture = tile, self._picture
        rect = pygame.Rect(x * size, y * size, size, size)
        picture.set_clip(rect)
        # Scaling leaves sprites a trace short of opaque, so the old tile would show through.
        picture.fill(INK)
        picture.blit(terrain.floor(size, (x + y) % 2 == 1, (3 * x + 5 * y) % terrain.FLOOR_VARIANTS), rect)
        for dx, dy in _SHADED:
            if self._rows[y - dy][x - dx] != Terrain.FLOOR:
                picture.blit(
                    terrain.wall_shadow(size), rect.move(size // 10 - dx * size, size // 7 - dy * size)
                )
        if self._rows[y][x] != Terrain.FLOOR:
            picture.blit(self._wall(x, y, size), rect)
        picture.set_clip(None)

    def _wall(self, x: int, y: int, size: int) -> pygame.Surface:
        rows = self._rows
        match rows[y][x]:
            case Terrain.BRICK:
                return terrain.brick(size, (x + 2 * y) % 3)
            case Terrain.ITEM_BRICK:
                return terrain.item_brick(size)
            case Terrain.LINKED_BRICK:
                return terrain.linked_brick(size)
        on_side = x in (0, len(rows[0]) - 1)
        if on_side or y in (0, len(rows) - 1):
            return terrain.border_wall(size, faced=y == len(rows) - 1 or not on_side)
        return terrain.pillar(size)
