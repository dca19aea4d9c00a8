"""Single lines of plain text."""

from functools import lru_cache

import pygame

from behave_bomberman.view.palette import TEXT, Colour
from behave_studio.plugin import font_file

_LONGEST = 80


class Lettering:
    """Each view has its own fonts, since `pygame.quit` invalidates them."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=32)(_open_font)

    def line(
        self, text: str, size: float, colour: Colour = TEXT, *, bold: bool = True, width: float | None = None
    ) -> pygame.Surface:
        """Control characters become spaces, and what is wider than `width` ends in an ellipsis."""
        font = self._font(max(4, round(size)), font_file(text, bold=bold))
        shown = kept = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])
        while kept and width is not None and font.size(shown)[0] > width:
            kept = kept[:-1]
            shown = kept + "…"
        return font.render(shown if font.size(shown)[0] else " ", True, colour)


def _open_font(size: int, file: str) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file, size)


def put(surface: pygame.Surface, sprite: pygame.Surface, **anchor: tuple[float, float]) -> pygame.Rect:
    """Blit by a named point of the sprite's rectangle, such as `midleft`, and give that rectangle."""
    rect = sprite.get_rect(**anchor)
    surface.blit(sprite, rect)
    return rect
