"""A query's table: who was chosen, what each part gave every candidate, and what refused the rest."""

from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger.views.queries import CandidateView, QueryView
from behave_studio.debugger.wording import place
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import CANDIDATE_LOOKS
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.view_state import QUERIES_TAB, ViewState

_MARGIN, _LINE, _CHIP = 12, 17, 22
_SCORE_COLUMN, _NARROWEST_PART, _WIDEST_PART, _NARROWEST_LABEL = 56, 50, 84, 120
_PART_COLOURS = (theme.INFO, theme.GOOD, (200, 150, 255), (240, 200, 130), (130, 220, 245))
_Lines = list[tuple[str, theme.Colour]]


class _Columns:
    """Where the numbers go. Bars share one scale, so the part that decided stands out."""

    def __init__(self, query: QueryView, width: float) -> None:
        self.names = query["part_names"]
        fixed = 2 * _MARGIN + _NARROWEST_LABEL + _SCORE_COLUMN
        self.part_width = min(max((width - fixed) / max(1, len(self.names)), _NARROWEST_PART), _WIDEST_PART)
        parts_width = self.part_width * len(self.names)
        self.width = max(width, fixed + parts_width)
        self.parts_left = self.width - _MARGIN - parts_width
        self.score_right = self.parts_left - 8
        values = (abs(part["value"] or 0) for row in query["rows"] for part in row["parts"])
        self.largest = max(values, default=0) or 1

    def cell(self, index: int, y: float) -> FRect:
        return FRect(self.parts_left + index * self.part_width + 3, y - 9, self.part_width - 5, 18)


class QueriesPanel(ScrollingPanel):
    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if (query := state.query) is None or state.shown is None:
            canvas.text("This bot has no queries.", (_MARGIN, 20), colour=theme.DIM)
            return
        top = _draw_headline(canvas, query, self._draw_chips(canvas, state), state.shown.frame.time)
        if query["rows"] and top < canvas.height - 1:
            self._draw_table(canvas.part(FRect(0, top, canvas.width, canvas.height - top)), state, query)

    def _draw_chips(self, canvas: Canvas, state: ViewState) -> float:
        chip, shown = FRect(_MARGIN, 9, 0, _CHIP), state.query
        for query in state.queries:
            words = query["name"] + (f" ({query['reading']})" if query["reading"] > 1 else "")
            chip.width = min(canvas.measure(words, theme.BOLD), 160) + 20
            if chip.right > canvas.width - _MARGIN and chip.left > _MARGIN:
                chip.topleft = (_MARGIN, chip.bottom + 5)
            pointed, is_shown = self.button(canvas, chip, partial(state.show_query, query)), query is shown
            canvas.box(chip, theme.ACCENT if is_shown else theme.LINE if pointed else theme.RAISED, radius=11)
            ink = theme.BACKGROUND if is_shown else theme.DIM if query["time"] is None else theme.TEXT
            canvas.text(words, chip.center, theme.BOLD, ink, 160, "centre")
            chip.left = chip.right + 6
        return chip.bottom + 6

    def _draw_table(self, canvas: Canvas, state: ViewState, query: QueryView) -> None:
        rows, zoom = query["rows"], self.viewport.zoom
        columns, ruler = _Columns(query, canvas.width / zoom), canvas.viewed(Vector2(), zoom)
        cursor, areas, top = state.cursor(QUERIES_TAB, len(rows)), [], 24.0
        room = columns.width - 2 * _MARGIN - 20
        notes = [_notes(ruler, room, row, index == cursor) for index, row in enumerate(rows)]
        for lines in notes:
            areas.append(FRect(4, top, columns.width - 10, 26 + len(lines) * _LINE))
            top = areas[-1].bottom + 2
        if self.viewport.follows:
            self.viewport.reveal(areas[cursor].inflate(0, 48), Vector2(canvas.width, canvas.height))
        view = self.scrolled(canvas, Vector2(columns.width, top + 30))
        _draw_column_names(view, columns)
        for index, (row, area) in enumerate(zip(rows, areas, strict=True)):
            pointed = self.button(view, area, partial(state.point_at, QUERIES_TAB, index))
            if pointed or index == cursor:
                view.box(area, theme.RAISED, theme.FAINT if index == cursor else None, 5)
            _draw_row(view, columns, row, area, notes[index])
        view.text(query["more"], (_MARGIN + 20, top + 12), theme.SMALL, theme.DIM, room)


