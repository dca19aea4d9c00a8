"""Where the board and the panel go in a given area."""

from typing import NamedTuple

import pygame

from behave_bomberman.rules.board import Tile

CARDS_ACROSS_STRIP = 4
_PANEL_WIDTH = 340
_STRIP_ROW = 40
_MARGIN = 6
_LARGE_TILE = 56


class ScreenLayout(NamedTuple):
    board: pygame.Rect
    tile: int
    """Pixels across a tile."""
    panel: pygame.Rect
    compact: bool
    """The panel is a strip above the board, rather than a column beside it."""
    scale: float
    """The panel's scale, which is 1 at 1280 x 720."""

    def tile_rect(self, tile: Tile) -> pygame.Rect:
        return pygame.Rect(
            self.board.x + tile[0] * self.tile, self.board.y + tile[1] * self.tile, self.tile, self.tile
        )

    def centre(self, x: float, y: float) -> tuple[int, int]:
        left, top = self.tile_rect((0, 0)).center
        return left + round(x * self.tile), top + round(y * self.tile)


def arrange(area: pygame.Rect, columns: int, rows: int, players: int) -> ScreenLayout:
    """The column is the richer panel, so it is chosen unless the board needs its room."""
    column, strip = _with_column(area, columns, rows), _with_strip(area, columns, rows, players)
    return column if column.tile >= min(_LARGE_TILE, 0.95 * strip.tile) else strip


def _with_column(area: pygame.Rect, columns: int, rows: int) -> ScreenLayout:
    scale = area.height / 720
    gap, width = round(2 * _MARGIN * scale), round(_PANEL_WIDTH * scale)
    tile = max(1, min((area.width - width - 3 * gap) // columns, (area.height - 2 * gap) // rows))
    board = pygame.Rect(0, 0, tile * columns, tile * rows)
    board.midleft = (area.centerx - (board.width + gap + width) // 2, area.centery)
    panel = pygame.Rect(0, 0, width, max(board.height, area.height - 3 * gap))
    panel.midleft = (board.right + gap, area.centery)
    return ScreenLayout(board, tile, panel, False, scale)


def _with_strip(area: pygame.Rect, columns: int, rows: int, players: int) -> ScreenLayout:
    scale = min(area.width / 720, area.height / 560)
    gap = round(_MARGIN * scale)
    height = round(_STRIP_ROW * scale * (1 if players <= CARDS_ACROSS_STRIP else 1.9))
    tile = max(1, min((area.width - 2 * gap) // columns, (area.height - height - 3 * gap) // rows))
    board = pygame.Rect(0, 0, tile * columns, tile * rows)
    board.midbottom = (area.centerx, area.centery + (board.height + gap + height) // 2)
    panel = pygame.Rect(0, 0, max(board.width, round(720 * scale) - 2 * gap), height)
    panel.midbottom = (area.centerx, board.top - gap)
    return ScreenLayout(board, tile, panel, True, scale)
