"""A query's candidates on the board: a frame on each one's place, with its score or a sign of refusal."""

from collections.abc import Sequence

from pygame import FRect, Rect, Vector2

from behave_studio.debugger.views.queries import CandidateView
from behave_studio.overlay.board.board import PlaceRect
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import CANDIDATE_LOOKS

_SMALLEST_FRAME, _TAG_HEIGHT = 16, 18


def draw_scores(
    screen: Canvas, rect_of: PlaceRect, rows: Sequence[CandidateView], marked: int, is_round: bool
) -> None:
    """Where several share a place, the marked row shows, or else the best."""
    by_centre: dict[tuple[int, int], tuple[Rect, CandidateView]] = {}
    for row in (*rows[marked : marked + 1], *rows):
        if point := row["point"]:
            pixels = rect_of((point[0], point[1]))
            by_centre.setdefault(pixels.center, (pixels, row))
    for pixels, row in reversed(by_centre.values()):
        side = max(pixels.width / screen.scale, _SMALLEST_FRAME)
        area = FRect(0, 0, side, side).move_to(center=Vector2(pixels.center) / screen.scale)
        _draw_candidate(screen, area, row, row is rows[marked], side / 2 if is_round else 6)


def _draw_candidate(screen: Canvas, area: FRect, row: CandidateView, is_marked: bool, radius: float) -> None:
    (symbol, colour), score = CANDIDATE_LOOKS[row["verdict"]], row["score"]
    is_chosen = row["verdict"] == "chosen"
    edge = round((3 if is_chosen else 2) * screen.scale)
    if is_marked:
        screen.box(area.inflate(8, 8), None, theme.TEXT, radius + 4, edge)
    screen.box(area.inflate(2, 2), None, theme.BACKGROUND, radius + 1, edge + 2)
    screen.box(area, None, colour, radius, edge)
    width = screen.measure(score["text"], theme.BOLD) + 14 if score else _TAG_HEIGHT
    tag = FRect(0, 0, width, _TAG_HEIGHT).move_to(midtop=(area.centerx, area.bottom - 5))
    screen.box(tag, colour if is_chosen else theme.BACKGROUND, theme.BACKGROUND if is_chosen else colour, 9)
    if score:
        ink = theme.BACKGROUND if is_chosen else theme.TEXT
        screen.text(score["text"], tag.center, theme.BOLD, ink, align="centre")
    else:
        screen.icon(symbol, tag.center, colour, 12)
