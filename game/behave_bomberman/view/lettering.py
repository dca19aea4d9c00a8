"""Single lines of plain text."""

from functools import lru_cache
from importlib.resources import files

import pygame

from behave_bomberman.view.palette import TEXT, Colour

_LONGEST = 80


class Lettering:
    """Fonts die with `pygame.quit`, so each view has its own."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=32)(_open_font)

    def line(
        self, text: str, size: float, colour: Colour = TEXT, *, bold: bool = True, width: float | None = None
    ) -> pygame.Surface:
        """Control characters become spaces, and what is wider than `width` ends in an ellipsis."""
        font = self._font(max(4, round(size)), bold)
        shown = kept = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])
        while kept and width is not None and font.size(shown)[0] > width:
            kept = kept[:-1]
            shown = kept + "…"
        return font.render(shown if font.size(shown)[0] else " ", True, colour)


def _open_font(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    name = "NotoSans-Bold.ttf" if bold else "NotoSans-Regular.ttf"
    return pygame.Font(str(files("pygame_gui") / "data" / name), size)


def put(surface: pygame.Surface, sprite: pygame.Surface, **anchor: tuple[float, float]) -> pygame.Rect:
    """Blit by a named point of the sprite's rectangle, such as `midleft`, and give that rectangle."""
    rect = sprite.get_rect(**anchor)
    surface.blit(sprite, rect)
    return rect
