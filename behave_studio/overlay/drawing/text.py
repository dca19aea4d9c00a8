"""Cached text. Whatever a user wrote is drawn as plain characters, never as markup."""

import re
from functools import cache, lru_cache
from itertools import product

import pygame

from behave_studio.fonts import font_for, font_path
from behave_studio.language.diagnostics import printable
from behave_studio.overlay.drawing.theme import BACKGROUND, Colour

_LONGEST = 400
"""More characters than any line on screen can hold."""
_BETWEEN_SIGNS = re.compile(r"(?<=[-<>=!&|])(?=[-<>=!&|])")


@cache
def _font(file: str, pixels: int) -> pygame.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # a font does not outlive pygame.quit()
    return pygame.Font(font_path(file), pixels)


@lru_cache(maxsize=1024)
def rendered(text: str, file: str, pixels: int, colour: Colour) -> pygame.Surface:
    if not width(text, file, pixels):
        return pygame.Surface((0, 0))  # SDL_ttf refuses to draw a lone combining mark
    runs = [_font(font_for(text, file), pixels).render(run, True, colour) for run in _runs(text)]
    if len(runs) == 1:
        return runs[0]
    image, x = pygame.Surface((width(text, file, pixels), runs[0].height), pygame.SRCALPHA), 0
    for run in runs:
        x = image.blit(run, (x, 0)).right
    return image


@lru_cache(maxsize=1024)
def outlined(text: str, file: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Readable on any ground."""
    edge = rendered(text, file, pixels, BACKGROUND)
    image = pygame.Surface((edge.width + 2, edge.height + 2), pygame.SRCALPHA)
    image.fblits((edge, offset) for offset in product(range(3), repeat=2))
    image.blit(rendered(text, file, pixels, colour), (1, 1))
    return image


@lru_cache(maxsize=8192)
def width(text: str, file: str, pixels: int) -> int:
    return sum(_font(font_for(text, file), pixels).size(run)[0] for run in _runs(text))


@lru_cache(maxsize=2048)
def shortened(text: str, file: str, pixels: int, room: int) -> str:
    """As much of the text as fits in `room` pixels, with an ellipsis where it is cut."""
    if width(text, file, pixels) <= room:
        return text
    kept = _fitting(text, file, pixels, room - width("…", file, pixels))
    return text[:kept].rstrip() + "…" if kept else ""


@lru_cache(maxsize=256)
def wrapped(text: str, file: str, pixels: int, room: int, most: int) -> tuple[str, ...]:
    """At most `most` lines, broken at spaces where there are any."""
    lines: list[str] = []
    while len(lines) < most - 1 and width(text, file, pixels) > room:
        kept = max(1, _fitting(text, file, pixels, room))
        space = text.rfind(" ", 1, kept + 1)
        end = space if space > 0 else kept
        lines.append(text[:end])
        text = text[end:].lstrip()
    return (*lines, shortened(text, file, pixels, room))


def _runs(text: str) -> list[str]:
    """Drawn one by one, or the code font would merge `<=` and `==` into signs that are not in the file."""
    return _BETWEEN_SIGNS.split(printable(text[:_LONGEST]))


def _fitting(text: str, file: str, pixels: int, room: int) -> int:
    low, high = 0, min(len(text), _LONGEST)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], file, pixels) <= room else (low, middle - 1)
    return low
