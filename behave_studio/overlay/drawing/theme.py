"""Colours and text styles. No meaning rests on colour alone: each also has a shape or a word."""

from types import MappingProxyType
from typing import NamedTuple

Colour = tuple[int, int, int]

BACKGROUND = (17, 19, 27)
PANEL = (26, 29, 41)
RAISED = (37, 42, 59)
LINE = (52, 58, 78)
TEXT = (230, 233, 242)
DIM = (146, 154, 176)
FAINT = (104, 112, 136)
ACCENT = (255, 184, 48)
GOOD = (72, 214, 176)
BAD = (255, 112, 122)
INFO = (116, 172, 255)

COLOURS = MappingProxyType(
    {
        "background": BACKGROUND,
        "panel": PANEL,
        "raised": RAISED,
        "line": LINE,
        "text": TEXT,
        "dim": DIM,
        "faint": FAINT,
        "accent": ACCENT,
        "good": GOOD,
    }
)
"""Public, for a game that shares the window. A key is never removed."""


class Style(NamedTuple):
    """A font from pygame_gui's data, and its size at scale 1."""

    file: str
    size: float


TITLE = Style("NotoSans-Bold.ttf", 30)
HEADING = Style("NotoSans-Bold.ttf", 16)
BOLD = Style("NotoSans-Bold.ttf", 13)
BODY = Style("NotoSans-Regular.ttf", 13)
SMALL = Style("NotoSans-Regular.ttf", 12)
CAPTION = Style("NotoSans-Bold.ttf", 11)
CODE = Style("FiraCode-Regular.ttf", 12)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