def _draw_headline(canvas: Canvas, query: QueryView, top: float, now: float) -> float:
    room, y = canvas.width - 2 * _MARGIN, top + 12
    for line in canvas.wrap(f"{query['name']} {query['headline']}", theme.BOLD, room, 3):
        canvas.text(line, (_MARGIN, y), theme.BOLD)
        y += _LINE + 1
    where = place(query["file"], query["line"])
    room -= canvas.text(where, (canvas.width - _MARGIN, y), theme.CODE, theme.DIM, room / 2, "right")
    x: float = _MARGIN
    if query["is_fresh"]:
        x += canvas.text("retuned", (x, y), theme.SMALL, theme.ACCENT) + 8
    elif query["time"] not in (None, now):
        x += canvas.text(f"last read at {query['time']:.2f} s", (x, y), theme.SMALL, theme.ACCENT) + 8
    about = " ".join(query["description"].split()) or f"from {query['source']}"
    canvas.text(about, (x, y), theme.SMALL, theme.DIM, room - x)
    canvas.rule((0, y + 14), (canvas.width, y + 14))
    return y + 15


def _draw_column_names(view: Canvas, columns: _Columns) -> None:
    view.text("SCORE", (columns.score_right, 13), theme.CAPTION, theme.DIM, align="right")
    for index, name in enumerate(columns.names):
        cell = columns.cell(index, 13)
        view.text(name, (cell.right - 4, 13), theme.CAPTION, _colour(index), cell.width - 4, "right")


def _draw_row(view: Canvas, columns: _Columns, row: CandidateView, area: FRect, notes: _Lines) -> None:
    (symbol, colour), y, x = CANDIDATE_LOOKS[row["verdict"]], area.top + 13, _MARGIN + 20
    is_chosen, score = row["verdict"] == "chosen", row["score"]
    view.icon(symbol, (_MARGIN + 6, y), colour, 13)
    room = columns.score_right - (_SCORE_COLUMN - 8 if score else 0) - x
    view.text(row["label"], (x, y), theme.BOLD if is_chosen else theme.BODY, room=room)
    if score:
        ink = theme.ACCENT if is_chosen else theme.TEXT
        view.text(score["text"], (columns.score_right, y), theme.BOLD, ink, _SCORE_COLUMN - 8, "right")
    for index, part in enumerate(row["parts"]):
        cell, value = columns.cell(index, y), part["value"]
        view.box(cell, theme.BACKGROUND, radius=3)
        if value != 0:
            length = max(3, cell.width * (1 if value is None else abs(value) / columns.largest))
            hue = theme.mix(theme.BACKGROUND, theme.BAD if part["text"][0] == "-" else _colour(index), 0.45)
            view.box(FRect(cell.topleft, (length, cell.height)), hue, radius=3)
        ink = theme.FAINT if value == 0 else theme.TEXT
        view.text(part["text"], (cell.right - 4, y), theme.CODE, ink, cell.width - 6, "right")
    for index, (words, ink) in enumerate(notes):
        view.text(words, (x, y + 1 + (index + 1) * _LINE), theme.SMALL, ink)


def _notes(ruler: Canvas, room: float, row: CandidateView, in_full: bool) -> _Lines:
    """The marked row opens, to show what each part was worked out from."""
    paragraphs: _Lines = [(row["because"], theme.DIM if row["score"] else theme.BAD)]
    for index, part in enumerate(row["parts"] if in_full else ()):
        paragraphs.append((f"{part['name']}: {part['read'] or part['expression']}", _colour(index)))
    most = 6 if in_full else 2
    return [(line, ink) for words, ink in paragraphs for line in ruler.wrap(words, theme.SMALL, room, most)]


def _colour(index: int) -> theme.Colour:
    return _PART_COLOURS[index % len(_PART_COLOURS)]
