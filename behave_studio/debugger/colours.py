"""The colours of groups in a game that has none of its own, so that every view uses the same."""

_GROUP_COLOURS = (
    (116, 172, 255),
    (72, 214, 176),
    (255, 112, 122),
    (255, 184, 48),
    (196, 150, 255),
    (230, 233, 242),
)


def group_colour(seat: int) -> tuple[int, int, int]:
    return _GROUP_COLOURS[seat % len(_GROUP_COLOURS)]
