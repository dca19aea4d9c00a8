"""The ground of the row of tabs, whose buttons are in `controls`."""

from pygame import Vector2

from behave_studio.debugger.state import DebuggerState
from behave_studio.overlay.canvas import Canvas
from behave_studio.overlay.panel import Panel


class TabsPanel(Panel):
    def height(self, state: DebuggerState, ruler: Canvas, room: Vector2) -> float:
        return 38

    def depends_on(self, state: DebuggerState) -> object:
        return None

    def draw(self, canvas: Canvas, state: DebuggerState) -> None:
        bottom = canvas.height - 1 / canvas.scale
        canvas.rule((0, bottom), (canvas.width, bottom))
