"""The background of the row of tabs, whose buttons are in `input/buttons.py`."""

from collections.abc import Sequence

from pygame import Vector2

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

ROW_HEIGHT = 28
_LEAST_PADDING = 6


def rows_of_tabs(tabs: Sequence[str], ruler: Canvas, width: float) -> list[Sequence[str]]:
    """Two, where one would cut the words."""
    if sum(ruler.measure(title, theme.BODY) + _LEAST_PADDING for title in tabs) <= width:
        return [tabs]
    half = (len(tabs) + 1) // 2
    return [tabs[:half], tabs[half:]]


class TabsPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        return 10 + ROW_HEIGHT * len(rows_of_tabs(state.tabs, ruler, room.x))

    def depends_on(self, state: ViewState) -> object:
        return None

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        bottom = canvas.height - 1 / canvas.scale
        canvas.rule((0, bottom), (canvas.width, bottom))
