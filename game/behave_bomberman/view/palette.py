"""The colours that the board, the panel and the menus share."""

from behave_studio.plugin import COLOURS

Colour = tuple[int, int, int]

# The debugger's own, since the two share a window.
BACKGROUND, PANEL, CARD, LINE = (COLOURS[name] for name in ("background", "panel", "raised", "line"))
TEXT, DIM_TEXT, FAINT_TEXT = COLOURS["text"], COLOURS["dim"], COLOURS["faint"]
ACCENT, GOOD = COLOURS["accent"], COLOURS["good"]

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
# Blue, orange, white and rose: they differ in lightness, or from blue to yellow, and never only from
# red to green. Each team has a shape as well.
TEAM_COLOURS = ((56, 140, 255), (255, 170, 0), (245, 245, 245), (222, 44, 104))


def team_colour(team: int) -> Colour:
    return TEAM_COLOURS[(team - 1) % len(TEAM_COLOURS)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, WHITE, share)


def darker(colour: Colour, share: float) -> Colour:
    """Shadows lean to violet, which keeps them from looking muddy."""
    return mix(colour, (28, 18, 52), share)
