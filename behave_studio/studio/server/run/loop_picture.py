"""The picture that a game's own loop hands over. The game's thread only copies it, and another encodes it."""

import struct
import zlib
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter
from typing import Any

from behave_studio.debugger.colours import group_colour
from behave_studio.studio.server.run.board import NO_TILES, BoardPicture, Size

_SHORTEST_GAP = 1 / 40
_CHANNELS = 3


def check_picture(picture: Any) -> None:
    """Raises TypeError."""
    if _is_surface(picture):
        return
    try:
        array = memoryview(picture)
    except TypeError:
        found = type(picture).__name__
    else:
        if array.format == "B" and (array.shape or ())[2:] == (_CHANNELS,):
            return
        found = f"an array of shape {array.shape} and type {getattr(picture, 'dtype', array.format)}"
    raise TypeError(f"`picture` takes a pygame Surface or a uint8 array of (height, width, 3), not {found}")


class LoopPicture:
    """A Board with no tiles and no actors. It has a picture only once `is_ready`."""

    def __init__(self) -> None:
        self._encoder = ThreadPoolExecutor(1, "behave-studio picture")
        self._encoding: Future[None] | None = None
        self._latest: BoardPicture | None = None
        self._taken_at = 0.0

    @property
    def is_ready(self) -> bool:
        return self._latest is not None

    def take(self, picture: Any, room: Size) -> None:
        """Drops it if the last is still being encoded."""
        if (self._encoding and not self._encoding.done()) or perf_counter() - self._taken_at < _SHORTEST_GAP:
            return
        self._taken_at = perf_counter()
        self._encoding = self._encoder.submit(self._encode, _copy(picture), room)

    def close(self) -> None:
        self._encoder.shutdown()

    def moment(self) -> object:
        return self._latest

    def picture(self, room: Size, actors: Collection[int]) -> BoardPicture:
        assert self._latest is not None
        return self._latest

    def actor_at(self, x: float, y: float, among: Collection[int]) -> None:
        return None

    def colour(self, seat: int) -> tuple[int, int, int]:
        return group_colour(seat)

    def _encode(self, picture: Any, room: Size) -> None:
        pixels, size = (_surface_pixels if _is_surface(picture) else _array_pixels)(picture, room)
        if pixels:
            self._latest = BoardPicture(_png(pixels, size), size, NO_TILES, {})


def _is_surface(picture: Any) -> bool:
    return hasattr(picture, "get_bitsize")


def _is_numpy(picture: Any) -> bool:
    return hasattr(picture, "dtype")


def _copy(picture: Any) -> Any:
    if _is_surface(picture):
        return picture.copy()
    if _is_numpy(picture):
        return picture.copy(order="K")  # as it lies in memory, which is quickest
    array: Any = memoryview(picture)
    return memoryview(array.tobytes()).cast("B", array.shape)


def _surface_pixels(surface: Any, room: Size) -> tuple[bytes, Size]:
    import pygame  # the game's own, with the headless package

    fitted = surface.get_rect().fit((0, 0), room)
    if 0 < fitted.width < surface.get_width():
        scale = pygame.transform.smoothscale if surface.get_bitsize() >= 24 else pygame.transform.scale
        surface = scale(surface, fitted.size)
    return pygame.image.tobytes(surface, "RGB"), surface.get_size()


def _array_pixels(array: Any, room: Size) -> tuple[bytes, Size]:
    if _is_numpy(array):
        step = max(1, array.shape[1] // room[0])
        array = array[::step, ::step].copy()
    return array.tobytes(), (array.shape[1], array.shape[0])


def _png(pixels: bytes, size: Size) -> bytes:
    """The headless package has no image library, and zlib lets the game's thread run meanwhile."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    row = size[0] * _CHANNELS
    rows = b"".join(b"\0" + pixels[start : start + row] for start in range(0, len(pixels), row))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))  # 8 bits a channel, RGB
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")
