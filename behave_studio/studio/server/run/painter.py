"""Draws a match with its game's own view. It is the server's only module that needs pygame."""

import io
from collections.abc import Collection

import pygame
from PIL import Image

from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.match.game import View
from behave_studio.offscreen import actor_at, open_offscreen
from behave_studio.studio.server.run.board import BoardPicture, Box, Size

_SMALLEST_AREA, _LARGEST_AREA = 320, 4096
_FITTING_TRIES = 3
_QUALITY = 85
_FAR_TILE = 100
"""A tile's size may be a fraction of a pixel, so it is measured over this many."""


class MatchPainter:
    """Only the field of play is kept, since the page has little room for a panel beside it."""

    def __init__(self, player: MatchPlayer) -> None:
        self._player = player
        self._view: View = player.match.game.view(0)
        self._surface: pygame.Surface | None = None
        self._areas: dict[Size, Size] = {}
        """For each room, the area that the view needs to fill it with the field of play."""

    def moment(self) -> object:
        player = self._player
        return player.changes, player.history.cursor, player.debugger.playback.blend

    def picture(self, room: Size, actors: Collection[int]) -> BoardPicture:
        if room not in self._areas:
            self._areas = {**dict(list(self._areas.items())[-3:]), room: self._area_for(room)}
        surface = self._draw(self._areas[room])
        board = self._view.board_rect().clip(surface.get_rect()) or surface.get_rect()
        # pygame's own `save` never lets go of a file object, so every frame would stay in memory.
        pixels = pygame.image.tobytes(surface.subsurface(board), "RGB")
        Image.frombytes("RGB", board.size, pixels).save(jpeg := io.BytesIO(), "jpeg", quality=_QUALITY)
        first, far = self._view.tile_rect((0, 0)), self._view.tile_rect((_FAR_TILE, _FAR_TILE))
        pitch = (far.x - first.x) / _FAR_TILE, (far.y - first.y) / _FAR_TILE
        places: dict[int, Box] = {
            actor: (rect.x - board.x, rect.y - board.y, rect.w, rect.h)
            for actor in actors
            if (rect := self._view.actor_rects().get(actor))
        }
        return BoardPicture(
            jpeg.getvalue(), board.size, (first.x - board.x, first.y - board.y, *pitch), places
        )

    def actor_at(self, x: float, y: float, among: Collection[int]) -> int | None:
        board = self._view.board_rect()
        pixel = round(board.x + x * board.width), round(board.y + y * board.height)
        return actor_at(self._view.actor_rects(), pixel, among)

    def colour(self, seat: int) -> tuple[int, int, int]:
        return self._view.colour(seat)

    def _area_for(self, room: Size) -> Size:
        width, height = (max(side, _SMALLEST_AREA) for side in room)
        for _ in range(_FITTING_TRIES):
            self._draw((width, height))
            board = self._view.board_rect()
            scale = min(room[0] / max(1, board.width), room[1] / max(1, board.height))
            if scale < 1.02:
                break
            width, height = (min(round(side * scale), _LARGEST_AREA) for side in (width, height))
        return width, height

    def _draw(self, size: Size) -> pygame.Surface:
        if self._surface is None or self._surface.size != size:
            self._surface = open_offscreen(size)
        blend = self._player.debugger.playback.blend
        self._view.draw(self._surface, self._surface.get_rect(), *self._player.snapshots, blend)
        return self._surface
