"""The colours that more than one picture uses."""

from behave_studio.plugin import COLOURS

Colour = tuple[int, int, int]

BACKGROUND = COLOURS["background"]
TEXT = (236, 234, 226)
DIM = (150, 156, 168)
SHADOW = (30, 20, 12)
SOIL = (164, 130, 90)
LEAF = (126, 208, 62)
SPIDER = (74, 42, 112)
ALARM = (255, 238, 196)
FOOD = (150, 216, 84)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
