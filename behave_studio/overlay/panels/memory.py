"""The bot's memory: watched as it plays, edited by a click, with breakpoints on changes."""

from pygame import FRect

from behave_studio.debugger.breakpoints import MemoryBreakpoint
from behave_studio.debugger.commands import breaking as breaks
from behave_studio.debugger.commands import editing as changes
from behave_studio.debugger.workbench import MEMORY_TAB
from behave_studio.explain.condition_reasons import value_text
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip, draw_dot
from behave_studio.overlay.view_state import ViewState

_KEYS = (("[  ]", "row"), ("Z  X", "less, more"), ("E", "type"), ("U", "reset"), ("B", "break on change"))


class MemoryPanel(ListPanel):
    tab, row_height, keys = MEMORY_TAB, 26, _KEYS

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        declared, values = changes.memory(state)
        if state.selected is None or not (variables := list(declared.values())):
            canvas.text("This bot has no memory. Declare keys under `memory:`.", (12, 20), colour=theme.DIM)
            return
        file = state.selected.agent.behaviour.file
        for index, view, area in self.rows(canvas, state, len(variables)):
            variable, y, right = variables[index], area.centery, area.right - 4
            name = variable.name
            gutter = FRect(area.topleft, (22, area.height))
            self.button(view, gutter, self.on_row(state, index, breaks.toggle_memory, state, name))
            draw_dot(view, gutter.center, state.workbench.breakpoint_at(file, name, MemoryBreakpoint), True)
            view.text(name, (gutter.right + 2, y), theme.CODE, room=area.width * 0.36 - 28)
            shown, is_changed = value_text(values[name]), values[name] != variable.default
            if is_changed:
                reset = self.on_row(state, index, changes.revert_memory, state, name)
                right -= chip(self, view, (right, y), "Reset", reset)
            left = area.left + area.width * 0.36
            field = FRect(left, y - 9, min(max(62, view.measure(shown, theme.CODE) + 14), right - left), 18)
            pointed = self.button(view, field, self.on_row(state, index, changes.ask_for_memory, state, name))
            view.box(field, theme.BACKGROUND, theme.DIM if pointed else theme.LINE, 4)
            view.text(
                shown, (left + 6, y), theme.CODE, theme.ACCENT if is_changed else theme.TEXT, field.width - 10
            )
            view.text(
                variable.description, (field.right + 8, y), theme.SMALL, theme.DIM, right - field.right - 8
            )
