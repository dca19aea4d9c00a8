"""The bot's memory and params."""

from pygame import Vector2

from behave_studio.debugger import theme
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.panel import ScrollingPanel
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.wording import value_text

_ROW, _HEADING = 21, 30


class ValuesPanel(ScrollingPanel):
    def draw(self, canvas: Canvas, state: DebuggerState) -> None:
        if state.shown is None:
            return
        frame = state.shown.frame
        declared = frame.behaviour.definitions
        groups = (("MEMORY", frame.memory, declared.memory), ("PARAMS", frame.params, declared.params))
        width, y = canvas.width / self.viewport.zoom, 0.0
        height = sum(_HEADING + _ROW * max(1, len(values)) for _, values, _ in groups)
        view = self.scrolled(canvas, Vector2(width, height + 6))
        for heading, values, variables in groups:
            view.text(heading, (12, y + 18), theme.CAPTION, theme.DIM)
            y += _HEADING
            for name, value in values.items() or [("none", "")]:
                middle, variable = y + _ROW / 2, variables.get(name)
                view.text(name, (12, middle), theme.CODE, theme.TEXT if values else theme.FAINT, width * 0.32)
                shown = value_text(value)
                ink = theme.ACCENT if variable and shown != value_text(variable.default) else theme.TEXT
                x = width * 0.36
                x += max(56, view.text(shown, (x, middle), theme.CODE, ink, width - x - 12) + 10)
                if variable:
                    view.text(variable.description, (x, middle), theme.SMALL, theme.DIM, width - x - 12)
                y += _ROW
