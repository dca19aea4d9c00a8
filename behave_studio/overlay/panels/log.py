"""The bot's latest changes of state, events, `log` lines and faults, newest first."""

from pygame import Vector2

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_ROW, _HEADING = 19, 30
_COLOURS = {"state": theme.ACCENT, "event": theme.INFO, "log": theme.GOOD, "fault": theme.BAD}


class LogPanel(ScrollingPanel):
    def depends_on(self, state: ViewState) -> object:
        return state.shown and state.shown.log

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        log = state.shown.log if state.shown else ()
        width = canvas.width / self.viewport.zoom
        view = self.scrolled(canvas, Vector2(width, _HEADING + len(log) * _ROW + 6))
        view.text("LATEST", (12, 18), theme.CAPTION, theme.DIM)
        seen = self.viewport.seen(Vector2(canvas.width, canvas.height))
        for index, line in enumerate(reversed(log)):
            y = _HEADING + (index + 0.5) * _ROW
            if not seen.top - _ROW < y < seen.bottom + _ROW:
                continue
            view.text(f"{line.time:.1f} s", (56, y), theme.SMALL, theme.DIM, align="right")
            view.text(line.kind, (66, y), theme.CAPTION, _COLOURS[line.kind])
            repeats = f"  ({line.repeats} times)" if line.repeats > 1 else ""
            view.text(line.text + repeats, (108, y), theme.CODE, room=width - 120)
        canvas.rule((0, 0), (canvas.width, 0))
