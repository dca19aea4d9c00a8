"""The name and colour scale of the map on the board, and a key to the bot's sketches."""

from pygame import FRect, Vector2

from behave_studio.debugger.wording import short_number
from behave_studio.overlay.board.heat import ColourScale
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import CANDIDATE_LOOKS
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

_STEPS, _STEP = 32, 5
_SKETCHES = (("idle", "explored"), ("target", "target"), ("arrow", "route"))


class LegendPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        return 30 if state.map_choices or state.shows_scores else 0

    def depends_on(self, state: ViewState) -> object:
        return state.shows_scores and state.query, state.map, state.map_values, state.map_progress

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        canvas.rule((0, 0), (canvas.width, 0))
        y, x, right = canvas.height / 2 + 1, 12.0, canvas.width - 12
        self.button(canvas, FRect(0, 0, canvas.width / 2, canvas.height), state.next_map)
        if state.shows_scores and (query := state.query):
            x += canvas.text("QUERY", (x, y), theme.CAPTION, theme.DIM) + 7
            x += canvas.text(query["name"], (x, y), theme.BOLD, room=140) + 20
            for verdict in ("chosen", "outscored", "refused"):
                canvas.icon(CANDIDATE_LOOKS[verdict][0], (x, y), CANDIDATE_LOOKS[verdict][1], 12)
                x += canvas.text(verdict, (x + 10, y), theme.SMALL, theme.DIM) + 28
        elif state.map and state.map_values is None and state.map_progress is not None:
            words = f"Working out {state.map.name} as it was then: {state.map_progress:.0%}"
            canvas.text(words, (x, y), theme.SMALL, theme.ACCENT, canvas.width / 2)
        elif (choice := state.map) is None or state.map_values is None:
            canvas.text("No map on the board", (x, y), theme.SMALL, theme.DIM)
        else:
            kind, ink = "LAYER" if choice.is_layer else "MAP", theme.DIM
            if state.debugger.is_trying_params and not choice.is_layer:
                kind, ink = "RETUNED MAP", theme.ACCENT
            x += canvas.text(kind, (x, y), theme.CAPTION, ink) + 7
            x += max(60, canvas.text(choice.name, (x, y), theme.BOLD, room=140) + 8)
            _draw_scale(canvas, x + 34, y, ColourScale.of(state.map_values))
        if state.shows_marks and canvas.width > 660:
            for symbol, words in _SKETCHES:
                right -= canvas.text(words, (right, y), theme.SMALL, theme.DIM, align="right") + 11
                canvas.icon(symbol, (right, y), theme.TEXT)
                right -= 20


def _draw_scale(canvas: Canvas, x: float, y: float, scale: ColourScale) -> None:
    if scale.low == scale.high:
        canvas.text("0 everywhere", (x - 30, y), theme.SMALL, theme.DIM)
        return
    # Each side of zero has its own half, as it has its own range of colour.
    first, last = -1 if scale.low else 0, 1 if scale.high else 0
    for step in range(_STEPS):
        share = first + (last - first) * (step + 0.5) / _STEPS
        red, green, blue, alpha = scale.colour(share * (scale.high if share > 0 else -scale.low))
        colour = theme.mix(theme.PANEL, (red, green, blue), alpha / 255)
        canvas.box(FRect(x + step * _STEP, y - 6, _STEP, 12), colour)
    end = x + _STEPS * _STEP
    canvas.text(short_number(scale.low), (x - 6, y), theme.CODE, align="right")
    canvas.text(short_number(scale.high), (end + 6, y), theme.CODE)
    if first and last:
        canvas.box(FRect((x + end) / 2 - 8, y - 6, 16, 12), theme.PANEL)
        canvas.text("0", ((x + end) / 2, y), theme.CODE, align="centre")
