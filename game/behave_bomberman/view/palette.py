"""The colours that the board and the panel share."""

Colour = tuple[int, int, int]

BACKGROUND = (17, 19, 27)
PANEL = (26, 29, 41)
CARD = (35, 39, 55)
LINE = (52, 58, 78)
TEXT = (230, 233, 242)
DIM_TEXT = (146, 154, 176)
ACCENT = (255, 184, 48)
ALARM = (255, 84, 72)
INK = (20, 20, 34)
WHITE = (255, 255, 255)

# After Okabe and Ito's palette for colour-blind readers, brightened to stand out on the board.
SEAT_COLOURS = (
    (240, 243, 250),
    (232, 80, 40),
    (92, 190, 250),
    (250, 230, 70),
    (222, 96, 182),
    (88, 90, 240),
    (16, 174, 116),
    (250, 166, 20),
)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, WHITE, share)


def darker(colour: Colour, share: float) -> Colour:
    """Shadows lean to violet, which keeps them from looking muddy."""
    return mix(colour, (28, 18, 52), share)
