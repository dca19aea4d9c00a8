"""The background of the row of tabs, whose buttons are in `input/buttons.py`."""

from pygame import Vector2

from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState


class TabsPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        return 38

    def depends_on(self, state: ViewState) -> object:
        return None

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        bottom = canvas.height - 1 / canvas.scale
        canvas.rule((0, bottom), (canvas.width, bottom))
