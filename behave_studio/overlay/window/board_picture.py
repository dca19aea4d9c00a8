"""A picture of a game's board with no debugger round it, for reports."""

import io
from collections.abc import Iterable
from typing import Any

import pygame

from behave_studio.match.game import View
from behave_studio.offscreen import open_offscreen
from behave_studio.spatial.grid import Tile

_SIZE = (1100, 800)


def board_picture(
    view: View, snapshot: Any, tiles: Iterable[Tile]
) -> tuple[bytes, tuple[int, int], dict[Tile, tuple[int, int, int, int]]]:
    """A JPEG, its size, and where those tiles lie in it."""
    surface = open_offscreen(_SIZE)
    view.draw(surface, surface.get_rect(), snapshot, snapshot, 1.0)
    board = view.board_rect().clip(surface.get_rect())
    pygame.image.save(surface.subsurface(board), jpeg := io.BytesIO(), "jpg")
    rects = {tile: view.tile_rect(tile).move(-board.x, -board.y) for tile in tiles}
    return jpeg.getvalue(), board.size, {tile: (r.x, r.y, r.w, r.h) for tile, r in rects.items()}
