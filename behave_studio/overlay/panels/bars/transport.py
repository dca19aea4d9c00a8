"""The row of time controls. Its buttons are in `input/buttons.py`; this is the clock beside them."""

from pygame import Vector2

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState


class TransportPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        return 38

    def depends_on(self, state: ViewState) -> object:
        return state.status, state.debugger.playback.pace

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        canvas.rule((0, 0), (canvas.width, 0))
        right, y = canvas.width - 12, canvas.height / 2 + 1
        right -= canvas.text(state.status, (right, y), theme.CODE, theme.DIM, align="right") + 14
        canvas.text(state.debugger.playback.pace, (right, y), theme.BOLD, theme.ACCENT, align="right")
